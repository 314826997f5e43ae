#include "core/remote/remote_task.h"

#include "core/remote/installation.h"
#include "core/remote/remote_job.h"

namespace warpbench::remote {
namespace {

constexpr const char* installKind = "remote-install";
constexpr const char* collectKind = "remote-collect";
constexpr const char* withdrawKind = "remote-withdraw";

} // namespace

WorkOrder installOrder(const QString& target, const QString& archivePath)
{
    return {{installKind, {{"archive", archivePath}}}, {}, target};
}

WorkOrder collectOrder(const Submission& submission, const QString& projectPath)
{
    return {{collectKind, submission.toJson()}, projectPath, submission.target};
}

WorkOrder withdrawOrder(const Submission& submission, const QString& projectPath)
{
    return {{withdrawKind, submission.toJson()}, projectPath, submission.target};
}

bool isInstallOrder(const WorkOrder& order)
{
    return order.request.kind == installKind;
}

qint64 runRemoteTask(const WorkOrder& order, JobContext context)
{
    const auto& [kind, settings] = order.request;
    const Target target = Target::parse(order.target);
    const bool isKept = !order.projectPath.isEmpty();
    context.wantsResult = isKept;
    Runs runs;
    if (kind == installKind)
        install(target, settings["archive"].toString(), Prompts::Refused, context);
    else if (kind == withdrawKind)
        withdraw(Submission::fromJson(settings), {order.projectPath}, context);
    else if (kind == collectKind)
        runs = collect(Submission::fromJson(settings), {order.projectPath}, context);
    else
        runs = runOn(target, order.request,
                     {order.projectPath, Prompts::Refused, !target.usesSlurm || !isKept}, context);
    return runs.value(0).id;
}

} // namespace warpbench::remote
