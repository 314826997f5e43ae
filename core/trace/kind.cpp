#include "core/base/secrets.h"
#include "core/job/command_line.h"
#include "core/trace/describe.h"
#include "core/trace/settings.h"
#include "core/trace/trace_job.h"
#include "registry.h"

namespace warpbench::trace {
namespace {

void completeProfile(JobProfile& profile, const QJsonObject& settings)
{
    profile.isAboutFiles = settings.contains("import");
    profile.runsUntilFinished = !profile.isAboutFiles;
}

Repetition repetitionOf(const Run& run)
{
    if (!run.request.settings.contains("command") && !run.request.settings.contains("import"))
        return {run.request,
                {},
                "This is the trace of another job. Run that job again, and it is traced again.",
                QStringList()};
    Settings settings = Settings::fromJson(run.request.settings);
    if (!settings.importPath.isEmpty()) {
        QStringList paths;
        for (const InputFile& input : run.inputs)
            paths << input.path;
        return {{jobKind, (paths.isEmpty() ? settings : Settings::importing(paths)).toJson()}};
    }

    settings.command.front() = resolvedCommand(run).front(); // An argument may only look like a file.
    settings.sharesTerminal = false;
    for (QString& value : settings.variables)
        value = "…";
    const QStringList arguments = argumentsOf(settingTable(), settings.toJson());
    // Values are never saved, so each is asked for as a secret is.
    for (auto [name, value] : settings.variables.asKeyValueRange())
        value = namedMask(name);
    return {{jobKind, settings.toJson()},
            {"This starts the program that the project names. Go on only if you trust it."},
            {},
            arguments};
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,      "Trace",         "1,3 7,3; 10,3 14,3; 4,8 12,8; 1,13 3,13; 6,13 14,13",
                 settingTable, describe,        digest,
                 anonymous,    completeProfile, repetitionOf};
    kind.exitCodeOf = [](const Run& run) { return std::optional(run.result["exit_code"].toInt()); };
    return kind;
}

Job Registration::job()
{
    return runTraceJob;
}

} // namespace warpbench::trace
