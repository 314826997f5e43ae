#include "core/bench/server/describe.h"

#include "core/bench/describe.h"
#include "core/bench/server/diagrams.h"
#include "core/device/describe.h"
#include "core/report/change.h"
#include "core/report/job_kind.h"

namespace warpbench::bench {
namespace {

using Judgement = Acceptance::Judgement;
using State = Acceptance::State;
using Tone = Verdict::Tone;

QList<Figure> figuresOf(const Server& server, const Acceptance& acceptance)
{
    const auto fine = std::ranges::count_if(
        acceptance.gpus(), [](const Judgement& gpu) { return gpu.state() >= State::Warned; });
    QList<Figure> figures{{"GPUs",
                           QString("%1 of %2").arg(fine).arg(server.gpus.size() + server.unresponsive.size()),
                           "passed"}};
    if (server.stressSeconds > 0)
        figures << Figure{"Stress", formatSeconds(server.stressSeconds), "on all GPUs at once"};
    for (const auto& [name, label] : {std::pair{"triad", "Memory"}, {"tensor", "Tensor cores"}}) {
        const auto figure = std::ranges::find(acceptance.figures(), QString(name),
                                              [](const SiblingFigure& one) { return one.typical().name; });
        if (figure != acceptance.figures().end())
            figures << Figure{label, figure->typical().valueText(), "on a typical card"};
    }
    QList<double> speeds;
    for (const Copy& copy : acceptance.copies()) {
        if (copy.gbs)
            speeds << *copy.gbs;
    }
    if (!speeds.isEmpty())
        figures << Figure{"Between GPUs", formatNumber(medianOf(speeds), "GB/s"), "for a typical pair"};
    return figures;
}

Topic gpuTopic(const Acceptance& acceptance)
{
    Topic topic{"GPUs", "Each card is compared with its datasheet, and with the others of its model."};
    topic.table = {topic.title, {{"GPU"}, {"Model"}, {"PCI address"}, {"Serial number"}, {"State"}}};
    const QString verdict = acceptance.verdict().reason;
    const bool isAboutOne =
        std::ranges::count(acceptance.gpus(), State::Fine, &Judgement::state) + 1 == acceptance.gpus().size();
    for (const Judgement& gpu : acceptance.gpus()) {
        const auto known = [&](const char* key) {
            return gpu.device.text(key).isEmpty() ? "–" : gpu.device.text(key);
        };
        topic.table.rows << Table::Row{{QString::number(gpu.device.index()), gpu.device.shortName(),
                                        known("pci_address"), known("serial_number"),
                                        Acceptance::nameOf(gpu.state())},
                                       std::nullopt,
                                       Acceptance::toneOf(gpu.state())};
        if (gpu.state() != State::Fine && !(isAboutOne && verdict.contains(gpu.reason())))
            topic.notices << Notice{true, QString("GPU %1 (%2): %3")
                                              .arg(QString::number(gpu.device.index()),
                                                   Acceptance::nameOf(gpu.state()).toLower(), gpu.reason())};
    }
    return topic;
}

Chart chartOf(const SiblingFigure& figure)
{
    Chart chart;
    chart.title = figure.typical().label;
    chart.y.label = chart.unit = figure.typical().unit.symbol;
    chart.isSideways = true;
    chart.series = {{"Measured", Chart::Series::Style::Measured, {}}};
    QList<SiblingFigure::Value> values = figure.values;
    std::ranges::sort(values, {}, &SiblingFigure::Value::gpu);
    for (const SiblingFigure::Value& value : values) {
        chart.series.front().points << Chart::Point{static_cast<double>(chart.categories.size()),
                                                    value.score.point.median()};
        chart.categories << QString("GPU %1").arg(value.gpu);
    }
    return chart;
}

Topic speedTopic(const QList<SiblingFigure>& figures)
{
    Topic topic{"Speed", "The typical figure is the median of the cards of one model. A card counts as slow "
                         "below 90% of that median, or below 70% for its host link."};
    topic.table = {topic.title,
                   {{"Figure"},
                    {"Typical", true},
                    {"Of peak", true, true},
                    {"Slowest", true},
                    {"On GPU", true},
                    {"Difference", true}}};
    const bool isOneModel =
        std::ranges::count(figures, figures.front().model, &SiblingFigure::model) == figures.size();
    for (const SiblingFigure& figure : figures) {
        const Score& typical = figure.typical();
        const SiblingFigure::Value& slowest = figure.values.back();
        const std::optional<double> share = typical.share();
        topic.table.rows << Table::Row{{typical.label + (isOneModel ? "" : " · " + figure.model),
                                        typical.valueText(), share ? formatPercent(*share) : "–",
                                        slowest.score.valueText(), QString::number(slowest.gpu),
                                        formatChange(figure.speedOf(slowest) - 1)},
                                       share,
                                       slowest.isSlow ? Tone::Open : Tone::Neutral};
        if (figure.values.size() > 1 && (typical.name == "triad" || typical.name == "tensor"))
            topic.charts << chartOf(figure);
    }
    if (std::ranges::all_of(figures, [](const SiblingFigure& figure) { return figure.values.size() == 1; })) {
        topic.explanation =
            "No two cards are of one model, so each is compared only with its theoretical peak.";
        topic.table.columns = {{"Figure"}, {"Measured", true}, {"Of peak", true, true}};
        for (Table::Row& row : topic.table.rows)
            row.cells.resize(topic.table.columns.size());
    }
    return topic;
}

QString machineOf(const Server& server)
{
    const device::Device& first = server.gpus.front().device;
    const bool areAlike = std::ranges::all_of(
        server.gpus, [&](const TestedGpu& gpu) { return gpu.device.capability() == first.capability(); });
    return areAlike ? device::subtitleOf(first) : device::subtitleOf(first).section(" · ", -1);
}

Topic drawn(const QString& title, const QString& explanation, const Diagram& diagram)
{
    return {title, explanation, {}, {}, {}, diagram};
}

} // namespace

Description describeServer(const Run& run)
{
    const Server server = Server::of(run);
    const Acceptance acceptance(server);
    Description description;
    description.title = run.name;
    description.subtitle = joinedParts(
        {run.environment["host"].toString(), formatMoment(run.started), machineOf(server)}, " · ");
    description.verdict = acceptance.verdict();
    // What is said of one GPU is in its findings.
    description.notices = run.notices;
    description.notices.removeIf([&](const Notice& notice) {
        return (notice.isWarning && notice.text.startsWith("GPU ")) ||
               server.unresponsive.contains(notice.text);
    });
    description.figures = figuresOf(server, acceptance);
    description.topics << gpuTopic(acceptance);
    if (server.gpus.size() > 1)
        description.topics << drawn(
            "Topology",
            "How the GPUs are joined. NV counts NVLinks. Over PCIe, PIX and PXB stay within "
            "switches, PHB and NODE pass a CPU, and SYS passes two.",
            topologyOf(acceptance));
    if (!acceptance.copies().isEmpty())
        description.topics << drawn(
            "Links",
            "Copies from the GPU of each row to that of each column, in GB/s. Every byte that "
            "arrives is checked.",
            linkMatrixOf(acceptance));
    if (!acceptance.figures().isEmpty())
        description.topics << speedTopic(acceptance.figures());
    Run quiet = run;
    quiet.notices.clear();
    description.sections << Section{"Run", QList<Fact>{{"Time", formatSeconds(run.seconds)}} +
                                               environmentFacts(quiet)};
    return description;
}

Digest digestServer(const Run& run, const Description& description)
{
    const Server server = Server::of(run);
    Digest digest;
    digest.description = description;
    digest.description.sections.clear();
    digest.method = "Each GPU is tested by a process of its own, and every result is compared with the "
                    "CPU's. When runs are "
                    "compared, each figure is that of the slowest card. A GB is 10⁹ bytes.";
    for (const SiblingFigure& figure : siblingFiguresIn(server)) {
        Measure& measure = digest.measures.emplaceBack(measureOf(figure.values.back().score));
        measure.label += figure.values.size() > 1 ? ", slowest card" : "";
        measure.group += figure.model == server.gpus.front().device.shortName() ? "" : " · " + figure.model;
    }
    digest.traits = device::machineTraits(run, server.gpus.front().device);
    digest.traits << Trait{Trait::settings, "GPUs", run.request.settings["gpus"].toString()};
    for (const Acceptance acceptance(server); const Judgement& gpu : acceptance.gpus())
        digest.traits << Trait{Trait::result, QString("GPU %1").arg(gpu.device.index()),
                               Acceptance::nameOf(gpu.state())};
    return digest;
}

/// The result is worked out again, from what may go out.
Run anonymousServer(const Run& run, const QString& title, const SettingTable& table,
                    QList<fields::Field> otherBulk, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter gpu = object({{"gpu after", device::publicProperties()},
                               {"benchmarks", publicOutcomes()},
                               {"failure did_not_run warnings weakness", prose()},
                               {"hung", number()}});
    otherBulk << Field{Server::bulkKey,
                       object({{"gpus", gpu}, {"unresponsive", prose()}, {"stress_seconds", number()}})};
    Run kept = publicRun(
        run, title,
        {{"settings", settingsOf(table, {{"gpus", shape(R"(all|[\d,]+)")}})}, {"bulk", object(otherBulk)}},
        anonymiser);
    kept.result = Acceptance(Server::of(kept)).toJson();
    return kept;
}

QJsonObject serverToFullJson(const Run& run)
{
    const Server server = Server::of(run);
    QJsonArray gpus;
    for (const TestedGpu& gpu : server.gpus) {
        QJsonObject json = encodeFields(gpu);
        json["results"] = encode(scoresOf(Results{gpu.device, gpu.outcomes}));
        gpus << json;
    }
    QJsonObject json = run.toJson();
    json["verdict"] = run.result["verdict"];
    json["gpus"] = gpus;
    return json;
}

int exitCodeOfServer(const Run& run)
{
    const State state = Acceptance(Server::of(run)).state();
    if (state == State::DidNotRun)
        return noGpuExitCode;
    return state < State::DidNotRun ? 1 : 0;
}

} // namespace warpbench::bench
