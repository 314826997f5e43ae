#include "app/cli/jobs.h"

#include "app/cli/terminal.h"
#include "app/cli/trace_file.h"
#include "core/base/error.h"
#include "core/kinds/kinds.h"
#include "core/project/recovery.h"
#include "core/trace/record/recording.h"
#include "core/trace/settings.h"
#include "core/trace/trace_job.h"
#include "cuda/device/nvml.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

Job jobNamed(const QString& name)
{
    Job job;
    forEachKind([&]<typename Kind>(Kind) {
        if (!job && name == Kind::kind().name)
            job = Kind::job();
    });
    if (!job) // Such as that of a run on many nodes.
        throw InputError(QString("'%1' is no job by itself.").arg(name));
    return job;
}

/// Only NVML knows it, and starting NVML is worth its time only for a run that may be compared later.
void addDriverVersion(Run& run)
{
    if (!run.environment.contains("driver_cuda") || run.environment.contains("driver"))
        return;
    if (const QString version = gpu::askText(gpu::nvml().nvmlSystemGetDriverVersion); !version.isEmpty())
        run.environment["driver"] = version;
}

Run runAndSave(const Request& request, JobContext context, const QString& projectPath, SaveElsewhere rescue)
{
    const Job job = jobNamed(request.kind);
    if (projectPath.isEmpty())
        return runJob(job, request, context);

    Project::requireUsable(projectPath);
    // Ending quietly under 'head' is right only while no run is lost by it.
    outliveClosedPipes();
    BlockSpool spool;
    context.wantsResult = true;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    Run run = runJob(job, request, context);
    context.progress({"Save the run", std::nullopt});
    addDriverVersion(run);
    run.id = rescue == SaveElsewhere::Yes ? addOrRescue(projectPath, run, spool)
                                          : Project::openOrCreate(projectPath).addRun(run, spool);
    return run;
}

} // namespace

Run execute(const Request& request, const JobContext& context, const QString& projectPath,
            TraceFile* traceFile, SaveElsewhere rescue)
{
    if (!profileOf(request).isTraced)
        return runAndSave(request, context, projectPath, rescue);

    TraceFile file = traceFile ? *traceFile : TraceFile({}, projectPath);
    trace::SelfTrace tracing(file.path());
    const auto saveTrace = [&](const QString& subject) {
        const Job finish = [&](const QJsonObject& /*settings*/, const JobContext& keeping) {
            return tracing.finish(subject, keeping);
        };
        file.save(finish, {trace::jobKind, {{"job", request.kind}}}, context);
    };
    Run run;
    try {
        run = runAndSave(request, context, projectPath, rescue);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NoGpu && error.isAboutCuda())
            saveTrace("a failed job");
        throw;
    }
    saveTrace(run.name);
    return run;
}

} // namespace warpbench::cli
