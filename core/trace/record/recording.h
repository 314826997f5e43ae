#pragma once

#include <QJsonObject>
#include <QMap>
#include <QTemporaryDir>

namespace warpbench::trace {

/// The folder that traced processes write to, and the environment that makes them do so.
class Recording {
public:
    /// The folder is made beside `outputPath`, where it can be found if the recorder itself is killed.
    /// With an empty path it is a temporary one.
    explicit Recording(const QString& outputPath);

    QString folder() const { return m_folder.path(); }

    /// Leaves the folder behind.
    void keep() { m_folder.setAutoRemove(false); }

    /// The NAME=VALUE that only the traced processes have in their environment.
    QString mark() const;

    /// Throws if it is missing.
    static QString tracerPath();

    QMap<QString, QString> variables(bool recordsArguments) const;

    /// The `calls`, `kernels`, `copies` and `dropped` so far.
    QJsonObject counts() const;

private:
    QTemporaryDir m_folder;
};

} // namespace warpbench::trace
