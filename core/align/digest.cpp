
#include "core/align/result/describe.h"
#include "core/align/result/summary.h"
#include "core/align/settings.h"
#include "core/base/units.h"

namespace warpbench::align {

using namespace genome;

namespace {

Verdict verdictOn(const Summary& summary, Strands strands)
{
    if (summary.matches == 0)
        return {Verdict::Tone::Open, "No " + summary.many(),
                "The sequences share no stretch that these options allow."};
    if (const OneToOneSummary& sums = summary.oneToOne.value_or(OneToOneSummary()); sums.alignments > 0)
        return {Verdict::Tone::Neutral,
                QString("%1 of the query aligns to the reference, at %2 identity")
                    .arg(formatShare(summary.query.coveredBases, summary.query.knownBases()),
                         formatIdentity(sums.counts)),
                QString("The one-to-one alignments show %1, %2 and %3.")
                    .arg(formatCount(sums.snps(), "SNP", "SNPs"),
                         formatCount(sums.indels(), "indel", "indels"),
                         formatCount(sums.rearrangements(), "breakpoint", "breakpoints"))};
    return {Verdict::Tone::Neutral,
            formatShare(summary.query.coveredBases, summary.query.knownBases()) +
                " of the query matches the reference",
            QString("%1 of the reference is covered by %2%3.")
                .arg(formatShare(summary.reference.coveredBases, summary.reference.knownBases()),
                     summary.oneToOne ? formatCount(summary.matches, "alignment", "alignments")
                                      : formatCount(summary.matches, "exact match", "exact matches"),
                     strands == Strands::Both
                         ? ", of which " + formatCount(summary.reverseMatches, "is", "are") +
                               " on the opposite strand"
                         : "")};
}

/// It claims nothing of a strand that was not searched.
Verdict verdictOn(const Run& run, const Summary& summary, Strands strands)
{
    Verdict verdict = verdictOn(summary, strands);
    if (strands == Strands::Both)
        return verdict;
    const QString strand = strands == Strands::Forward ? "forward" : "reverse";
    verdict.headline += QString(" on the %1 strand").arg(strand);
    verdict.reason += QString(" Only the %1 strand was searched.").arg(strand);
    if (const std::optional<Verdict> missed = missedStrand(run))
        verdict = {missed->tone, verdict.headline, verdict.reason + ' ' + missed->reason};
    return verdict;
}

QList<Trait> traitsOf(const Settings& settings, const Summary& summary)
{
    QList<Trait> traits{{Trait::settings, flagsLabel(settings), mummerFlags(settings)}};
    traits << deviceTraits(settings, summary);
    const auto addResult = [&](const QString& label, std::uint64_t count) {
        traits << Trait{Trait::result, label, formatCount(count), static_cast<double>(count)};
    };
    addResult(capitalised(summary.many()), summary.matches);
    if (settings.match.strands != Strands::Forward)
        addResult("Reverse " + summary.many(), summary.reverseMatches);
    addResult("Longest " + summary.one(), summary.longest);
    addResult("Reference bases", summary.reference.bases);
    addResult("Reference bases covered", summary.reference.coveredBases);
    addResult("Query bases", summary.query.bases);
    addResult("Query bases covered", summary.query.coveredBases);
    if (summary.oneToOne) {
        addResult("Identical bases", summary.oneToOne->counts.identical);
        addResult("SNPs", summary.oneToOne->snps());
        addResult("Indels", summary.oneToOne->indels());
        addResult("Long indels", summary.oneToOne->longIndels());
        addResult("Breakpoints", summary.oneToOne->rearrangements());
    }
    return traits;
}

} // namespace

/// Phases overlap and wait for one another, so only the whole says whether a job got slower.
QList<Measure> measuresOf(const Timing& timing)
{
    constexpr double jitterSeconds = 0.0005; // A thread may wait this long for its turn.
    QList<Measure> measures;
    const auto add = [&](const QString& name, double seconds, bool isMinor) {
        if (seconds > 0)
            measures << Measure{"Speed",
                                name,
                                name,
                                Measure::seconds,
                                seconds,
                                noise::host,
                                std::min(1.0, jitterSeconds / seconds),
                                false,
                                isMinor};
    };
    add("The whole job", timing.seconds, false);
    for (const Phase& phase : timing.phases)
        add(phase.name, phase.busySeconds, true);
    return measures;
}

QList<Trait> deviceTraits(const JobSettings& settings, const Summary& summary)
{
    QList<Trait> traits;
    if (settings.gpuMemoryBytes > 0)
        traits << Trait{Trait::settings, "GPU memory allowed", formatBytes(settings.gpuMemoryBytes)};
    if (!settings.gpus.isEmpty())
        traits << Trait{Trait::settings, "GPUs", settings.gpus};
    if (settings.threads > 0)
        traits << Trait{Trait::settings, "Threads", QString::number(settings.threads), settings.threads};
    if (settings.isTraced)
        traits << Trait{Trait::settings, "Traced", "Yes"};
    for (const Timing& timing : summary.timings.mid(0, 1))
        traits << Trait{Trait::settings, "Ran on",
                        timing.isGpu ? "the GPU" : "the CPU, " + timing.deviceName};
    return traits;
}

Digest digest(const Run& run)
{
    const Summary summary = Summary::fromJson(run.result);
    const Settings settings = Settings::fromJson(run.request.settings);
    Digest digest;
    digest.description = describe(run);
    digest.description.verdict = verdictOn(run, summary, settings.match.strands);
    digest.description.sections.resize(summary.oneToOne ? 1 : 0); // Only its differences.
    digest.method =
        summary.oneToOne
            ? "Exact matches are chained, and their gaps and ends are aligned with nucmer's scores. "
              "Identity and differences count only one-to-one alignments, which leave out repeats. A "
              "breakpoint is where the query "
              "changes its strand, order or record in the reference, so an inverted block has two."
            : "The reference is indexed by a suffix array, and every position of the query is looked up in "
              "it. "
              "A match is exact and cannot be extended, as in MUMmer, so each differing base ends one. A "
              "base "
              "is covered if it lies in at least one match.";
    digest.measures = measuresOf(summary.timings.value(0));
    digest.traits =
        machineTraits(run) + inputTraits(run, {"Reference", "Query"}) + traitsOf(settings, summary);
    return digest;
}

} // namespace warpbench::align
