#include "core/map/describe.h"

#include "core/align/result/describe.h"
#include "core/base/units.h"
#include "core/job/command_line.h"
#include "core/map/presets.h"
#include "core/map/result.h"
#include "core/map/settings.h"

#include <cmath>

namespace warpbench::map {
namespace {

using Scale = Chart::Axis::Scale;

struct Result {
    Settings settings;
    align::Summary summary;
    Mapping mapping;
    Distributions distributions;

    explicit Result(const Run& run)
        : settings(Settings::fromJson(run.request.settings)),
          summary(align::Summary::fromJson(run.result)),
          mapping(decode<Mapping>(run.result["mapping"])),
          distributions(decode<Distributions>(run.bulk))
    {
    }

    /// Such a file need not name the records that have no alignment.
    bool isImport() const { return mapping.files.isEmpty(); }
    bool hasIdentity() const { return summary.kept != align::Kept::Places && mapping.identicalBases > 0; }
    QString identity() const { return align::formatIdentity({mapping.identicalBases, mapping.differences}); }
    QString many() const { return mapping.isOfReads ? "reads" : "records"; }
    QString records(std::uint64_t count) const
    {
        return formatCount(count, mapping.isOfReads ? "read" : "record",
                           mapping.isOfReads ? "reads" : "records");
    }
};

QString subtitleOf(const Result& result)
{
    if (result.isImport())
        return "Imported. Percentages count only the sequences that the file names";
    QStringList presets;
    for (const FileMethod& file : result.mapping.files)
        presets << file.preset;
    presets.removeDuplicates();
    if (presets.size() != 1)
        return "Mapped with the presets " + presets.join(", ");
    return "Mapped with the " + FileMethod{presets.front(), false, {}}.inWords();
}

QList<Figure> figuresOf(const Result& result)
{
    const auto& [settings, summary, mapping, distributions] = result;
    QList<Figure> figures{align::coverageFigure("Query aligned", summary.query)};
    figures.front().detail = "of " + formatBases(static_cast<double>(summary.query.knownBases()));
    figures << Figure{capitalised(result.many()) + " mapped", formatCount(mapping.mappedRecords),
                      QString("of %1").arg(formatCount(summary.query.records))};
    if (result.hasIdentity())
        figures << Figure{"Identity", result.identity(), "gap-compressed"};
    figures << align::coverageFigure("Reference covered", summary.reference);
    if (mapping.isOfReads && summary.reference.knownBases() > 0)
        figures << Figure{"Depth",
                          QString::number(static_cast<double>(mapping.alignedBases) /
                                              static_cast<double>(summary.reference.knownBases()),
                                          'f', 1) +
                              "×",
                          "on average"};
    for (const align::Timing& timing : summary.timings.mid(0, 1))
        figures << Figure{"Time", formatSeconds(timing.seconds), timing.isGpu ? "on the GPU" : "on the CPU"};
    return figures;
}

QList<Chart::Series> byRecord(const QList<Chart::Point>& steps, const std::vector<NamedLength>& records,
                              double unit)
{
    constexpr qsizetype longestName = 30;
    QList<Chart::Series> all;
    double end = 0;
    for (const auto& [name, length] : records) {
        const double begin = std::exchange(end, end + (static_cast<double>(length) / unit));
        auto step = std::ranges::upper_bound(steps, begin, {}, &Chart::Point::x);
        QList<Chart::Point> points{{begin, std::prev(step)->y}};
        for (; step != steps.end() && step->x < end; ++step)
            points << *step;
        points << Chart::Point{end, points.back().y};
        all << Chart::Series{name.isEmpty() ? QString("Record %1").arg(all.size() + 1)
                                            : elided(name, longestName),
                             Chart::Series::Style::Steps, points};
    }
    return all;
}

Chart depthChart(const Result& result)
{
    const Distributions& bins = result.distributions;
    const auto total = static_cast<double>(result.summary.reference.bases);
    const double unit = total >= 2e6 ? 1e6 : 1e3;
    Chart chart{"Depth along the reference",
                result.summary.reference.records > 1 ? "Its records lie end to end" : "",
                "×",
                {total >= 2e6 ? "Position (Mb)" : "Position (kb)", Scale::Extent},
                {"Depth"},
                {},
                {{"Depth", Chart::Series::Style::Steps, {}}}};
    QList<Chart::Point>& points = chart.series.front().points;
    const auto width = static_cast<double>(bins.depthBinBases);
    for (double begin = 0; const std::uint64_t bases : bins.depthBases) {
        points << Chart::Point{begin / unit, static_cast<double>(bases) /
                                                 std::clamp(total - begin, 1.0, std::max(1.0, width))};
        begin += width;
    }
    if (!points.isEmpty())
        points << Chart::Point{total / unit, points.back().y};
    if (!points.isEmpty() && bins.referenceRecords.size() > 1)
        chart.series = byRecord(points, bins.referenceRecords, unit);
    return chart;
}

/// From the first bin that counts anything. `edgeOf` gives where a bin begins.
Chart::Series stepsOf(const QString& name, const std::vector<std::uint64_t>& counts,
                      const std::function<double(double)>& edgeOf)
{
    Chart::Series series{name, Chart::Series::Style::Steps, {}};
    for (std::size_t bin = 0; bin <= counts.size(); ++bin) {
        if (const std::uint64_t count = bin < counts.size() ? counts[bin] : 0;
            count > 0 || !series.points.isEmpty())
            series.points << Chart::Point{edgeOf(static_cast<double>(bin)), static_cast<double>(count)};
    }
    return series;
}

Chart lengthChart(const Result& result)
{
    const auto edgeOf = [](double bin) {
        return std::exp2(bin / Distributions::lengthBinsPerDoubling) / 1000;
    };
    Chart chart{"Length",
                {},
                "reads",
                {"Read length (kb)", Scale::Logarithmic},
                {"Reads"},
                {},
                {stepsOf("Mapped", result.distributions.mappedLengths, edgeOf),
                 stepsOf("Unmapped", result.distributions.unmappedLengths, edgeOf)}};
    chart.series.removeIf([](const Chart::Series& series) { return series.points.isEmpty(); });
    return chart;
}

Chart identityChart(const Result& result)
{
    const std::vector<std::uint64_t>& fine = result.distributions.identities;
    const std::size_t merged = fine.size() / 80 + 1;
    std::vector<std::uint64_t> counts(divideRoundingUp(fine.size(), merged));
    for (std::size_t bin = 0; bin < fine.size(); ++bin)
        counts[counts.size() - 1 - bin / merged] += fine[bin];
    const auto edgeOf = [&](double bin) {
        return 100 * (1 - (static_cast<double>(counts.size()) - bin) * static_cast<double>(merged) *
                              Distributions::identityBinWidth);
    };
    return {
        "Identity", "Each gap is one difference",       "reads", {"Identity (%)", Scale::Extent}, {"Reads"},
        {},         {stepsOf("Mapped", counts, edgeOf)}};
}

Topic unmappedTopic(const Result& result, std::size_t mostRows)
{
    const std::vector<NamedLength>& listed = result.distributions.longestUnmapped;
    const std::uint64_t count = result.summary.query.records - result.mapping.mappedRecords;
    Topic topic{"Unmapped", "Every query record has an alignment."};
    if (count == 0)
        return topic;
    topic.table = {"Unmapped", {{"Record"}, {"Bases", true}}};
    for (const NamedLength& record : std::span(listed).first(std::min(listed.size(), mostRows))) {
        if (!record.name.isEmpty()) // An anonymous run has no names.
            topic.table.rows << Table::Row{{record.name, formatCount(record.length)}};
    }
    topic.explanation =
        QString("%1 %2 no alignment.").arg(result.records(count), count == 1 ? "has" : "have");
    if (!topic.table.rows.isEmpty() && std::cmp_less(topic.table.rows.size(), count))
        topic.explanation += QString(" These are the longest %1. SAM and BAM hold them all.")
                                 .arg(formatCount(topic.table.rows.size()));
    return topic;
}

Section runSection(const Run& run, const Result& result)
{
    Section section{"Run",
                    {{"Started", formatMoment(run.started)},
                     {"Alignments", formatCount(result.summary.matches)},
                     {"On the reverse strand", formatCount(result.summary.reverseMatches)}}};
    if (!result.isImport())
        section.facts << Fact{"Mapped at quality 30 or more",
                              result.records(result.mapping.confidentRecords)};
    if (!result.settings.outputPath.isEmpty() && result.settings.outputPath != "-")
        section.facts << Fact{"Written to", result.settings.outputPath};
    for (const align::Timing& timing : result.summary.timings) {
        if (timing.isGpu)
            section.facts << Fact{"Peak GPU memory", formatBytes(timing.peakGpuBytes)};
    }
    section.facts << environmentFacts(run);
    return section;
}

Description describe(const Run& run, std::size_t mostRows)
{
    const Result result(run);
    Description description;
    description.title = run.name;
    description.subtitle = subtitleOf(result);
    description.notices = run.notices;
    if (const QList<FileMethod>& files = result.mapping.files; files.size() == 1) {
        description.subtitle = "Mapped with the " + files.front().inWords();
        description.notices.removeIf(
            [&](const Notice& notice) { return notice.text.contains(files.front().inWords()); });
    }
    description.figures = figuresOf(result);
    description.sections = {align::inputSection(run), runSection(run, result)};
    if (result.isImport() && !run.inputs.isEmpty())
        description.sections.front().facts.front().label = "Alignments";
    description.timelines = align::timelinesOf(result.summary);
    if (result.mapping.isOfReads) {
        description.topics.emplaceBack(Topic{"Coverage"}).charts << depthChart(result);
        QList<Chart>& charts = description.topics.emplaceBack(Topic{"Reads"}).charts;
        charts << lengthChart(result);
        if (result.hasIdentity())
            charts << identityChart(result);
    }
    if (!result.isImport() || result.mapping.mappedRecords < result.summary.query.records)
        description.topics << unmappedTopic(result, mostRows);
    return description;
}

} // namespace

QString FileMethod::inWords() const
{
    const std::string name = preset.toStdString();
    const auto known = std::ranges::find(presets(), std::string_view(name), &Preset::name);
    QString text = QString("preset %1").arg(preset) +
                   (known == presets().end() ? QString() : QString(", for ") + known->purpose);
    if (!isChosen)
        return text;
    return text + (divergence ? QString(". The median divergence in a sample is %1%")
                                    .arg(100 * *divergence, 0, 'f', *divergence < 0.01 ? 2 : 1)
                              : ". Nothing in a sample of the query aligned");
}

Description describe(const Run& run)
{
    return describe(run, std::numeric_limits<std::size_t>::max());
}

Description describeBriefly(const Run& run)
{
    return describe(run, 10);
}

Digest digest(const Run& run)
{
    const Result result(run);
    const align::Summary& summary = result.summary;
    Digest digest;
    digest.description = describeBriefly(run);
    digest.description.sections.clear();
    digest.description.verdict =
        summary.matches == 0
            ? Verdict{Verdict::Tone::Open, "Nothing maps",
                      "No part of the query is more like the reference than chance would make it."}
            : Verdict{
                  Verdict::Tone::Neutral,
                  formatShare(summary.query.coveredBases, summary.query.knownBases()) +
                      " of the query aligns to the reference" +
                      (result.hasIdentity() ? QString(", at %1 identity").arg(result.identity()) : QString()),
                  QString("%1 of %2 mapped, in %3.")
                      .arg(formatCount(result.mapping.mappedRecords), result.records(summary.query.records),
                           formatCount(summary.matches, "alignment", "alignments"))};
    digest.method =
        QString(result.isImport() ? "The alignments are another program's. "
                                  : "Sampled seeds are chained, and the best chains are aligned base by "
                                    "base. What stays unaligned is seeded again, more sensitively. ") +
        "Secondary alignments are not counted. Identity counts each gap as one difference. The aligned "
        "percentages leave out Ns, where their positions are known.";
    digest.measures = align::measuresOf(summary.timings.value(0));
    digest.traits =
        machineTraits(run) +
        inputTraits(run, result.isImport() ? QStringList{"Alignments"} : QStringList{"Reference", "Query"});
    if (!result.isImport())
        digest.traits << Trait{Trait::settings, "Method", subtitleOf(result)}
                      << align::deviceTraits(result.settings, summary);
    for (const auto& [label, count] : {std::pair{"Alignments", summary.matches},
                                       {"Query records", summary.query.records},
                                       {"Records mapped", result.mapping.mappedRecords},
                                       {"Records at quality 30 or more", result.mapping.confidentRecords},
                                       {"Query bases aligned", summary.query.coveredBases},
                                       {"Reference bases covered", summary.reference.coveredBases}})
        digest.traits << Trait{Trait::result, label, formatCount(count), static_cast<double>(count)};
    return digest;
}

} // namespace warpbench::map
