#include "core/base/file_start.h"

#include <QFileInfo>

namespace warpbench {

QByteArray readFileStart(const QString& path, qint64 limitBytes)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(limitBytes) : QByteArray();
}

} // namespace warpbench
