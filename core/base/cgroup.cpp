#include "core/base/cgroup.h"

#include "core/base/file_names.h"

#include <QStringList>

namespace warpbench {
namespace {

QStringList linesOf(const QString& path)
{
    return readTextStart(path).split('\n', Qt::SkipEmptyParts);
}

/// The folders of the process's group and of all above it that are mounted. Version 2 has no controller's
/// name. A container mounts only its own part of the tree, which mountinfo's fourth field names.
QStringList foldersOf(const QString& controller, const QString& root)
{
    QString group;
    for (const QString& line : linesOf(root + "/proc/self/cgroup")) {
        if (line.section(':', 1, 1).split(',').contains(controller))
            group = line.section(':', 2);
    }
    QStringList folders;
    for (const QString& line : linesOf(root + "/proc/self/mountinfo")) {
        const QStringList system = line.section(" - ", 1).split(' ');
        if (controller.isEmpty()
                ? system.front() != "cgroup2"
                : system.front() != "cgroup" || !system.back().split(',').contains(controller))
            continue;
        const QString top = line.section(' ', 3, 3);
        folders << root + line.section(' ', 4, 4);
        for (const QString& name :
             (group.startsWith(top) ? group.sliced(top.size()) : "").split('/', Qt::SkipEmptyParts))
            folders << folders.back() + '/' + name;
    }
    return folders;
}

/// "max" and -1 mean that there is no limit.
std::optional<double> numberIn(const QString& path, int word = 0)
{
    const double number = linesOf(path).value(0).section(' ', word, word).toDouble();
    return number > 0 && number < 0x1p62 ? std::optional(number) : std::nullopt;
}

std::optional<double> quotient(std::optional<double> quota, std::optional<double> period)
{
    return quota && period ? std::optional(*quota / *period) : std::nullopt;
}

template <typename Number>
void lower(std::optional<Number>& limit, std::optional<double> found)
{
    if (found && (!limit || static_cast<Number>(*found) < *limit))
        limit = static_cast<Number>(*found);
}

} // namespace

CgroupLimits CgroupLimits::read(const QString& root)
{
    CgroupLimits limits;
    for (const QString& folder : foldersOf("", root)) {
        lower(limits.memoryBytes, numberIn(folder + "/memory.max"));
        lower(limits.memoryBytes, numberIn(folder + "/memory.high")); // Past that, a process all but stops.
        lower(limits.cores, quotient(numberIn(folder + "/cpu.max"), numberIn(folder + "/cpu.max", 1)));
    }
    for (const QString& folder : foldersOf("memory", root))
        lower(limits.memoryBytes, numberIn(folder + "/memory.limit_in_bytes"));
    for (const QString& folder : foldersOf("cpu", root))
        lower(limits.cores,
              quotient(numberIn(folder + "/cpu.cfs_quota_us"), numberIn(folder + "/cpu.cfs_period_us")));
    return limits;
}

} // namespace warpbench
