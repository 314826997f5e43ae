#include "core/bench/server/tour.h"

#include "core/device/survey.h"
#include "core/job/supervision.h"

#include <future>

namespace warpbench::bench {
namespace {

using device::Device;
using device::Survey;

Survey takeInventory(double patienceSeconds, const JobContext& context)
{
    Survey survey;
    JobContext own;
    own.stop = context.stop;
    own.publish = [&](const QJsonObject& content) { survey = Survey::fromJson(content); };
    try {
        runPart({device::jobKind, device::Settings().toJson()}, {}, patienceSeconds, own);
    } catch (const Error& error) {
        throw Error(ErrorCode::NoGpu, error.message(), error.advice());
    }
    return survey;
}

QList<Device> chosenIn(const Survey& survey, const QString& gpus)
{
    if (gpus == "all")
        return survey.devices;
    QList<Device> chosen;
    for (const QString& index : gpus.split(',')) {
        const auto device = std::ranges::find(survey.devices, index.toInt(), &Device::index);
        if (device == survey.devices.end())
            throw Error(
                ErrorCode::NoGpu,
                (QStringList{QString("There is no GPU %1 that answers: the driver sees %2, counted from 0.")
                                 .arg(index)
                                 .arg(survey.devices.size())} +
                 survey.unresponsive)
                    .join(' '));
        chosen << *device;
    }
    std::ranges::sort(chosen, {}, &Device::index);
    return chosen;
}

} // namespace

ServerTour::ServerTour(Settings settings, const JobContext& context)
    : m_settings(std::move(settings)), m_context(context)
{
    context.progress({"Find the GPUs", std::nullopt});
    const Survey survey = takeInventory(m_settings.timeoutSeconds, context);
    for (const Device& device : chosenIn(survey, m_settings.gpus))
        m_server.gpus << TestedGpu{device, {}, {}, {}, device.problem(), {}};
    if (m_settings.gpus == "all")
        m_server.unresponsive = survey.unresponsive;
    if (std::ranges::none_of(m_server.gpus, &TestedGpu::isTestable))
        throw Error(ErrorCode::NoGpu, m_server.gpus.front().obstacle);
    for (const Notice& notice : survey.notices)
        context.notify(notice);
    m_settings.gpus.clear();
}

void ServerTour::forAllAtOnce(const std::function<void(TestedGpu&)>& test)
{
    std::vector<std::future<void>> threads;
    for (TestedGpu& gpu : m_server.gpus) {
        if (gpu.isTestable())
            threads.push_back(std::async(std::launch::async, test, std::ref(gpu)));
    }
    for (std::future<void>& thread : threads)
        thread.get();
}

JobContext ServerTour::contextFor(const TestedGpu& gpu, const QString& phase) const
{
    JobContext own;
    own.stop = m_context.stop;
    own.progress = [this, phase](const Progress& progress) {
        m_context.progress({phase, progress.fraction});
    };
    own.notify = [this, name = QString("GPU %1: ").arg(gpu.device.index())](const Notice& notice) {
        if (notice.isWarning)
            m_context.notify({true, name + notice.text});
    };
    return own;
}

JobContext ServerTour::contextForTurn(qsizetype turn, const QString& phase) const
{
    JobContext own = contextFor(m_server.gpus[turn], phase);
    own.progress = [this, turn, phase](const Progress& progress) {
        m_context.progress({phase, (static_cast<double>(turn) + progress.fraction.value_or(0)) /
                                       static_cast<double>(m_server.gpus.size())});
    };
    return own;
}

void ServerTour::measure(TestedGpu& gpu, const Suite& suite, const JobContext& context) const
{
    if (!gpu.isTestable())
        return;
    Settings settings = m_settings;
    settings.device = {DeviceChoice::Kind::Gpu, gpu.device.index()};
    try {
        const auto [results, hasHung] =
            runSuite(settings, suite, context, {m_server.gpus.size() > 1, gpu.outcomes});
        gpu.outcomes << results.outcomes;
        gpu.hasHung = hasHung;
    } catch (const Error& error) {
        (error.code() == ErrorCode::GpuFault ? gpu.failure : gpu.obstacle) =
            error.messageAndAdvice().simplified();
    }
}

void ServerTour::measureAtOnce(const Suite& suite)
{
    forAllAtOnce([&](TestedGpu& gpu) { measure(gpu, suite, contextFor(gpu, "Measure all GPUs at once")); });
}

void ServerTour::measureInTurn(const Suite& suite)
{
    for (qsizetype turn = 0; turn < m_server.gpus.size(); ++turn)
        measure(m_server.gpus[turn], suite, contextForTurn(turn, "Measure each GPU in turn"));
}

/// When a pair hangs there is no telling which of the two did, and each further pair would wait as long.
void ServerTour::measurePairs(bool isBrief)
{
    for (qsizetype turn = 0; turn < m_server.gpus.size(); ++turn) {
        TestedGpu& gpu = m_server.gpus[turn];
        if (!gpu.isTestable())
            continue;
        Suite suite{{}, isBrief};
        for (const TestedGpu& other : m_server.gpus.sliced(turn + 1)) {
            if (other.isTestable())
                suite.tasks << Suite::Task{"peer", other.device.index()};
        }
        measure(gpu, suite, contextForTurn(turn, "Copy between each pair"));
        if (gpu.hasHung)
            return;
    }
}

void ServerTour::lookAgain()
{
    m_context.progress({"Read the error counters", std::nullopt});
    Survey survey;
    try {
        survey = takeInventory(m_settings.timeoutSeconds, m_context);
    } catch (const Error& error) {
        m_server.unresponsive << "After the tests, the driver listed no GPU. " + error.message();
        return;
    }
    // With a GPU gone, the others may have new numbers.
    const auto identityOf = [](const Device& device) {
        return device.text("pci_address") + device.text("uuid");
    };
    for (TestedGpu& gpu : m_server.gpus) {
        const auto found = std::ranges::find(survey.devices, identityOf(gpu.device), identityOf);
        if (found != survey.devices.end())
            gpu.after = *found;
        else if (gpu.failure.isEmpty())
            gpu.failure = "After the tests, the driver no longer listed it. It may have fallen off the bus.";
    }
}

Run runOnServer(const Settings& settings, const JobContext& context)
{
    ServerTour tour(settings, context);
    QStringList alone = settings.benchmarks;
    const bool wantsPairs = alone.removeOne("peer");
    tour.measureInTurn(Suite::of(alone));
    if (wantsPairs)
        tour.measurePairs(false);
    tour.lookAgain();
    Run run;
    tour.server().putIn(run, "Benchmarks");
    return run;
}

} // namespace warpbench::bench
