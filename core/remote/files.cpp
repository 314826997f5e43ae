#include "core/remote/files.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/project/project.h"

namespace warpbench::remote {

QString contentKey(const Checksum& checksum, qint64 sizeBytes)
{
    return checksum.text().section(':', 1) + '-' + QString::number(sizeBytes);
}

void requireHarmlessOutput(const QString& path, const QStringList& inputs)
{
    requireWritable(path);
    requireNotInput(path, inputs);
    if (Project::isAt(path))
        throw Error(ErrorCode::Usage,
                    QString("%1 is a project, and writing to it would destroy it.").arg(path));
}

} // namespace warpbench::remote
