#include "core/base/units.h"
#include "core/report/comparison.h"

namespace warpbench {
namespace {

using Outcome = Change::Outcome;
using Tone = Verdict::Tone;

constexpr const char* dash = "–";
constexpr qsizetype maxRows = 20;

/// As in "run 3" or "runs 3, 4, 5".
QString numbersOf(const QList<DigestedRun>& side)
{
    QStringList ids;
    for (const DigestedRun& one : side)
        ids << QString::number(one.run.id);
    return (ids.size() == 1 ? "run " : "runs ") + ids.join(", ");
}

QString cellFor(const std::optional<Measure>& measure)
{
    if (!measure)
        return dash;
    QString text = measure->textOf(measure->value);
    if (!measure->count)
        return text;
    const double count = *measure->count; // A mean may be a fraction.
    return QString("%1 (%2×)").arg(text, count < 10 ? QString::number(count, 'g', 2) : formatCount(count));
}

Table::Row rowFor(const Change& change)
{
    const auto& [share, low, high] = change.estimate;
    const bool isPaired = change.before && change.after;
    const bool isJudged = change.outcome == Outcome::Slower || change.outcome == Outcome::Faster;
    Table::Row row{{change.measure().label, cellFor(change.before), cellFor(change.after),
                    isPaired ? formatChange(share) : dash,
                    isPaired ? formatChange(low) + " to " + formatChange(high) : dash,
                    change.outcomeText() + (isJudged && change.isMinor() ? ", minor" : "")}};
    if (isJudged && !change.isMinor())
        row.tone = change.outcome == Outcome::Faster ? Tone::Good : Tone::Bad;
    return row;
}

QList<Chart> chartsUnder(const QString& title, const DigestedRun& run)
{
    const QList<Topic>& topics = run.digest.description.topics;
    const auto topic = std::ranges::find(topics, title, &Topic::title);
    return topic == topics.end() ? QList<Chart>() : topic->charts;
}

QList<Chart> overlaysUnder(const QString& title, const Comparison& comparison)
{
    return overlaid(chartsUnder(title, comparison.before.back()),
                    chartsUnder(title, comparison.after.back()));
}

/// Sums of events are many, and what matters of them is the time gained or lost.
Topic topicFor(QList<Change> changes, const Comparison& comparison)
{
    const Measure first = changes.front().measure();
    Topic topic{first.group,
                {},
                {},
                {first.group,
                 {{"Figure"},
                  {"Before", true},
                  {"After", true},
                  {"Change", true},
                  {QString(Change::confidenceFor(first)) + " interval", true},
                  {"Verdict", true}},
                 {}},
                overlaysUnder(first.group, comparison)};
    if (first.count) {
        std::ranges::stable_sort(changes, std::greater(), [](const Change& change) {
            return std::pair(
                !change.isMinor() && change.outcome != Outcome::WithinNoise,
                std::abs(change.after.value_or(Measure()).value - change.before.value_or(Measure()).value));
        });
        topic.explanation =
            "The total time and the count, with the largest changes first." +
            (changes.size() > maxRows ? QString(" CSV and JSON have all %1.").arg(formatCount(changes.size()))
                                      : QString());
        changes = changes.mid(0, maxRows);
    }
    for (const Change& change : changes)
        topic.table.rows << rowFor(change);
    if (topic.charts.isEmpty() && first.unit == Measure::seconds)
        topic.charts << barsOf(changes);
    return topic;
}

QList<Topic> measuredTopics(const Comparison& comparison)
{
    QList<Topic> topics;
    const QList<Change>& changes = comparison.changes;
    for (auto begin = changes.begin(); begin != changes.end();) {
        const auto end = std::find_if(begin, changes.end(), [&](const Change& change) {
            return change.measure().group != begin->measure().group;
        });
        topics << topicFor({begin, end}, comparison);
        begin = end;
    }
    return topics;
}

/// The plots that belong to no measure.
QList<Topic> plottedTopics(const Comparison& comparison, const QList<Topic>& measured)
{
    const Description& before = comparison.before.back().digest.description;
    const Description& after = comparison.after.back().digest.description;
    QList<Topic> topics{
        {"Distribution", {}, {}, {}, overlaid({chartOf(before.histogram)}, QList{chartOf(after.histogram)})}};
    for (const Topic& topic : after.topics) {
        if (std::ranges::find(measured, topic.title, &Topic::title) == measured.end())
            topics << Topic{topic.title, {}, {}, {}, overlaysUnder(topic.title, comparison)};
    }
    topics.removeIf([](const Topic& topic) { return topic.charts.isEmpty(); });
    return topics;
}

const char* fixedWord(const Comparison& comparison)
{
    return comparison.provesFixes() ? "Fixed" : "Not seen again";
}

/// The first group of events, such as kernels, tells best what program a run is of.
QList<Notice> warningOfStrangers(const Comparison& comparison)
{
    QList<Change> events = comparison.changes;
    events.removeIf([](const Change& change) { return !change.measure().count; });
    if (events.isEmpty())
        return {};
    const QString group = events.front().measure().group;
    events.removeIf([&](const Change& change) { return change.measure().group != group; });
    if (std::ranges::any_of(events, [](const Change& change) { return change.before && change.after; }))
        return {};
    return {{true, QString("The runs have no %1 in common, so they may be of different programs.")
                       .arg(group.toLower())}};
}

Topic remarkTopic(const Comparison& comparison)
{
    Table table{"Findings", {{"Finding"}, {"Now"}}};
    for (const auto& [remarks, state, tone] :
         {std::tuple{&comparison.arisen, "New", Tone::Bad},
          {&comparison.fixed, fixedWord(comparison), comparison.provesFixes() ? Tone::Good : Tone::Neutral},
          {&comparison.remaining, "Still there", Tone::Open}}) {
        for (const Remark& remark : *remarks)
            table.rows << Table::Row{{remark.gist.headline, state}, std::nullopt, tone};
    }
    return {table.title, {}, {}, table, {}};
}

Topic differenceTopic(const Comparison& comparison)
{
    Table table{"What differed", {{"Part"}, {"What"}, {"Before"}, {"After"}}};
    for (const auto& [group, label, before, after] : comparison.differences)
        table.rows << Table::Row{
            {group, label, before.isEmpty() ? dash : before, after.isEmpty() ? dash : after}};
    return {table.title, {}, {}, table, {}};
}

QList<Figure> figuresOf(const Comparison& comparison)
{
    QList<Figure> figures;
    const auto add = [&](const char* label, qsizetype count, const QString& detail) {
        figures << Figure{label, formatCount(count), detail};
    };
    const Change whole = comparison.changes.value(0);
    if (whole.measure().role == Measure::Role::Decides && whole.before && whole.after) {
        const QString label = whole.measure().label.toLower();
        figures << Figure{"Before", cellFor(whole.before), label}
                << Figure{"After", cellFor(whole.after), label}
                << Figure{"Change", formatChange(whole.estimate.share),
                          formatChange(whole.estimate.low) + " to " + formatChange(whole.estimate.high)};
    } else if (comparison.hasTimings()) {
        for (const auto& [label, outcome] :
             {std::pair{"Slower", Outcome::Slower}, {"Faster", Outcome::Faster}}) {
            const QList<Change> changes = comparison.decisive(outcome);
            add(label, changes.size(),
                changes.isEmpty() ? "beyond noise"
                                  : "as far as " + formatChange(changes.front().estimate.share));
        }
        add("Within noise", comparison.decisive(Outcome::WithinNoise).size(),
            QString("at %1 confidence").arg(Change::confidenceFor({})));
    } else if (!remarkTopic(comparison).table.rows.isEmpty()) {
        add(fixedWord(comparison), comparison.fixed.size(), "found only before");
        add("New", comparison.arisen.size(), "found only after");
        add("Still there", comparison.remaining.size(), "found in both");
    }
    if (!figures.isEmpty())
        add("Differences", comparison.differences.size(), "in machine and job");
    return figures;
}

Section sectionFor(const QString& title, const QList<DigestedRun>& side)
{
    Section section{title};
    for (const DigestedRun& one : side) {
        section.facts << Fact{QString("Run %1").arg(one.run.id),
                              one.run.name + ", " + formatMoment(one.run.started)};
        if (!one.run.note.isEmpty())
            section.facts << Fact{"Note", one.run.note};
    }
    return section;
}

QList<Notice> warningsOf(const QString& title, const QList<DigestedRun>& side)
{
    QStringList texts;
    for (const DigestedRun& one : side) {
        for (const Notice& notice : one.run.notices) {
            if (notice.isWarning && !texts.contains(notice.text))
                texts << notice.text;
        }
    }
    if (texts.isEmpty())
        return {};
    return {
        {true, QString("%1: %2%3")
                   .arg(title, texts.front(),
                        texts.size() > 1 ? QString(" (And %1 more.)").arg(texts.size() - 1) : QString())}};
}

} // namespace

Description describe(const Comparison& comparison)
{
    const Run& before = comparison.before.back().run;
    const Run& after = comparison.after.back().run;
    Description description;
    description.title =
        before.name == after.name ? after.name + ", before and after" : before.name + " → " + after.name;
    description.subtitle = QString("Before: %1, %2 · After: %3, %4")
                               .arg(numbersOf(comparison.before), formatMoment(before.started),
                                    numbersOf(comparison.after), formatMoment(after.started));
    description.verdict = comparison.verdict();
    description.notices = warningOfStrangers(comparison) + warningsOf("Before", comparison.before) +
                          warningsOf("After", comparison.after);
    if (!comparison.unevenTraits.isEmpty())
        description.notices.prepend({true, QString("The runs of one side are not repeats, since they differ "
                                                   "in: %1. That counts as noise, and can hide a change.")
                                               .arg(comparison.unevenTraits.join(", "))});
    description.figures = figuresOf(comparison);

    const QList<Topic> measured = measuredTopics(comparison);
    description.topics << remarkTopic(comparison) << differenceTopic(comparison) << measured
                       << plottedTopics(comparison, measured);
    description.topics.removeIf(
        [](const Topic& topic) { return topic.table.rows.isEmpty() && topic.charts.isEmpty(); });
    description.sections = {sectionFor("Before", comparison.before), sectionFor("After", comparison.after)};
    return description;
}

QString methodOf(const Comparison& comparison)
{
    if (!comparison.hasTimings())
        return "The two runs' findings, machines and settings are set side by side. Nothing in them is "
               "timed.";
    const auto percent = [](double share) { return QString::number(100 * share) + '%'; };
    const bool hasRepeats = comparison.before.size() + comparison.after.size() > 2;
    const Measure first = comparison.changes.front().measure();
    const QString decider = first.role == Measure::Role::Decides
                                ? QString("The verdict follows the first figure alone, at %1 confidence. The "
                                          "others only explain it. ")
                                      .arg(Change::confidenceFor(first))
                                : QString();
    return decider +
           QString(
               "A figure is faster or slower only if its %1 confidence interval excludes zero. Noise from "
               "one run "
               "to the next is taken to be %2 for work on the GPU, and %3 to %4 for work that depends on the "
               "host, on top of what a run's own samples show. %5 A minor figure is too small a part of its "
               "run to decide the verdict.")
               .arg(Change::confidenceFor({}), percent(noise::gpu), percent(noise::host),
                    percent(noise::hostMemory),
                    hasRepeats
                        ? "Where the repeats show a different noise, theirs is used. Each side's figure is "
                          "the geometric mean of its runs, and the plots are of its newest."
                        : "Several runs on each side would narrow the intervals.");
}

} // namespace warpbench
