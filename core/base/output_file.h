#pragma once

#include <QStringList>

#include <functional>
#include <memory>
#include <string_view>

class QFileDevice;

namespace warpbench {

/// A destination that never looks complete unless it is. A file appears under its name only on commit().
/// A stream cannot be taken back, so one that is abandoned part-way ends with a line that says so.
class OutputFile {
public:
    /// The path "-" means standard output. `guard` throws if what is at the path must stay. It is asked
    /// before the first byte, and again before the file takes its name.
    explicit OutputFile(const QString& path, std::function<void()> guard = {});
    ~OutputFile();
    Q_DISABLE_COPY_MOVE(OutputFile)

    void write(std::string_view bytes);
    void commit();

    /// For results, which hold other people's names: a terminal then gets control characters spelled out.
    void escapeOnTerminal();

private:
    [[noreturn]] void fail() const;

    QString m_name;
    std::function<void()> m_guard;
    std::unique_ptr<QFileDevice> m_device;
    qint64 m_initialSize = 0;
    bool m_isPartial = false;
    bool m_escapes = false;
};

/// All at once, through an OutputFile.
void writeFile(const QString& path, QByteArrayView content);

/// Throws unless a file can be made at `path`, so that a long job does not end with nowhere to go.
void requireWritable(const QString& path);

} // namespace warpbench
