#include "core/health/server.h"

#include "core/bench/server/acceptance.h"
#include "core/bench/server/describe.h"
#include "core/bench/server/tour.h"
#include "core/health/describe.h"
#include "core/health/examination.h"

#include <mutex>

namespace warpbench::health {
namespace {

using bench::TestedGpu;
using device::Metric;
using device::Reading;

struct Stress {
    int gpu = 0;
    Findings findings;
    QJsonObject survey;

    static void fields(auto& self, auto&& field)
    {
        field("gpu", self.gpu);
        field("findings", self.findings);
        field("survey", self.survey);
    }
};

void note(TestedGpu& gpu, const Examination& exam)
{
    constexpr qint64 manyErrors = 100; // A sound card has a few in a year.
    gpu.failure = exam.findings.faults() + (exam.findings.hasOnlyPlantedFault() ? plantedText : "");
    if (const qint64 errors = growthOf(Metric::EccCorrected, exam.survey.readings); errors >= manyErrors)
        gpu.weakness = QString("ECC corrected %1 memory errors.").arg(formatCount(errors));
    if (exam.findings.answer() == Answer::DidNotRun)
        gpu.obstacle = exam.findings.verdict().reason;
    for (const Notice& notice : concernsIn(exam.survey, exam.findings)) {
        if (notice.isWarning)
            gpu.warnings << notice.text;
    }
}

/// No GPU starts its stress until all can, or have ended.
QList<Stress> stressAll(bench::ServerTour& tour, const Settings& settings, const JobContext& context)
{
    std::mutex mutex;
    QMap<int, Stress> stresses;
    std::stop_source start;
    std::atomic<qsizetype> awaited = std::ranges::count_if(tour.server().gpus, &TestedGpu::isTestable);
    tour.forAllAtOnce([&](TestedGpu& gpu) {
        Settings own = settings;
        own.gpus.clear();
        own.gpuIndex = gpu.device.index();
        JobContext part = tour.contextFor(gpu, "Stress all GPUs at once");
        part.finish = start.get_token();
        part.publish = context.publish;
        part.notify = [&gpu, pass = part.notify](const Notice& notice) {
            gpu.warnings << QStringList(notice.isWarning ? 1 : 0, notice.text);
            pass(notice);
        };
        const auto arrive = [&, hasArrived = std::make_shared<bool>()] {
            if (!std::exchange(*hasArrived, true) && --awaited == 0)
                start.request_stop();
        };
        const Examination exam = examine(own, part, arrive);
        arrive();
        note(gpu, exam);
        const std::scoped_lock lock(mutex);
        stresses[gpu.device.index()] = {gpu.device.index(), exam.findings, exam.survey.toJson()};
        tour.server().stressSeconds = std::max(tour.server().stressSeconds, exam.findings.stressSeconds);
    });
    return stresses.values();
}

void measureSpeeds(bench::ServerTour& tour)
{
    tour.measureAtOnce(bench::Suite::of({"arithmetic", "memory"}));
    tour.measureInTurn(bench::Suite::of({"host-link"}, true));
    tour.measurePairs(true);
    tour.lookAgain();
}

QString highest(Metric metric, const QString& unit, const QList<Reading>& readings)
{
    const std::optional<double> most = device::highestOf(metric, readings);
    return most ? formatCount(std::round(*most)) + ' ' + unit : "–";
}

Topic stressTopic(const QList<Stress>& stresses)
{
    Topic topic{
        "Stress",
        "All GPUs go through the memory patterns, and then run at full load together, which shows weak "
        "power and cooling. Temperature and power are at their highest."};
    topic.table = {topic.title,
                   {{"GPU"},
                    {"Memory tested", true},
                    {"Full load", true},
                    {"Temperature", true},
                    {"Power", true},
                    {"Wrong words", true},
                    {"Result"}}};
    QList<Reading> all;
    for (const auto& [gpu, findings, survey] : stresses) {
        const QList<Reading> readings = device::Survey::fromJson(survey).readings;
        const Verdict verdict = findings.verdict();
        topic.table.rows << Table::Row{
            {QString::number(gpu), formatByteSum(static_cast<double>(findings.testedBytes)),
             formatSeconds(findings.stressSeconds), highest(Metric::Temperature, "°C", readings),
             highest(Metric::Power, "W", readings), formatCount(findings.wrongWords()), verdict.headline},
            std::nullopt,
            verdict.tone};
        all << readings;
    }
    std::ranges::stable_sort(all, {}, &Reading::time);
    topic.charts = finishedSensorCharts(all);
    return topic;
}

} // namespace

Run runOnServer(const Settings& settings, const JobContext& context)
{
    // A short test is short throughout.
    constexpr double fullEffortSeconds = 60;
    bench::Settings measuring;
    measuring.gpus = settings.gpus;
    measuring.effort = std::min(1.0, settings.durationSeconds / fullEffortSeconds) / 2;
    measuring.timeoutSeconds = settings.timeoutSeconds;
    bench::ServerTour tour(measuring, context);
    const QList<Stress> stresses = stressAll(tour, settings, context);
    try {
        measureSpeeds(tour);
    } catch (const Cancelled&) {
        // Whoever stops a test because it has found faults must not lose them.
        if (bench::Acceptance(tour.server()).state() != bench::Acceptance::State::Failed)
            throw;
        for (TestedGpu& gpu : tour.server().gpus)
            gpu.obstacle = gpu.isTestable() ? "It was cancelled." : gpu.obstacle;
    }
    Run run;
    tour.server().putIn(run, settings.plantedFault == PlantedFault::None ? "Health test" : "Self-test");
    run.bulk[stressKey] = encode(stresses);
    return run;
}

Description describeServer(const Run& run)
{
    Description description = bench::describeServer(run);
    description.topics << stressTopic(decode<QList<Stress>>(run.bulk[stressKey]));
    return description;
}

} // namespace warpbench::health
