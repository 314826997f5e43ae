#include "core/identity/describe.h"

#include "core/base/units.h"
#include "core/identity/groups.h"
#include "core/report/comparison.h"

#include <cmath>

namespace warpbench::identity {
namespace {

using Tone = Verdict::Tone;

constexpr const char* pairGroup = "Pairs";

QString percentText(double percent, int decimals)
{
    const double unit = std::pow(10, decimals);
    return QString::number(std::floor(percent * unit) / unit, 'f', decimals) + '%';
}

/// Strains differ in the later digits.
QString identityText(double percent)
{
    return percentText(percent, percent >= 99.9 && percent < 100 ? 4 : 2);
}

Table::Row rowOf(const QString& a, const QString& b, const Likeness& likeness)
{
    if (!likeness.identity)
        return {{a, b, "–", "–", "–", "Below the floor"}};
    return {{a, b, identityText(*likeness.identity),
             percentText(likeness.aAligned, 1) + ", " + percentText(likeness.bAligned, 1),
             formatCount(likeness.snps), likeness.hasSmallShare() ? "Small share" : ""},
            std::nullopt,
            likeness.hasSmallShare() ? Tone::Open : Tone::Neutral};
}

Table pairTable(const QString& title, const QString& other)
{
    return {title, {{"Genome"}, {other}, {"Identity", true}, {"Aligned", true}, {"SNPs", true}, {"Note"}}};
}

auto rankOf(const Likeness& likeness)
{
    return std::pair(likeness.isTelling(), likeness.identity);
}

Likeness likenessOf(const Result& result, const Pair& pair)
{
    return result.likeness(pair, pair.key().first);
}

std::size_t countRelatedPairs(const Result& result)
{
    return std::ranges::count_if(result.pairs,
                                 [&](const Pair& pair) { return likenessOf(result, pair).isTelling(); });
}

std::vector<Pair> closestOf(const Result& result, std::size_t count)
{
    const auto rank = [&](const Pair& pair) {
        return std::pair(rankOf(likenessOf(result, pair)), -pair.key().first * 0x10000 - pair.key().second);
    };
    std::vector<Pair> closest(std::min(count, result.pairs.size()));
    std::ranges::partial_sort_copy(result.pairs, closest, std::greater(), rank, rank);
    return closest;
}

Topic closestPairs(const Result& result, const QStringList& labels)
{
    constexpr std::size_t shownCount = 30;
    Topic topic{"Closest pairs",
                "Aligned is the percentage of each genome that aligns to the other.",
                {},
                pairTable("Closest pairs", "And")};
    for (const Pair& pair : closestOf(result, shownCount))
        topic.table.rows << rowOf(labels[pair.key().first], labels[pair.key().second],
                                  likenessOf(result, pair));
    return topic;
}

Topic bestMatches(const Result& result, const QStringList& labels, double threshold, qsizetype& matchedCount)
{
    std::vector<std::pair<int, Likeness>> best(result.queryCount());
    for (const Pair& pair : result.pairs) {
        const auto [query, other] = pair.key();
        if (const Likeness likeness = result.likeness(pair, query);
            query < std::ssize(best) && rankOf(likeness) > rankOf(best[query].second))
            best[query] = {other, likeness};
    }
    Topic topic{"Best matches", {}, {}, pairTable("Best matches", "Best match")};
    for (const auto& [other, likeness] : best) {
        topic.table.rows << rowOf(labels[topic.table.rows.size()], likeness.identity ? labels[other] : "None",
                                  likeness);
        matchedCount += isLink(likeness, threshold) ? 1 : 0;
    }
    return topic;
}

Topic groupTopic(const QList<Group>& groups, const QStringList& labels)
{
    Topic topic{"Groups",
                "Groups use single linkage, so two members may be less similar than the threshold."};
    topic.table = {
        topic.title,
        {{"Group", true}, {"Genomes", true}, {"Lowest identity", true}, {"Representative"}, {"Others"}}};
    for (const Group& group : groups) {
        QStringList others;
        for (const int member : group.members)
            others << QStringList(member == group.representative ? 0 : 1, labels[member]);
        topic.table.rows << Table::Row{{QString::number(topic.table.rows.size() + 1),
                                        formatCount(group.members.size()),
                                        group.lowestIdentity ? identityText(*group.lowestIdentity) : "–",
                                        labels[group.representative], elided(others.join(", "), 120)}};
    }
    return topic;
}

QString addGroups(Description& description, const Result& result, const QStringList& labels, double threshold)
{
    const QList<Group> groups = groupsOf(result, threshold);
    description.figures << Figure{"Groups", formatCount(groups.size()),
                                  QString("at %1% identity").arg(threshold)}
                        << Figure{"Related sets", formatCount(countRelatedSets(result)),
                                  "clusters at any identity"};
    description.topics << groupTopic(groups, labels);
    if (!result.pairs.empty())
        description.topics << closestPairs(result, labels);
    return formatCount(groups.size(), "group", "groups");
}

/// Speed is the news only if both runs did all the work, and came to the same groups.
std::optional<Contrast> contrast(const DigestedRun& before, const DigestedRun& after)
{
    const bool areSame = before.run.result["groups"] == after.run.result["groups"];
    if (areSame && !before.digest.isPartial && !after.digest.isPartial)
        return std::nullopt;
    const auto headlineOf = [](const DigestedRun& one) {
        return one.digest.description.verdict.value_or(Verdict()).headline;
    };
    return Contrast{
        {Tone::Neutral, headlineOf(after), QString("Before, it was: %1.").arg(headlineOf(before))}, {}, {}};
}

/// The related pairs, for a CSV report.
QList<Trait> pairTraits(const Result& result, const QStringList& labels)
{
    constexpr std::size_t mostPairs = 10'000;
    const std::size_t count = countRelatedPairs(result);
    QList<Trait> traits;
    for (const Pair& pair : closestOf(result, std::min(count, mostPairs))) {
        const Likeness likeness = likenessOf(result, pair);
        traits << Trait{pairGroup, labels[pair.key().first] + " and " + labels[pair.key().second],
                        sentenceOn(likeness), likeness.identityText().toDouble()};
    }
    if (count > mostPairs)
        traits << Trait{pairGroup, "Not listed",
                        formatCount(count - mostPairs, "more related pair", "more related pairs")};
    return traits;
}

/// Each added genome would be a difference with every other.
QString dropPairs(Comparison& comparison)
{
    for (QList<DigestedRun>* runs : {&comparison.before, &comparison.after}) {
        for (DigestedRun& one : *runs)
            one.digest.traits.removeIf([](const Trait& trait) { return trait.group == pairGroup; });
    }
    return {};
}

} // namespace

QString sentenceOn(const Likeness& likeness)
{
    if (!likeness.identity)
        return "below the floor: too different to compare";
    return QString("%1 identical over %2%3 and %4, with %5")
        .arg(identityText(*likeness.identity), likeness.hasSmallShare() ? "only " : "",
             percentText(likeness.aAligned, 1), percentText(likeness.bAligned, 1),
             formatCount(likeness.snps, "SNP", "SNPs"));
}

Description describe(const Run& run)
{
    const Result result = Result::of(run);
    const QStringList labels = result.labels();
    const double threshold = run.request.settings["threshold"].toDouble();
    const qint64 queries = result.queryCount();
    const qint64 pairCount =
        result.isAllAgainstAll() ? queries * (queries - 1) / 2 : queries * (result.count() - queries);
    Description description;
    description.title = run.name;
    description.subtitle = joinedParts(
        {run.result["device"].toString(), formatSeconds(run.seconds), formatMoment(run.started)}, " · ");
    description.notices = run.notices;
    description.notices.removeIf([](const Notice& notice) { return notice.text.contains(" is left out. "); });
    description.figures << Figure{"Genomes", formatCount(result.count()),
                                  result.leftOut.isEmpty() ? "all read"
                                                           : formatCount(result.leftOut.size()) + " left out"}
                        << Figure{"Related pairs", formatCount(countRelatedPairs(result)),
                                  "of " + formatCount(pairCount)};
    Verdict verdict{
        Tone::Good, {}, QString("At %1% identity or more, over at least half of a genome.").arg(threshold)};
    if (result.isAllAgainstAll()) {
        verdict.headline = addGroups(description, result, labels, threshold);
    } else {
        qsizetype matchedCount = 0;
        description.topics << bestMatches(result, labels, threshold, matchedCount);
        verdict.headline = QString("%1 of %2 matched").arg(formatCount(matchedCount), formatCount(queries));
    }
    if (!result.leftOut.isEmpty()) {
        Table table{"Left out", {{"File"}, {"Why"}}};
        for (const auto& [name, reason] : result.leftOut)
            table.rows << Table::Row{{name, reason}};
        description.topics << Topic{table.title, {}, {}, table};
        verdict = {Tone::Bad,
                   verdict.headline + ", and " + formatCount(result.leftOut.size(), "file", "files") +
                       " left out",
                   QString("%1: %2").arg(result.leftOut.front().name, result.leftOut.front().reason)};
    }
    description.verdict = verdict;
    Run quiet = run;
    quiet.notices.clear();
    description.sections << Section{
        "Run", QList<Fact>{{"Pairs aligned", formatCount(run.result["aligned_pairs"].toInteger())},
                           {"Pairs reused", formatCount(run.result["reused_pairs"].toInteger())}} +
                   environmentFacts(quiet)};
    return description;
}

Digest digest(const Run& run)
{
    const Result result = Result::of(run);
    Digest digest;
    digest.description = describe(run);
    digest.description.sections.clear();
    digest.method = "Each related pair is aligned. Identity is matches over columns, gaps included, in "
                    "one-to-one alignments. The tree is by average linkage.";
    digest.measures << Measure{"Time", "Whole job", "Whole job", Measure::seconds, run.seconds};
    digest.isPartial = run.result["reused_pairs"].toInteger() > 0;
    digest.contrast = contrast;
    digest.traits << machineTraits(run)
                  << Trait{Trait::settings, "Threshold",
                           QString::number(run.request.settings["threshold"].toDouble())};
    for (const Figure& figure : digest.description.figures)
        digest.traits << Trait{Trait::result, figure.label, figure.value};
    const QStringList labels = result.labels();
    for (const Group& group : result.isAllAgainstAll()
                                  ? groupsOf(result, run.request.settings["threshold"].toDouble())
                                  : QList<Group>()) {
        for (const int member : group.members)
            digest.traits << Trait{"Grouped with", labels[member], labels[group.representative]};
    }
    digest.traits << pairTraits(result, labels);
    digest.pairUp = dropPairs;
    return digest;
}

} // namespace warpbench::identity
