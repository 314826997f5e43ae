#include "core/device/describe.h"
#include "core/kernel/describe.h"
#include "core/kernel/settings.h"
#include "registry.h"

namespace warpbench::kernel {
namespace {

void completeProfile(JobProfile& profile, const QJsonObject& settings)
{
    profile.isAboutFiles = settings.contains("replay");
    profile.output = settings["subcommand"] == "tune" ? Content::Tuning : Content::Array;
    profile.mayUseGpu = settings["subcommand"] != "build";
    profile.runsUntilFinished = profile.keepsRunWhenStopped =
        settings["subcommand"] == "tune" && !profile.isAboutFiles;
}

Repetition repetitionOf(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    settings.outputPath = settings.savedBuffer = {};
    settings.isForced = false;
    Repetition repetition{{jobKind, settings.toJson()}};
    repetition.code = settings.allSource();
    if (!repetition.code.isEmpty())
        repetition.cautions << "This builds and runs the source that the project holds, and not the file. Go "
                               "on only if you trust it.";
    if (!settings.capturePath.isEmpty() && settings.action != Settings::Action::Build)
        repetition.cautions
            << QString("This runs the machine code in the capture %1. Go on only if you trust it.")
                   .arg(settings.capturePath);
    return repetition;
}

/// The source, its names and its messages stay out. The result is worked out again from the rest.
Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter leftOut =
        text([](const QString& /*text*/, Anonymiser& /*anonymiser*/) { return "The details are left out."; });
    const Filter value = text([](const QString& text, Anonymiser& own) {
        return Value::typed(text).isNumber() ? text : own.standIn("value", text);
    });
    const Filter kernel =
        object({{"name symbol", standIn("kernel")},
                {"registers local_bytes spill_store_bytes spill_load_bytes shared_bytes", number()},
                {"occupancy", object({{"block_threads blocks share", number()}, {"limit", prose()}})}});
    const Filter build =
        object({{"architecture", shape(R"(sm_\d+[af]?)")},
                {"compiler", prose()},
                {"kernels", kernel},
                {"diagnostics", object({{"line", number()}, {"severity", prose()}, {"message", leftOut}})}});
    const Filter against = text([](const QString& text, Anonymiser& /*anonymiser*/) {
        return text.isEmpty() ? "" : "the expected ones";
    });
    const QList<Field> counters{{"values", object({{metricNames().join(' '), number()}})},
                                {"obstacle", prose()}};
    const Filter origin = object({{"resources", kernel},
                                  {"program", file()},
                                  {"launch time_ms traced managed reached_bytes kept_bytes", number()}});
    const Filter measurement = object({{"kernel", standIn("kernel")},
                                       {"launch", prose()},
                                       {"failure wrong unchecked", leftOut},
                                       {"counters", object(counters)},
                                       {"checked_against", against},
                                       {"largest_error cold_ms hot_ms bytes operations blocks", number()},
                                       {"operations_peak", shape(R"(peak_\w{4,6}_t\w+)")}});
    const Filter tuning =
        object({{"parameters", object({{"name", standIn("parameter")}, {"values", value}})},
                {"space budget trusts_first optimum_ms complete", number()},
                {"checked_against", against},
                {"trials", object({{"variant values times_ms final_times_ms compile_ms registers", number()},
                                   {"state", prose()}})}});
    Run kept = publicRun(run, "Kernel",
                         {{"settings", object({{"subcommand", prose()},
                                               {"file replay capture", file()},
                                               {"budget seed debug counters", number()}})},
                          {"bulk", object({{"gpu", device::publicProperties()},
                                           {"build debug_build", build},
                                           {"release debug original", measurement},
                                           {"origin", origin},
                                           {"tuning", tuning}})}},
                         anonymiser);
    kept.result = Lab::of(kept).summary();
    return kept;
}

} // namespace

JobKind Registration::kind()
{
    return {jobKind,      "Kernels",       "5,3 1,8 5,13; 10,3 14,8 10,13",
            settingTable, describe,        digest,
            anonymous,    completeProfile, repetitionOf};
}

} // namespace warpbench::kernel
