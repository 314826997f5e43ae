#include "core/kernel/describe.h"
#include "core/report/change.h"

#include <cmath>
#include <ranges>

namespace warpbench::kernel {
namespace {

using Tone = Verdict::Tone;
using Style = Chart::Series::Style;

/// By the place of each value that a correct variant has.
QMap<int, double> bestTimesOf(const Tuning& tuning, qsizetype parameter)
{
    QMap<int, double> best;
    for (const Trial& trial : tuning.trials) {
        const int value = trial.values.value(parameter);
        if (const std::optional<double> time = trial.timeMs())
            best[value] = std::min(best.value(value, *time), *time);
    }
    return best;
}

/// The places of those values, with numbers in their own order.
QList<int> valuesInOrder(const Tuning& tuning, qsizetype parameter)
{
    QList<int> places = bestTimesOf(tuning, parameter).keys();
    std::ranges::stable_sort(
        places, {}, [&](int place) { return tuning.parameters[parameter].values.value(place).toDouble(); });
    return places;
}

Verdict verdictOn(const Tuning& tuning)
{
    const QList<Trial> winners = tuning.winners();
    if (tuning.isDisputed())
        return {Tone::Bad, "No winner",
                "Most variants give other results than the first, so there is no telling which are right. "
                "Name a reference kernel, or widen the tolerance."};
    if (winners.isEmpty())
        return {Tone::Bad, "No winner",
                "No variant was built, ran and gave the right results. " + tuning.trials.value(0).message};
    const Trial& best = winners.front();
    QStringList sentences{tuning.textOf(best) + '.'};
    if (winners.size() > 1)
        sentences << formatCount(winners.size() - 1, "other variant is", "other variants are") +
                         " as fast, within the noise.";
    if (!tuning.isComplete)
        sentences << "The search was interrupted, so this is only the best so far. Run the same command "
                     "again to resume it.";
    if (!tuning.optimumMs)
        sentences << (tuning.checkedAgainst.isEmpty()
                          ? "No results were checked."
                          : "Results were checked against " + tuning.checkedAgainst + '.');
    const bool isSure = tuning.isComplete && (tuning.optimumMs || !tuning.checkedAgainst.isEmpty());
    return {isSure ? Tone::Good : Tone::Open,
            (winners.size() > 1 ? "A tie at " : "Best: ") + formatMilliseconds(best.timeMs().value_or(0)),
            sentences.join(' ')};
}

Chart progressOf(const Tuning& tuning)
{
    Chart chart;
    chart.title = "The search";
    chart.unit = "ms";
    chart.x.label = "Variants tried";
    chart.y = {chart.unit, Chart::Axis::Scale::Logarithmic};
    chart.series = {{"Each variant", Style::Dots, {}}, {"Best so far", Style::Trace, {}}};
    double best = INFINITY;
    for (double count = 0; const Trial& trial : tuning.trials) {
        ++count;
        if (const std::optional<double> time = trial.timeMs()) {
            chart.series[0].points << Chart::Point{count, *time};
            chart.series[1].points << Chart::Point{count, best = std::min(best, *time)};
        }
    }
    return chart;
}

Topic rankingTopic(const Tuning& tuning, const QList<Trial>& ranking)
{
    constexpr qsizetype shownCount = 10;
    const qsizetype winners = tuning.winners().size();
    Topic topic{"Ranking",
                {},
                {},
                {"Ranking", {{"Variant"}, {"Time", true}, {"Against the best", true}}},
                {progressOf(tuning)}};
    for (const Trial& trial : ranking.mid(0, shownCount)) {
        const double timeMs = trial.timeMs().value_or(0);
        const QString ofWinner = winners > 1 ? "Tied" : "Best";
        topic.table.rows << Table::Row{
            {tuning.textOf(trial), formatMilliseconds(timeMs),
             topic.table.rows.size() < winners
                 ? ofWinner
                 : formatChange(timeMs / ranking.front().timeMs().value_or(1) - 1)}};
    }
    return topic;
}

Topic effectTopic(const Tuning& tuning, const QList<qsizetype>& parameters)
{
    Topic topic{"Parameters",
                "The best time that each value reached. The parameter that matters most comes first."};
    topic.table = {topic.title,
                   {{"Parameter"}, {"Best value", true}, {"Worst value", true}, {"Which costs", true}}};
    for (const qsizetype place : parameters) {
        const auto& [name, values] = tuning.parameters[place];
        const QMap<int, double> best = bestTimesOf(tuning, place);
        Chart& chart = topic.charts.emplaceBack();
        chart.title = name;
        chart.y.label = chart.unit = "ms";
        chart.series = {{"Best time", Style::Measured, {}}};
        chart.isSideways = best.size() > 4;
        for (const int value : valuesInOrder(tuning, place)) {
            chart.series.front().points
                << Chart::Point{static_cast<double>(chart.categories.size()), best[value]};
            chart.categories << values.value(value);
        }
        const auto [fastest, slowest] = std::ranges::minmax(best);
        topic.table.rows << Table::Row{{name, values.value(best.key(fastest)),
                                        values.value(best.key(slowest)),
                                        formatChange(slowest / fastest - 1)}};
    }
    return topic;
}

Topic failureTopic(const Tuning& tuning)
{
    Topic topic{"Left out",
                "Variants that are too large for the GPU are to be expected. The others point to a mistake."};
    topic.table = {topic.title, {{"Why"}, {"Variants", true}, {"The first"}}};
    for (const auto& [state, label] : {std::pair{Trial::wrong, "Wrong results"},
                                       {Trial::faulted, "Failed as it ran"},
                                       {Trial::hung, "Did not end"},
                                       {Trial::notBuilt, "Did not compile"},
                                       {Trial::tooLarge, "Too large for the GPU"}}) {
        const auto first = std::ranges::find(tuning.trials, QString(state), &Trial::state);
        if (first == tuning.trials.end())
            continue;
        topic.table.rows << Table::Row{
            {label, formatCount(std::ranges::count(tuning.trials, first->state, &Trial::state)),
             tuning.textOf(*first)}};
        if (!first->message.isEmpty())
            topic.notices << Notice{first->state != Trial::tooLarge, label + (": " + first->message)};
    }
    return topic;
}

} // namespace

QList<qsizetype> parametersByEffect(const Tuning& tuning)
{
    QMultiMap<double, qsizetype> effects;
    for (qsizetype place = tuning.parameters.size(); place-- > 0;) {
        if (const QMap<int, double> best = bestTimesOf(tuning, place); best.size() > 1)
            effects.insert(std::ranges::min(best) / std::ranges::max(best), place);
    }
    return effects.values();
}

Diagram heatMapOf(const Tuning& tuning, qsizetype across, qsizetype down)
{
    constexpr qsizetype mostValues = 32;
    constexpr qsizetype mostWithTimes = 10;
    const QList<Trial> ranking = tuning.ranking();
    QHash<std::pair<int, int>, double> best;
    for (const Trial& trial : ranking | std::views::reverse)
        best[{trial.values.value(across), trial.values.value(down)}] = trial.timeMs().value_or(0);
    const QList<int> columns = valuesInOrder(tuning, across).mid(0, mostValues);
    const QList<int> rows = valuesInOrder(tuning, down).mid(0, mostValues);
    const Tuning::Parameter& top = tuning.parameters[across];
    const Tuning::Parameter& side = tuning.parameters[down];
    const double fastestMs = ranking.value(0).timeMs().value_or(1);

    Diagram diagram{side.name + " by " + top.name,
                    QSizeF(static_cast<double>(columns.size() + 1), static_cast<double>(rows.size() + 2))};
    diagram.table.columns = {{side.name + " \\ " + top.name}};
    const auto label = [&](const QRectF& place, const QString& text) {
        diagram.boxes << Diagram::Box{place, text, Tone::Neutral, std::nullopt};
    };
    label({0, 0, diagram.size.width(), 1}, side.name + " down, and " + top.name + " across");
    for (const int column : columns) {
        label({static_cast<double>(diagram.table.columns.size()), 1, 1, 1}, top.values.value(column));
        diagram.table.columns << Table::Column{top.values.value(column), true};
    }
    for (const int row : rows) {
        const auto y = static_cast<double>(diagram.table.rows.size() + 2);
        QStringList& cells = diagram.table.rows.emplaceBack(Table::Row{{side.values.value(row)}}).cells;
        label({0, y, 1, 1}, cells.front());
        for (const int column : columns) {
            const double timeMs = best.value({column, row});
            const QRectF place(static_cast<double>(cells.size()) + 0.02, y + 0.05, 0.96, 0.9);
            cells << (timeMs > 0 ? formatNumber(timeMs) : "–");
            const QString text =
                columns.size() > mostWithTimes ? QString::number(timeMs, 'g', 2) : cells.back();
            if (timeMs > 0)
                diagram.boxes << Diagram::Box{place, text, Tone::Neutral, std::pow(fastestMs / timeMs, 3)};
        }
    }
    return diagram;
}

void describeTuning(Description& description, const Tuning& tuning)
{
    const QList<Trial> ranking = tuning.isDisputed() ? QList<Trial>() : tuning.ranking();
    description.verdict = verdictOn(tuning);
    description.figures << Figure{"Tried", formatCount(tuning.trials.size()),
                                  "of " + formatCount(tuning.spaceSize, "variant", "variants")};
    if (!ranking.isEmpty()) {
        const double bestMs = ranking.front().timeMs().value_or(1);
        description.figures << Figure{"Best", formatMilliseconds(bestMs),
                                      tuning.optimumMs ? formatPercent(*tuning.optimumMs / bestMs) +
                                                             " of the optimum's speed"
                                                       : "with a cold cache"}
                            << Figure{"Typical",
                                      formatMilliseconds(ranking[ranking.size() / 2].timeMs().value_or(0)),
                                      "of those tried"};
        description.topics << rankingTopic(tuning, ranking);
    }
    const QList<qsizetype> parameters = ranking.isEmpty() ? QList<qsizetype>() : parametersByEffect(tuning);
    if (!parameters.isEmpty())
        description.topics << effectTopic(tuning, parameters);
    if (parameters.size() > 1)
        description.topics << Topic{
            "Heat map", "The best time in ms for each pair of values. The stronger the colour, the faster.",
            {},         {},
            {},         heatMapOf(tuning, parameters[0], parameters[1])};
    if (const Topic failures = failureTopic(tuning); !failures.table.rows.isEmpty())
        description.topics << failures;
}

} // namespace warpbench::kernel
