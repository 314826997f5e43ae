#include "core/align/result/describe.h"

#include "core/align/result/summary.h"
#include "core/align/settings.h"
#include "core/base/saturated.h"
#include "core/base/units.h"

#include <cmath>

namespace warpbench::align {

using namespace genome;

namespace {

QString deviceKind(const Timing& timing)
{
    return timing.isGpu ? "GPU" : "CPU";
}

QString searchInWords(const Settings& settings)
{
    const MatchOptions& options = settings.match;
    const QStringList modes{"Matches unique in the reference", "Matches unique in both", "All matches"};
    const QStringList strands{"forward strand", "reverse strand", "both strands"};
    if (settings.gapped.isOn)
        return QString("%1 from %2, %3 bases or longer, %4")
            .arg(settings.gapped.isOneToOne ? "One-to-one alignments" : "Gapped alignments",
                 modes[static_cast<int>(options.mode)].toLower(), formatCount(options.minLength),
                 strands[static_cast<int>(options.strands)]);
    return QString("%1, %2 bases or longer, %3%4")
        .arg(modes[static_cast<int>(options.mode)], formatCount(options.minLength),
             strands[static_cast<int>(options.strands)], options.onlyAcgt ? ", ACGT only" : "");
}

QString timeDetail(const QList<Timing>& timings)
{
    if (timings.size() < 2 || timings[0].seconds <= 0)
        return "to read, index and search";
    return QString("%1 on the %2").arg(formatSeconds(timings[1].seconds), deviceKind(timings[1]));
}

QList<Figure> gappedFigures(const Summary& summary, const OneToOneSummary& sums)
{
    return {{"Identity", sums.alignments > 0 ? formatIdentity(sums.counts) : "–",
             formatCount(sums.alignments) + " one-to-one"},
            coverageFigure("Reference aligned", summary.reference),
            coverageFigure("Query aligned", summary.query),
            {"SNPs", formatCount(sums.snps()), "and " + formatCount(sums.indels(), "indel", "indels")},
            {"Breakpoints", formatCount(sums.rearrangements()),
             "and " + formatCount(sums.longIndels(), "long indel", "long indels")}};
}

Section differenceSection(const OneToOneSummary& sums, Strands strands)
{
    const auto runs = [](std::uint64_t count, std::uint64_t bases) {
        return count == 0 ? "0"
                          : QString("%1, of %2").arg(formatCount(count), formatCount(bases, "base", "bases"));
    };
    return {"Differences in one-to-one alignments",
            {{"Identical bases", formatCount(sums.counts.identical)},
             {"SNPs", formatCount(sums.snps())},
             {"Unknown bases", formatCount(sums.unknownBases)},
             {"Insertions", runs(sums.counts.insertions, sums.counts.inserted)},
             {"Deletions", runs(sums.counts.deletions, sums.counts.deleted)},
             {"Long insertions", formatCount(sums.longInsertions)},
             {"Long deletions", formatCount(sums.longDeletions)},
             {"Replacements", formatCount(sums.replacements)},
             {"Inversion breakpoints",
              strands == Strands::Both ? formatCount(sums.inversions) : "Not looked for"},
             {"Relocation breakpoints", formatCount(sums.relocations)},
             {"Translocation breakpoints", formatCount(sums.translocations)}}};
}

QList<Figure> figures(const Summary& summary)
{
    if (summary.oneToOne) {
        QList<Figure> figures = gappedFigures(summary, *summary.oneToOne);
        for (const Timing& timing : summary.timings.mid(0, 1))
            figures << Figure{"Time", formatSeconds(timing.seconds),
                              summary.timings.size() > 1 ? timeDetail(summary.timings)
                                                         : "on the " + deviceKind(timing)};
        return figures;
    }

    const QString longest = summary.matches == 0
                                ? "with these options"
                                : "longest " + formatBases(static_cast<double>(summary.longest));
    QList<Figure> figures{{"Matches", formatCount(summary.matches), longest},
                          coverageFigure("Reference covered", summary.reference),
                          coverageFigure("Query covered", summary.query)};
    if (!summary.timings.isEmpty()) {
        const Timing& timing = summary.timings.front();
        figures << Figure{"Device", deviceKind(timing), timing.deviceName}
                << Figure{"Time", formatSeconds(timing.seconds), timeDetail(summary.timings)};
    }
    return figures;
}

Section runSection(const Run& run, const Settings& settings, const Summary& summary)
{
    const QString what = summary.many();
    Section section{"Run",
                    {{"Started", formatMoment(run.started)}, {flagsLabel(settings), mummerFlags(settings)}}};
    if (settings.match.strands != Strands::Reverse)
        section.facts << Fact{"Forward " + what, formatCount(summary.matches - summary.reverseMatches)};
    if (settings.match.strands != Strands::Forward)
        section.facts << Fact{"Reverse " + what, formatCount(summary.reverseMatches)};
    if (!settings.outputPath.isEmpty() && settings.outputPath != "-")
        section.facts << Fact{"Written to", settings.outputPath};
    for (const Timing& timing : summary.timings) {
        if (timing.isGpu)
            section.facts << Fact{"Peak GPU memory", formatBytes(timing.peakGpuBytes)};
    }
    section.facts << environmentFacts(run);
    return section;
}

Histogram lengthHistogram(const Summary& summary)
{
    Histogram histogram{capitalised(summary.one()) + " length (bases)", capitalised(summary.many()), {}};
    for (const LengthBin& bin : summary.lengths)
        histogram.bins << Histogram::Bin{static_cast<double>(bin.from), static_cast<double>(bin.below),
                                         static_cast<double>(bin.count)};
    return histogram;
}

} // namespace

Figure coverageFigure(const QString& label, const GenomeSummary& genome)
{
    return {label, formatShare(genome.coveredBases, genome.knownBases()),
            QString("of %1 in %2")
                .arg(formatBases(static_cast<double>(genome.knownBases())),
                     formatCount(genome.records, "record", "records"))};
}

Section inputSection(const Run& run)
{
    Section section{"Inputs"};
    for (const InputFile& input : run.inputs)
        section.facts << Fact{
            section.facts.isEmpty() ? "Reference" : "Query",
            QString("%1 (%2)").arg(input.path, formatBytes(static_cast<std::uint64_t>(input.sizeBytes)))};
    return section;
}

QList<Timeline> timelinesOf(const Summary& summary)
{
    QList<Timeline> timelines;
    for (const Timing& timing : summary.timings)
        timelines << Timeline{QString("%1 (%2)").arg(deviceKind(timing), timing.deviceName), timing.seconds,
                              timing.phases};
    return timelines;
}

QString formatIdentity(const EditCounts& counts)
{
    // As many decimals as keep one difference in a genome from reading as none.
    const double differing = 100 * (1 - counts.identity());
    const int decimals =
        counts.errors() == 0 ? 0 : std::max(2, saturated<int>(std::ceil(-std::log10(differing))));
    return QString::number(100 * counts.identity(), 'f', decimals) + '%';
}

std::optional<Verdict> missedStrand(const Run& run)
{
    const Settings settings = Settings::fromJson(run.request.settings);
    const double share = Summary::fromJson(run.result).otherStrandShare;
    if (share < Summary::notableShare)
        return std::nullopt;
    const bool isForward = settings.match.strands == Strands::Forward;
    QString remedy = isForward ? "Add -b" : "Give -b in place of -r";
    if (settings.gapped.isOn)
        remedy = isForward ? "Leave out -f" : "Leave out -r";
    return Verdict{
        Verdict::Tone::Open,
        QString("Only the %1 strand was searched").arg(isForward ? "forward" : "reverse"),
        QString("A sample suggests that %1% of the query matches only on the %2 strand. %3 to search both "
                "strands.")
            .arg(QString::number(rounded(100 * share)), isForward ? "reverse" : "forward", remedy)};
}

Description describe(const Run& run)
{
    const Settings settings = Settings::fromJson(run.request.settings);
    const Summary summary = Summary::fromJson(run.result);
    Description description;
    description.title = run.name;
    description.subtitle = searchInWords(settings);
    description.notices = run.notices;
    description.verdict = missedStrand(run);
    description.figures = figures(summary);
    description.sections = {inputSection(run), runSection(run, settings, summary)};
    if (summary.oneToOne)
        description.sections.prepend(differenceSection(*summary.oneToOne, settings.match.strands));
    description.histogram = lengthHistogram(summary);
    description.timelines = timelinesOf(summary);
    return description;
}

} // namespace warpbench::align
