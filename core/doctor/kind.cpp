#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/settings.h"
#include "registry.h"

namespace warpbench::doctor {
namespace {

void completeProfile(JobProfile& profile, const QJsonObject& json)
{
    const Settings settings = Settings::fromJson(json);
    profile.isAboutMachine = settings.looksAtMachine && settings.snapshotPath.isEmpty();
    profile.isAboutFiles = !profile.isAboutMachine;
}

Repetition repetitionOf(const Run& run)
{
    const Settings settings = Settings::fromJson(run.request.settings);
    Repetition repetition{run.request};
    if (!settings.variables.isEmpty())
        repetition.cautions
            << "These variables decide what the test launch and build load. Go on only if you trust them.";
    if (settings.logPath == "-")
        repetition.obstacle = "Its log came from standard input, and was not kept.";
    return repetition;
}

} // namespace

JobKind Registration::kind()
{
    return {jobKind,      "Diagnosis",     "5,1 10,1 10,5 14,5 14,10 10,10 10,14 5,14 5,10 1,10 1,5 5,5 5,1",
            settingTable, describe,        digest,
            anonymous,    completeProfile, repetitionOf};
}

Job Registration::job()
{
    return runDoctor;
}

} // namespace warpbench::doctor
