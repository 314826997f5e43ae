#include "core/variants/describe.h"

#include "core/align/result/describe.h"
#include "core/base/units.h"
#include "core/variants/result.h"
#include "core/variants/settings.h"
#include "core/variants/tables.h"

namespace warpbench::variants {
namespace {

struct Result {
    Settings settings;
    align::Summary summary;
    Calls calls;

    explicit Result(const Run& run)
        : settings(Settings::fromJson(run.request.settings)),
          summary(align::Summary::fromJson(run.result)),
          calls(decode<Calls>(run.result["variants"]))
    {
    }

    bool isOfSeveral() const { return calls.haplotypes.size() > 1; }
    QString shareOf(std::uint64_t bases) const { return formatShare(bases, summary.reference.knownBases()); }

    /// As in "3", or "3 to 8" if the haplotypes differ.
    QString rangeOf(std::uint64_t GeneCounts::* count) const
    {
        std::vector<std::uint64_t> counts;
        for (const Haplotype& haplotype : calls.haplotypes)
            counts.push_back(haplotype.genes.*count);
        const auto [least, most] =
            counts.empty() ? std::ranges::minmax_result<std::uint64_t>{} : std::ranges::minmax(counts);
        return formatCount(least) + (most > least ? " to " + formatCount(most) : QString());
    }
};

Verdict verdictOf(const Result& result)
{
    const auto& [snps, indels, events, doubtful] = result.calls.sites;
    if (std::ranges::all_of(result.calls.haplotypes,
                            [](const Haplotype& one) { return one.callableBases == 0; }))
        return {Verdict::Tone::Open, "Nothing can be compared",
                "No part of an assembly maps uniquely to the reference."};
    const QString subject = result.calls.samples > 1
                                ? formatCount(result.calls.samples) + " assemblies differ"
                                : "The assembly differs";
    QStringList reasons;
    if (result.calls.genes > 0)
        reasons << QString("Of %1, broken: %2, absent: %3, altered: %4.")
                       .arg(formatCount(result.calls.genes, "gene", "genes"),
                            result.rangeOf(&GeneCounts::broken), result.rangeOf(&GeneCounts::absent),
                            result.rangeOf(&GeneCounts::altered));
    reasons << QString("%1 of the reference could be compared%2.")
                   .arg(result.shareOf(result.calls.callableBases),
                        result.isOfSeveral() ? " in all of them" : "");
    if (doubtful > 0)
        reasons << QString("Where contigs overlap, %1 no genotype.")
                       .arg(formatCount(doubtful, "more variant has", "more variants have"));
    return {Verdict::Tone::Neutral,
            snps + indels + events == 0 ? "No variant was found"
                                        : QString("%1 from the reference by %2, %3 and %4")
                                              .arg(subject, formatCount(snps, "SNP", "SNPs"),
                                                   formatCount(indels, "small indel", "small indels"),
                                                   formatCount(events, "larger event", "larger events")),
            reasons.join(' ')};
}

QList<Figure> figuresOf(const Result& result)
{
    const Calls& calls = result.calls;
    QList<Figure> figures{{"SNPs", formatCount(calls.sites.snps),
                           "and " + formatCount(calls.sites.indels, "small indel", "small indels")},
                          {"Events", formatCount(calls.sites.events), "of 50 bases or more"}};
    if (calls.genes > 0)
        figures << Figure{"Genes broken", result.rangeOf(&GeneCounts::broken),
                          QString("and %1 absent").arg(result.rangeOf(&GeneCounts::absent))};
    figures << Figure{"Callable", result.shareOf(calls.callableBases),
                      "of " + formatBases(static_cast<double>(result.summary.reference.knownBases()))};
    for (const align::Timing& timing : result.summary.timings.mid(0, 1))
        figures << Figure{"Time", formatSeconds(timing.seconds), timing.isGpu ? "on the GPU" : "on the CPU"};
    return figures;
}

Topic sampleTopic(const Result& result)
{
    Table table{"Samples",
                {{"Sample"}, {"SNPs", true}, {"Indels", true}, {"Events", true}, {"Callable", true}}};
    if (result.calls.genes > 0)
        table.columns << Table::Column{"Genes broken", true} << Table::Column{"Absent", true}
                      << Table::Column{"Altered", true};
    for (const Haplotype& one : result.calls.haplotypes)
        table.rows << Table::Row{QStringList{
            one.name, formatCount(one.variants.snps), formatCount(one.variants.indels),
            formatCount(one.variants.events), result.shareOf(one.callableBases),
            formatCount(one.genes.broken), formatCount(one.genes.absent), formatCount(one.genes.altered)}
                                     .first(table.columns.size())};
    return {table.title, {}, {}, table};
}

Topic distanceTopic(const Result& result)
{
    constexpr qsizetype mostColumns = 12;
    const Calls& calls = result.calls;
    Table table{"SNP distances", {{"Sample"}}};
    for (qsizetype row = 0; const std::vector<std::uint64_t>& distances : calls.distances) {
        QStringList cells{
            QString("%1  %2").arg(QString::number(row + 1), calls.haplotypes.value(row, {"Reference"}).name)};
        for (const std::uint64_t distance : distances)
            cells << formatCount(distance);
        table.rows << Table::Row{cells.mid(0, mostColumns + 1)};
        if (++row <= mostColumns)
            table.columns << Table::Column{QString::number(row), true};
    }
    return {table.title,
            QString("Over the %1 where every sample is callable and has a base.")
                    .arg(formatBases(static_cast<double>(calls.coreBases))) +
                (table.rows.size() > mostColumns ? " The exported table has all columns." : ""),
            {},
            table};
}

Topic assemblyTopic(const Result& result)
{
    Table table{"Assembly",
                {{"Sample"},
                 {"Contigs", true},
                 {"N50", true},
                 {"NGA50", true},
                 {"Covers", true},
                 {"Duplication", true},
                 {"Misassemblies", true},
                 {"Mismatches", true},
                 {"Indels", true}}};
    for (const Haplotype& haplotype : result.calls.haplotypes) {
        const genome::AssemblyQuality& one = haplotype.assembly;
        const auto ratio = [](double part, std::uint64_t whole, int decimals) {
            return whole > 0 ? QString::number(part / static_cast<double>(whole), 'f', decimals) : "–";
        };
        table.rows << Table::Row{{haplotype.name, formatCount(one.contigs), formatCount(one.n50),
                                  one.nga50 > 0 ? formatCount(one.nga50) : "–",
                                  result.shareOf(one.coveredBases),
                                  ratio(static_cast<double>(one.alignedBases), one.coveredBases, 3),
                                  formatCount(one.misassemblies),
                                  ratio(1e5 * static_cast<double>(one.mismatches), one.alignedBases, 2),
                                  ratio(1e5 * static_cast<double>(one.indels), one.alignedBases, 2)}};
    }
    return {table.title,
            "As QUAST defines them, for contigs of 500 bases or more. Mismatches and indels are per 100 kb. "
            "Against "
            "another strain, true differences count as errors too.",
            {},
            table};
}

/// Its first column is dropped if there is only one haplotype.
Topic listTopic(Table table, const QString& explanation, const Result& result)
{
    for (Table::Row& row : table.rows)
        row.cells = row.cells.sliced(result.isOfSeveral() ? 0 : 1);
    table.columns = table.columns.sliced(result.isOfSeveral() ? 0 : 1);
    return {table.title, explanation, {}, table};
}

Topic eventTopic(const QString& title, QList<EventRow> rows, qsizetype mostRows, const Result& result)
{
    std::ranges::stable_sort(rows, std::greater(), &EventRow::length);
    Table table{title, {{"Sample"}, {"Kind"}, {"Length", true}, {"Place"}, {"Genes"}}};
    for (const EventRow& row : rows.mid(0, mostRows))
        table.rows << Table::Row{{row.sample, row.kindInWords(), formatCount(row.length),
                                  row.record.isEmpty() ? row.contig + ':' + formatCount(row.contigPosition)
                                                       : row.record + ':' + formatCount(row.start),
                                  row.genes}};
    if (result.calls.genes == 0) {
        table.columns.removeLast();
        for (Table::Row& row : table.rows)
            row.cells.removeLast();
    }
    return listTopic(
        table,
        rows.size() > mostRows
            ? QString("The longest %1 of %2.").arg(formatCount(mostRows), formatCount(rows.size()))
            : QString(),
        result);
}

Topic geneTopic(QList<QStringList> rows, qsizetype mostRows, const Result& result)
{
    std::uint64_t count = 0;
    for (const Haplotype& one : result.calls.haplotypes)
        count += one.genes.broken + one.genes.absent + one.genes.altered;
    rows = rows.mid(0, mostRows);
    Table table{"Genes", {{"Sample"}, {"Gene"}, {"State"}, {"Worst change"}, {"Codons", true}, {"Product"}}};
    for (const QStringList& row : rows)
        table.rows << Table::Row{{row.value(0), row.value(2), capitalised(row.value(1)),
                                  termInWords(row.value(6)), row.value(12), elided(row.value(4), 60)}};
    return listTopic(table,
                     std::cmp_less(rows.size(), count)
                         ? QString("The first %1 of %2 that are broken, absent or altered.")
                               .arg(formatCount(rows.size()), formatCount(count))
                         : QString(),
                     result);
}

Description describe(const Run& run, qsizetype mostRows)
{
    const Result result(run);
    Description description;
    description.title = run.name;
    description.subtitle = result.settings.areHaplotypes ? "Variants of two haplotypes" : "Variants";
    description.subtitle +=
        result.calls.genes > 0 ? ", with their effects on genes" : ". No genes were given";
    description.verdict = verdictOf(result);
    description.notices = run.notices;
    description.notices.removeIf(
        [](const Notice& notice) { return !notice.isWarning && notice.text.contains(": preset "); });
    if (description.verdict->tone == Verdict::Tone::Open)
        description.notices.removeIf(
            [](const Notice& notice) { return notice.text.contains("nothing can be called"); });
    description.figures = figuresOf(result);
    description.timelines = align::timelinesOf(result.summary);
    description.sections = {
        align::inputSection(run),
        {"Run", QList<Fact>{{"Started", formatMoment(run.started)}} + environmentFacts(run)}};
    if (QList<Fact>& inputs = description.sections.front().facts;
        !result.settings.genesPath.isEmpty() && !inputs.isEmpty())
        inputs.back().label = "Genes";

    if (result.isOfSeveral())
        description.topics << sampleTopic(result) << distanceTopic(result);
    if (auto lists = mostRows > 0 ? decode<Lists>(run.bulk) : Lists(); mostRows > 0) {
        lists.regions.removeIf([](const EventRow& row) { return !row.kind.startsWith("only_in"); });
        description.topics << geneTopic(lists.harmedGenes, mostRows, result)
                           << eventTopic("Events", lists.events, mostRows, result)
                           << eventTopic("Only in one genome", lists.regions, mostRows, result);
    }
    description.topics << assemblyTopic(result);
    description.topics.removeIf([](const Topic& topic) { return topic.table.rows.isEmpty(); });
    return description;
}

} // namespace

Description describe(const Run& run)
{
    return describe(run, 15);
}

Description describeWithoutLists(const Run& run)
{
    return describe(run, 0);
}

Digest digest(const Run& run)
{
    const Result result(run);
    Digest digest;
    digest.description = describe(run, 50);
    digest.description.sections.clear();
    digest.description.timelines.clear();
    digest.contrast = contrast;
    digest.method =
        "Each assembly is mapped to the reference. Variants are called only where one alignment covers it "
        "with confidence. A change of 50 bases or more is an event. A gene is broken by a frameshift, a new "
        "stop codon, a lost start codon or splice site, or an event that splits it.";
    QStringList labels = {"Reference", "Query"};
    while (labels.size() <= result.settings.queryPaths.size())
        labels << QString("Query %1").arg(labels.size());
    digest.traits = machineTraits(run) + inputTraits(run, labels << "Genes") +
                    align::deviceTraits(result.settings, result.summary);
    for (const auto& [label, count] : {std::pair{"SNPs", result.calls.sites.snps},
                                       {"Small indels", result.calls.sites.indels},
                                       {"Events", result.calls.sites.events},
                                       {"Callable bases", result.calls.callableBases}})
        digest.traits << Trait{Trait::result, label, formatCount(count), static_cast<double>(count)};
    return digest;
}

} // namespace warpbench::variants
