#include "core/project/output_guard.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/project/project.h"

namespace warpbench {

void requireHarmlessOutput(const QString& path, const QStringList& inputs)
{
    if (path == "-")
        return;
    requireWritable(path);
    requireNotInput(path, inputs);
    if (Project::isAt(path))
        throw Error(ErrorCode::Usage,
                    QString("%1 is a project, and writing to it would destroy it.").arg(path));
}

} // namespace warpbench
