#include "app/cli/jobs.h"

#include "core/align/align_job.h"
#include "core/align/result/describe.h"
#include "core/project/project.h"
#include "cuda/align/gpu_matcher.h"

namespace warpbench::cli {
namespace {

struct JobKind {
    Job job;
    Description (*describe)(const Run&);
};

Run alignJob(const QJsonObject& settings, const JobContext& context)
{
    return align::runAlignment(align::Settings::fromJson(settings), gpu::alignmentGpuAccess(), context);
}

JobKind kindNamed(const QString& name)
{
    if (name == align::jobKind)
        return {alignJob, align::describe};
    throw Error(ErrorCode::BadInput,
                QString("This version of Warpbench has no job of the kind '%1'.").arg(name));
}

} // namespace

Run execute(const Request& request, JobContext context, const QString& projectPath)
{
    const Job job = kindNamed(request.kind).job;
    if (projectPath.isEmpty())
        return runJob(job, request, context);

    Project::requireUsable(projectPath);
    BlockSpool spool;
    context.wantsResult = true;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    Run run = runJob(job, request, context);
    context.progress({"Save the run", std::nullopt});
    run.id = Project::openOrCreate(projectPath).addRun(run, spool, context.stop);
    return run;
}

Description describe(const Run& run)
{
    return kindNamed(run.request.kind).describe(run);
}

} // namespace warpbench::cli
