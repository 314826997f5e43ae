#include "core/report/comparison.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <QFileInfo>
#include <QSet>

namespace warpbench {
namespace {

using Outcome = Change::Outcome;
using Tone = Verdict::Tone;

/// One item as the runs of each side have it.
template <typename Item>
struct Versions {
    QList<Item> before;
    QList<Item> after;

    const Item& any() const { return (after.isEmpty() ? before : after).front(); }
};

/// Pairs items up by group and key. They come in the later runs' order, with what is gone at the end of its
/// group.
template <typename Item>
QList<Versions<Item>> paired(const Comparison& comparison, QList<Item> Digest::* items, QString Item::* key)
{
    QList<Versions<Item>> pairs;
    QHash<std::pair<QString, QString>, qsizetype> places;
    QStringList groups;
    for (const auto& [runs, side] : {std::pair{&comparison.after, &Versions<Item>::after},
                                     {&comparison.before, &Versions<Item>::before}}) {
        for (const DigestedRun& run : *runs) {
            for (const Item& item : run.digest.*items) {
                const qsizetype place = places.value({item.group, item.*key}, pairs.size());
                places.insert({item.group, item.*key}, place);
                (place == pairs.size() ? pairs.emplaceBack() : pairs[place]).*side << item;
                if (!groups.contains(item.group))
                    groups << item.group;
            }
        }
    }
    std::ranges::stable_sort(pairs, {},
                             [&](const Versions<Item>& pair) { return groups.indexOf(pair.any().group); });
    return pairs;
}

QString textOf(const QList<Trait>& traits)
{
    QStringList texts;
    for (const Trait& trait : traits)
        texts << trait.text;
    texts.removeDuplicates();
    texts.sort();
    return texts.join(" or ");
}

QSet<QString> identitiesOf(const QList<Trait>& traits)
{
    QSet<QString> identities;
    for (const Trait& trait : traits)
        identities << (trait.identity.isEmpty() ? trait.text : trait.identity);
    return identities;
}

Verdict verdictOf(const DigestedRun& run)
{
    return run.digest.description.verdict.value_or(Verdict());
}

bool hasFailed(const DigestedRun& run)
{
    return verdictOf(run).tone == Tone::Bad;
}

QList<Remark> problemsOf(const DigestedRun& run)
{
    QList<Remark> problems = run.digest.remarks;
    problems.removeIf([](const Remark& remark) { return !remark.isProblem(); });
    return problems;
}

bool isAmong(const Remark& remark, const QList<Remark>& others)
{
    return std::ranges::find(others, remark.id, &Remark::id) != others.end();
}

void requireComparable(const QList<DigestedRun>& before, const QList<DigestedRun>& after)
{
    if (before.isEmpty() || after.isEmpty())
        throw UsageError("A comparison needs a run on each side.");
    const Run& first = before.front().run;
    for (const DigestedRun& other : before + after) {
        if (other.run.request.kind != first.request.kind)
            throw InputError(
                QString("Run %1 is of the kind '%2' and run %3 of the kind '%4', so they cannot be compared.")
                    .arg(QString::number(first.id), first.request.kind, QString::number(other.run.id),
                         other.run.request.kind));
    }
    for (const DigestedRun& one : before) {
        for (const DigestedRun& other : after) {
            if (one.run.id == other.run.id && QFileInfo(one.projectPath) == QFileInfo(other.projectPath))
                throw UsageError(QString("Run %1 is on both sides of the comparison.").arg(one.run.id));
        }
    }
}

QString inWords(const QList<Change>& changes, const QString& outcome)
{
    if (changes.isEmpty())
        return {};
    const QString largest =
        QString("%1 (%2)").arg(changes.front().measure().label, formatChange(changes.front().estimate.share));
    return changes.size() == 1 ? QString("One figure is %1: %2. ").arg(outcome, largest)
                               : QString("%1 figures are %2, most of all %3. ")
                                     .arg(QString::number(changes.size()), outcome, largest);
}

QString inWords(const QList<Remark>& remarks, const QString& state)
{
    if (remarks.isEmpty())
        return {};
    return QString("%1: %2%3. ")
        .arg(state, remarks.front().gist.headline,
             remarks.size() > 1 ? QString(", and %1 more").arg(remarks.size() - 1) : QString());
}

/// The first few are named, because they are the likeliest causes of any change.
QString inWords(const QList<Comparison::Difference>& differences)
{
    constexpr qsizetype maxNamed = 3;
    constexpr qsizetype maxLetters = 60;
    QStringList parts;
    for (const auto& [group, label, before, after] : differences.mid(0, maxNamed)) {
        const bool isShort =
            !before.isEmpty() && !after.isEmpty() && before.size() + after.size() <= maxLetters;
        parts << (isShort ? QString("%1 (%2 → %3)").arg(label, before, after) : label);
    }
    if (differences.size() > maxNamed)
        parts << QString("and %1 more").arg(differences.size() - maxNamed);
    return parts.isEmpty() ? "The runs record no difference in machine or settings."
                           : "What differed: " + parts.join(", ") + '.';
}

/// Finding no change says little about a figure that could hide a large one.
QString doubtAbout(const QList<Change>& unmoved)
{
    const auto count = std::ranges::count_if(
        unmoved, [](const Change& change) { return change.estimate.high - change.estimate.low > 0.2; });
    if (count == 0)
        return {};
    return QString("A change of 10% could go unnoticed in %1. More runs would show it. ")
        .arg(unmoved.size() == 1 ? "that noise"
                                 : QString("%1 of the %2 figures").arg(count).arg(unmoved.size()));
}

/// What sums the others up comes first.
QString wholeInWords(const QList<Change>& changes)
{
    for (const Change& change : changes) {
        if (change.measure().isWhole && change.before && change.after &&
            change.outcome != Outcome::WithinNoise)
            return QString("%1: %2 → %3. ")
                .arg(change.measure().label, change.before->textOf(change.before->value),
                     change.after->textOf(change.after->value));
    }
    return {};
}

Verdict judged(bool isBetter, bool isWorse, const QStringList& headlines)
{
    if (isBetter && isWorse)
        return {Tone::Open, "Mixed", {}};
    if (isBetter || isWorse)
        return {isBetter ? Tone::Good : Tone::Bad, headlines[isBetter ? 0 : 1], {}};
    return {Tone::Neutral, headlines[2], {}};
}

bool decides(const Change& change)
{
    return change.measure().role == Measure::Role::Decides;
}

double growthOf(const Change& change)
{
    return change.after.value_or(Measure()).value - change.before.value_or(Measure()).value;
}

/// The few parts that moved most, the same way as their whole. Sums of events lie within the other parts, so
/// they are listed apart.
QString causesOf(const Change& whole, QList<Change> changes)
{
    const auto shareOf = [&](const Change& part) { return growthOf(part) / growthOf(whole); };
    changes.removeIf([&](const Change& part) {
        return part.measure().role != Measure::Role::Explains || shareOf(part) < 0.15;
    });
    std::ranges::stable_sort(changes, std::greater(), shareOf);
    QStringList parts;
    QStringList events;
    for (const Change& part : changes)
        (part.measure().count ? events : parts)
            << QString("%1 (%2%3)")
                   .arg(part.measure().label, growthOf(part) > 0 ? "+" : "−",
                        part.measure().textOf(std::abs(growthOf(part))));
    const auto listed = [](const QString& heading, const QStringList& causes) {
        return causes.isEmpty() ? QString() : heading + ": " + causes.mid(0, 3).join("; ") + ". ";
    };
    return listed("Mostly in", parts) +
           listed(parts.isEmpty() ? "Mostly in" : "Within the GPU's work", events);
}

Verdict verdictBy(const Change& whole, const QList<Change>& changes)
{
    const auto textOf = [](const std::optional<Measure>& side) {
        return side ? side->textOf(side->value) : QString();
    };
    Verdict said = judged(whole.outcome == Outcome::Faster, whole.outcome == Outcome::Slower,
                          {"Faster", "Slower", "No change"});
    if (said.tone == Tone::Neutral && std::abs(whole.estimate.share) > 0.03)
        said = {Tone::Open, "Cannot tell", {}};
    said.reason = QString("%1: %2 → %3 (%4)")
                      .arg(whole.measure().label, textOf(whole.before), textOf(whole.after),
                           formatChange(whole.estimate.share));
    const QString doubt =
        said.tone == Tone::Open ? "More steps or runs would settle it. " : doubtAbout({whole});
    said.reason += whole.outcome == Outcome::WithinNoise ? ", which is within its noise. " + doubt
                                                         : ". " + causesOf(whole, changes);
    return said;
}

Verdict verdictOnSpeed(const Comparison& comparison)
{
    if (const auto whole = std::ranges::find_if(comparison.changes, decides);
        whole != comparison.changes.end())
        return verdictBy(*whole, comparison.changes);
    const QList<Change> slower = comparison.decisive(Outcome::Slower);
    const QList<Change> faster = comparison.decisive(Outcome::Faster);
    const auto hasWhole = [](const QList<Change>& some) {
        return std::ranges::any_of(some, [](const Change& change) { return change.measure().isWhole; });
    };
    Verdict said = judged(!faster.isEmpty(), !slower.isEmpty(), {"Faster", "Slower", "No change"});
    if (said.tone == Tone::Open)
        said = judged(hasWhole(faster), hasWhole(slower), {"Faster overall", "Slower overall", "Mixed"});
    said.reason = said.tone == Tone::Good ? inWords(faster, "faster") + inWords(slower, "slower")
                                          : inWords(slower, "slower") + inWords(faster, "faster");
    if (said.reason.isEmpty())
        said.reason = "No figure moved by more than its noise. " +
                      doubtAbout(comparison.decisive(Outcome::WithinNoise));
    else
        said.reason.prepend(faster.size() + slower.size() > 1 ? wholeInWords(comparison.changes) : "");
    return said;
}

void addContrast(Comparison& comparison)
{
    const auto contrastOf = comparison.after.back().digest.contrast;
    const std::optional<Contrast> contrast =
        contrastOf ? contrastOf(comparison.before.back(), comparison.after.back()) : std::nullopt;
    if (!contrast)
        return;
    comparison.verdictOnResults = contrast->verdict;
    for (const Trait& trait : contrast->gained)
        comparison.differences << Comparison::Difference{trait.group, trait.label, {}, trait.text};
    for (const Trait& trait : contrast->lost)
        comparison.differences << Comparison::Difference{trait.group, trait.label, trait.text, {}};
}

} // namespace

Comparison::Comparison(QList<DigestedRun> earlier, QList<DigestedRun> later)
    : before(std::move(earlier)), after(std::move(later))
{
    requireComparable(before, after);
    if (const auto pairUp = after.back().digest.pairUp)
        obstacle = pairUp(*this);
    for (const Versions<Measure>& measure : paired(*this, &Digest::measures, &Measure::name))
        changes << Change::between(measure.before, measure.after);
    for (const Versions<Trait>& trait : paired(*this, &Digest::traits, &Trait::label)) {
        const QSet<QString> was = identitiesOf(trait.before);
        const QSet<QString> is = identitiesOf(trait.after);
        const bool isUneven = (was.size() > 1 || is.size() > 1) && trait.any().group != Trait::result;
        if (isUneven)
            unevenTraits << trait.any().label;
        // Older runs recorded less of their machine, which is no difference in it.
        const bool isUnknown = (was.isEmpty() || is.isEmpty()) && trait.any().group == Trait::machine &&
                               trait.any().label != "GPU";
        if ((was != is && !isUnknown) || isUneven)
            differences << Difference{trait.any().group, trait.any().label, textOf(trait.before),
                                      textOf(trait.after)};
    }
    addContrast(*this);
    const QList<Remark> oldProblems = problemsOf(before.back());
    for (const Remark& problem : problemsOf(after.back()))
        (isAmong(problem, oldProblems) ? remaining : arisen) << problem;
    for (const Remark& problem : oldProblems) {
        if (!isAmong(problem, remaining) && !hasNewlyFailed())
            fixed << problem;
    }
}

QList<Change> Comparison::decisive(Outcome outcome) const
{
    QList<Change> found = changes;
    if (std::ranges::any_of(changes, decides))
        found.removeIf(std::not_fn(decides));
    found.removeIf([&](const Change& change) { return change.outcome != outcome || change.isMinor(); });
    std::ranges::stable_sort(found, std::greater(),
                             [](const Change& change) { return std::abs(change.estimate.share); });
    return found;
}

bool Comparison::hasTimings() const
{
    return std::ranges::any_of(changes, [](const Change& change) { return change.before && change.after; });
}

bool Comparison::hasNewlyFailed() const
{
    return !changes.isEmpty() && std::ranges::any_of(after, hasFailed) &&
           std::ranges::none_of(before, hasFailed);
}

bool Comparison::hasPartialRun() const
{
    return std::ranges::any_of(before + after, [](const DigestedRun& one) { return one.digest.isPartial; });
}

QString Comparison::direction() const
{
    if (hasNewlyFailed() || hasPartialRun() || !obstacle.isEmpty() || !hasTimings())
        return "unknown";
    return std::array{"faster", "unknown", "slower", "same"}.at(
        static_cast<std::size_t>(verdictOnSpeed(*this).tone));
}

Verdict Comparison::verdict() const
{
    if (verdictOnResults)
        return *verdictOnResults;
    const Verdict was = verdictOf(before.back());
    Verdict said = verdictOf(after.back());
    if (hasNewlyFailed()) {
        const Verdict failure = verdictOf(*std::ranges::find_if(after, hasFailed));
        said = {Tone::Bad, "A later run failed",
                failure.headline + ". It may have left work undone, so its times say little. "};
    } else if (hasPartialRun()) {
        said = {Tone::Open, "Cannot tell",
                "A run is incomplete, so a smaller total may only mean that less was recorded. "};
    } else if (!obstacle.isEmpty()) {
        said = {Tone::Open, "Cannot tell", obstacle + ' '};
    } else if (hasTimings()) {
        said = verdictOnSpeed(*this);
    } else if (!changes.isEmpty()) {
        said = {Tone::Open, "Nothing to compare", "The runs have no figure in common. "};
    } else if (!fixed.isEmpty() && !provesFixes()) {
        said = {Tone::Open, "Other findings",
                "A log shows only what it mentions, so it cannot show that a problem is fixed. "};
    } else if (!fixed.isEmpty() || !arisen.isEmpty() || !remaining.isEmpty()) {
        said = judged(!fixed.isEmpty(), !arisen.isEmpty(),
                      {remaining.isEmpty() ? "Fixed" : "Partly fixed", "New problems", "The same problems"});
    } else if (said.tone != Tone::Neutral) {
        said.reason =
            was.headline == said.headline ? "As before. " : QString("Before, it was: %1. ").arg(was.headline);
    } else {
        said = {Tone::Neutral,
                differences.isEmpty() ? "No difference"
                                      : formatCount(differences.size(), "difference", "differences"),
                {}};
    }
    said.reason += inWords(fixed, "No longer found") + inWords(arisen, "Newly found") + inWords(differences);
    return said;
}

} // namespace warpbench
