#include "core/bench/suite.h"

#include "core/base/traced_range.h"
#include "core/bench/align_throughput.h"
#include "core/bench/describe.h"
#include "core/device/concerns.h"
#include "core/job/supervision.h"

#include <QElapsedTimer>

namespace warpbench::bench {
namespace {

void announce(const Outcome& outcome, const device::Device& device, const JobContext& context,
              const Company& company = {})
{
    const QString title = outcome.peer ? QString("Copies with GPU %1").arg(*outcome.peer)
                                       : named(benchmarks(), outcome.benchmark)->title;
    const auto isExcused = [&](const Score& /*score*/) { return company.hasSiblings; };
    const QString doubt = doubtAbout(outcome, device, isExcused);
    const auto hasSaidIt = [&](const Outcome& other) {
        return doubtAbout(other, device, isExcused).contains(doubt);
    };
    const bool hasRun = outcome.error.isEmpty() && outcome.obstacle.isEmpty();
    if (!doubt.isEmpty() && !(hasRun && std::ranges::any_of(company.earlier, hasSaidIt)))
        context.notify({true, title + ": " + doubt});
    context.publish({{"benchmark", outcome.benchmark}, {"gist", gistOf(outcome, device)}});
}

Outcome outcomeOf(const Suite::Task& task, const Error& error)
{
    Recorder recorder(1, {});
    recorder.fail(error);
    recorder.outcome().benchmark = task.benchmark;
    recorder.outcome().peer = task.peer;
    return recorder.outcome();
}

Results measureCpu(const Settings& settings, const JobContext& context)
{
    const QString title = named(benchmarks(), "align")->title;
    context.progress({title, std::nullopt});
    const TracedRange range(title);
    QElapsedTimer timer;
    timer.start();
    Recorder recorder(settings.effort, context.stop);
    measureAlignment(recorder, {}, 0);
    Outcome& outcome = recorder.outcome();
    outcome.benchmark = "align";
    outcome.seconds = static_cast<double>(timer.elapsed()) / 1000;
    announce(outcome, {}, context);
    return {{}, {outcome}};
}

QJsonObject summaryOf(const Results& results)
{
    return {{"results", encode(scoresOf(results))},
            {"failed", encode(results.namesWith(&Outcome::error))},
            {"did_not_run", encode(results.namesWith(&Outcome::obstacle))}};
}

} // namespace

Suite Suite::of(const QStringList& benchmarks, bool isBrief)
{
    Suite suite{{}, isBrief};
    for (const QString& name : benchmarks)
        suite.tasks << Task{name};
    return suite;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it changes them.
SuiteResults runSuite(Settings settings, Suite suite, const JobContext& context, Company company)
{
    settings.isTraced = false; // A child inherits the tracing.
    const auto taskCount = static_cast<double>(suite.tasks.size());
    SuiteResults found;
    Results& results = found.results;
    const auto add = [&](const Outcome& outcome) {
        suite.tasks.removeFirst();
        announce(outcome, results.device, context, company);
        results.outcomes << outcome;
        company.earlier << outcome;
    };
    JobContext own = context;
    own.progress = [&](const Progress& progress) {
        context.progress({progress.phase, static_cast<double>(results.outcomes.size()) / taskCount});
    };
    own.publish = [&](const QJsonObject& content) {
        if (content.contains("outcome")) {
            add(decode<Outcome>(content["outcome"]));
        } else if (results.device.properties.isEmpty()) {
            results.device.properties = content["gpu"].toObject();
            settings.device = {DeviceChoice::Kind::Gpu, results.device.index()};
        }
    };
    while (!suite.tasks.isEmpty() && !found.hasHung) {
        try {
            runPart({jobKind, settings.toJson()}, encodeFields(suite), settings.timeoutSeconds, own);
        } catch (const Error& error) {
            if (results.device.properties.isEmpty())
                throw;
            found.hasHung = dynamic_cast<const Silence*>(&error) != nullptr;
            if (!suite.tasks.isEmpty())
                add(outcomeOf(suite.tasks.front(), error));
        }
    }
    return found;
}

Run runOnOneDevice(const Settings& settings, const JobContext& context)
{
    const bool isOnGpu = settings.device.kind != DeviceChoice::Kind::Cpu;
    Results results;
    try {
        results = isOnGpu ? runSuite(settings, Suite::of(settings.benchmarks), context).results
                          : measureCpu(settings, context);
    } catch (const Silence& silence) {
        throw Error(ErrorCode::NoGpu, silence.message());
    }
    for (const Notice& notice : device::concernsAbout(results.device, results.device))
        context.notify(notice);
    Run run;
    run.name = "Benchmarks of " + (isOnGpu ? results.device.shortName() : "the CPU");
    run.environment = isOnGpu ? results.device.versions() : QJsonObject();
    run.result = summaryOf(results);
    run.bulk = results.toJson();
    return run;
}

} // namespace warpbench::bench
