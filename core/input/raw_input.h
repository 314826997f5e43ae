#pragma once

#include <QString>

#include <span>
#include <stop_token>

namespace warpbench {

constexpr const char* changedWhileRead = "it changed while it was being read. Wait until it is complete";

/// A file or a pipe, read so that the wait for data can be stopped, which QFile's cannot.
class RawInput {
public:
    /// The path "-" means standard input.
    explicit RawInput(const QString& path);
    ~RawInput();
    Q_DISABLE_COPY_MOVE(RawInput)

    /// Why it could not be opened or read. Empty if it could.
    const QString& problem() const { return m_problem; }

    /// Waits for some bytes, and returns how many came: 0 at the end, and after a problem. It is a problem if
    /// a file has been written to by the time that its end is reached.
    std::size_t readSome(std::span<char> bytes, const std::stop_token& stop);

private:
    /// A file's size and the time of its last change. A pipe has neither.
    using Stamp = std::pair<qint64, qint64>;

    Stamp stamp() const;

    std::size_t reachEnd()
    {
        if (stamp() != m_firstStamp)
            m_problem = changedWhileRead;
        return 0;
    }

    QString m_problem;
    Stamp m_firstStamp;
#ifdef Q_OS_WIN
    void* m_handle = nullptr;
#else
    int m_descriptor;
#endif
};

} // namespace warpbench
