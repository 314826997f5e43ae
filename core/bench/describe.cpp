#include "core/bench/describe.h"

#include "core/bench/score.h"
#include "core/device/describe.h"

namespace warpbench::bench {
namespace {

using device::Device;

constexpr std::array headlines{std::pair{"host-to-device", "Host to GPU"},
                               std::pair{"triad", "Memory (triad)"}, std::pair{"fp64", "FP64"},
                               std::pair{"fp32", "FP32"}, std::pair{"tensor", "Tensor cores"}};

QString spreadText(const Point& point)
{
    return point.samples.size() < 2 ? "one sample" : "±" + formatPercent(point.spread());
}

QList<Figure> figures(const QList<Score>& scores)
{
    QList<Figure> found;
    for (const auto& [name, label] : headlines) {
        const auto score = std::ranges::find(scores, QString(name), &Score::name);
        if (score == scores.end())
            continue;
        const std::optional<double> share = score->share();
        found << Figure{label, score->valueText(),
                        share ? formatPercent(*share) + " of peak" : spreadText(score->point)};
    }
    return found;
}

Table tableOf(const QString& title, const QList<Score>& scores, const Reference& reference)
{
    Table table{title,
                {{"Figure"},
                 {"Median", true},
                 {"Spread", true},
                 {"Clock", true},
                 {"Peak", true},
                 {"Of peak", true, true},
                 {(reference.shortName + " reference").trimmed(), true}}};
    const auto text = [](std::optional<double> value, const char* unit) {
        return value ? formatNumber(*value, unit) : "–";
    };
    for (const Score& score : scores) {
        const std::optional<double> share = score.share();
        table.rows << Table::Row{{score.label, score.valueText(), spreadText(score.point),
                                  text(score.point.clockMhz(), "MHz"), text(score.peak, score.unit.symbol),
                                  share ? formatPercent(*share) : "–",
                                  text(score.reference, score.unit.symbol)},
                                 share};
    }
    return table;
}

Section runSection(const Run& run, const Device& device, const Reference& reference)
{
    Section section{"Run", {{"Started", formatMoment(run.started)}, {"Time", formatSeconds(run.seconds)}}};
    if (!device.properties.isEmpty())
        section.facts << Fact{"Device", device.label()};
    section.facts << Fact{"Units", "A GB is 10⁹ bytes. Spread is half the distance between the quartiles."}
                  << Fact{"Reference", reference.gpuName + ", " + reference.method} << environmentFacts(run);
    return section;
}

} // namespace

Description describe(const Run& run)
{
    const Results results = Results::fromJson(run.bulk);
    const Device& device = results.device;
    const Reference reference = Reference::closestTo(device.name());
    Description description;
    description.title = run.name;
    description.subtitle = device.properties.isEmpty() ? "Without a GPU" : device::subtitleOf(device);
    description.notices = run.notices;
    description.verdict = verdictOn(results);
    description.figures = figures(scoresOf(results));
    for (const Outcome& outcome : results.outcomes) {
        if (const Benchmark* benchmark = named(benchmarks(), outcome.benchmark))
            description.topics << Topic{benchmark->title, benchmark->explanation, explain(outcome, device),
                                        tableOf(benchmark->title, scoresOf(outcome, device), reference),
                                        chartsOf(outcome, device)};
    }
    // Their topics already say what the run's notices do.
    Run quiet = run;
    quiet.notices.clear();
    description.sections << runSection(quiet, device, reference);
    return description;
}

QJsonObject toFullJson(const Run& run)
{
    const Results results = Results::fromJson(run.bulk);
    QJsonArray figureList;
    for (const Score& score : scoresOf(results)) {
        QJsonObject figure = score.toJson();
        const QJsonObject point = score.point.toJson();
        for (const char* key : {"samples", "clocks_mhz", "throttle"})
            figure[key] = point[key];
        figureList << figure;
    }
    QJsonObject json = run.toJson();
    json.remove("result");
    json["results"] = figureList;
    const Verdict verdict = verdictOn(results);
    json["verdict"] = QJsonObject{
        {"tone", keyOf(verdict.tone)}, {"headline", verdict.headline}, {"reason", verdict.reason}};
    json["gpus_left_out"] = results.device.gpusLeftOut();
    json["gpu"] = run.bulk["gpu"];
    json["benchmarks"] = run.bulk["benchmarks"];
    return json;
}

QString gistOf(const Outcome& outcome, const Device& device)
{
    const QList<Score> scores = scoresOf(outcome, device);
    if (!outcome.obstacle.isEmpty())
        return "Did not run";
    if (scores.isEmpty())
        return outcome.error.isEmpty() ? "Skipped" : "Failed";
    if (const QList<Figure> main = figures(scores); !main.isEmpty())
        return main.back().label + ": " + main.back().value;
    return scores.front().label + ": " + scores.front().valueText();
}

} // namespace warpbench::bench
