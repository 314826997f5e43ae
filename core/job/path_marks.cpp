#include "core/job/path_marks.h"

#include <QFileInfo>

namespace warpbench {

QString localPathOf(const QString& path)
{
    if (path.startsWith(localMark))
        return path.sliced(localMark.size());
    return path == "-" || (!path.startsWith(remoteMark) && QFileInfo::exists(path)) ? path : QString();
}

QString unmarked(const QString& path, QLatin1StringView mark)
{
    return path.startsWith(mark) ? path.sliced(mark.size()) : path;
}

} // namespace warpbench
