#pragma once

#include "core/base/error.h"
#include "core/input/raw_input.h"

#include <QDateTime>
#include <QFileInfo>

namespace warpbench {

/// For a file that is mapped, or that a library reads. RawInput watches its own.
class ChangeWatch {
public:
    explicit ChangeWatch(QString path) : m_path(std::move(path)), m_stamp(stamp()) {}

    void requireUnchanged() const
    {
        if (stamp() != m_stamp)
            throw InputError(QString("Cannot read %1: %2.").arg(m_path, changedWhileRead));
    }

private:
    std::pair<qint64, QDateTime> stamp() const
    {
        const QFileInfo file(m_path);
        return {file.size(), file.lastModified()};
    }

    QString m_path;
    std::pair<qint64, QDateTime> m_stamp;
};

} // namespace warpbench
