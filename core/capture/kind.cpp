#include "core/base/secrets.h"
#include "core/capture/settings.h"
#include "core/job/command_line.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/describe.h"
#include "core/report/public_fields.h"
#include "registry.h"

namespace warpbench::capture {
namespace {

void completeProfile(JobProfile& profile, const QJsonObject& /*settings*/)
{
    profile.runsUntilFinished = true;
    profile.output = Content::Capture;
}

Repetition repetitionOf(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    settings.outputPath = unusedNameLike(settings.outputPath);
    settings.isForced = settings.program.sharesTerminal = false;
    for (QString& value : settings.program.variables)
        value = "…";
    const QStringList arguments = argumentsOf(settingTable(), settings.toJson());
    for (auto [name, value] : settings.program.variables.asKeyValueRange())
        value = namedMask(name);
    return {
        {jobKind, settings.toJson()},
        {QString("This starts the program that the project names, and writes %1. Go on only if you trust it.")
             .arg(settings.outputPath)},
        {},
        arguments};
}

/// Its run is that of the replay.
Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    Run kept = kernel::Registration::kind().anonymous(run, anonymiser);
    kept.request.settings =
        filtered(run.request.settings,
                 object({{"command output", file()}, {"name", standIn("kernel")}, {"launch", number()}}),
                 anonymiser)
            .toObject();
    return kept;
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,
                 "Captures",
                 "1,5 1,2 4,2; 11,2 14,2 14,5; 14,11 14,14 11,14; 4,14 1,14 1,11; 5,8 10,8",
                 settingTable,
                 kernel::describe,
                 kernel::digest,
                 anonymous,
                 completeProfile,
                 repetitionOf};
    kind.completeOutput = [](const QString& path) { kernel::trust(kernel::readCapture(path)); };
    return kind;
}

} // namespace warpbench::capture
