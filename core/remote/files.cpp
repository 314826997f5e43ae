#include "core/remote/files.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/project/project.h"

#include <QFileInfo>

namespace warpbench::remote {

QString contentKey(const Checksum& checksum, qint64 sizeBytes)
{
    return checksum.text().section(':', 1) + '-' + QString::number(sizeBytes);
}

void requireHarmlessOutput(const QString& path, const QStringList& inputs)
{
    requireWritable(path);
    const QFileInfo output(path);
    const bool isInput = output.isFile() && std::ranges::any_of(inputs, [&](const QString& input) {
                             return output == QFileInfo(input);
                         });
    if (isInput || Project::isAt(path))
        throw Error(ErrorCode::Usage, QString("%1 is %2, and writing to it would destroy it.")
                                          .arg(path, isInput ? "an input" : "a project"));
}

} // namespace warpbench::remote
