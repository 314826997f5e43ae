#pragma once

#include <QString>

#include <span>
#include <stop_token>

namespace warpbench {

/// A file or a pipe, read so that the wait for data can be stopped, which QFile's cannot.
class RawInput {
public:
    /// The path "-" means standard input.
    explicit RawInput(const QString& path);
    ~RawInput();
    Q_DISABLE_COPY_MOVE(RawInput)

    /// Why it could not be opened or read. Empty if it could.
    const QString& problem() const { return m_problem; }

    /// Waits for some bytes, and returns how many came: 0 at the end, and after a problem.
    std::size_t readSome(std::span<char> bytes, const std::stop_token& stop);

private:
    QString m_problem;
#ifdef Q_OS_WIN
    void* m_handle = nullptr;
#else
    int m_descriptor;
#endif
};

} // namespace warpbench
