#include "core/base/units.h"
#include "core/kernel/counters/bound.h"
#include "core/kernel/describe.h"

namespace warpbench::kernel {
namespace {

Table::Row shareRow(const QString& label, double share, const QString& advice)
{
    return {{label, formatPercent(share), advice}, std::clamp(share, 0.0, 1.0)};
}

Table unitTable(const Counters& counters)
{
    Table table{"Units", {{"Unit"}, {"Of its peak", true, true}, {"If it is the bound"}}};
    for (const Metric& unit : ranked(unitMetrics(), counters))
        table.rows << shareRow(unit.label, counters[unit.name] / 100, unit.advice);
    return table;
}

Table whatResourcesTell(const Lab& lab)
{
    return toTable({"Known without counters",
                    {{"Launch", lab.release.launch},
                     {"Occupancy", lab.resources().occupancy.text()},
                     {"Local memory", formatByteSum(lab.resources().localBytes)}}});
}

Topic stallTopic(const Counters& counters)
{
    constexpr double leastShare = 0.03;
    const double cycles = counters[metric::cyclesPerInstruction];
    Topic topic{"Stalls", QString("A warp takes %1 cycles for each instruction. Stalls slow the kernel only "
                                  "if no unit is near its peak.")
                              .arg(formatNumber(cycles))};
    topic.table = {topic.title, {{"Warps wait for"}, {"Of their time", true, true}, {"What to try"}}};
    for (const Metric& stall : ranked(stallMetrics(), counters)) {
        if (cycles > 0 && counters[stall.name] > leastShare * cycles)
            topic.table.rows << shareRow(capitalised(stall.label),
                                         std::min(1.0, counters[stall.name] / cycles), stall.advice);
    }
    return topic;
}

struct Reading {
    QString label;
    double value;
    QString text;
    QString advice;
};

QList<Reading> readingsOf(const Counters& counters)
{
    const Symptoms symptoms(counters);
    const auto share = [](const char* label, double value, const char* advice) {
        return Reading{label, value, formatPercent(value), advice};
    };
    const auto bytes = [](const char* label, double value, const char* advice) {
        return Reading{label, value, formatByteSum(value), advice};
    };
    return {
        share("Achieved occupancy", counters[metric::occupancy] / 100,
              "If low: fewer registers, less shared memory, or more blocks."),
        share("L1 hits", counters[metric::l1Hits] / 100, "If data is reused: have a block work on one tile."),
        share("L2 hits", counters[metric::l2Hits] / 100,
              "If data is reused: have neighbouring blocks share it."),
        share("Wasted in sectors", symptoms.wastedShare,
              "If high: have neighbouring threads touch neighbouring elements."),
        share("Bank conflicts", symptoms.conflictShare, "If high: pad the rows of shared arrays."),
        share("Idle threads in a warp", symptoms.idleShare,
              "If high: have a warp's threads take the same branches."),
        bytes("Moved in GPU memory", counters[metric::memoryBytes],
              "If more than the data: reuse what is in the caches."),
        bytes("Moved in local memory", 32 * symptoms.localSectors,
              "If any: allow more registers, and index arrays with constants."),
        {"Instructions", counters[metric::instructions], formatShortCount(counters[metric::instructions]),
         "If many: unroll, and load 16 bytes at a time."}};
}

} // namespace

void describeCounters(Description& description, const Lab& lab)
{
    const Counters& counters = lab.release.counters;
    const Bound bound = Bound::of(lab);
    Topic topic{"Bound", bound.sentence};
    for (const Bound::Flaw& flaw : bound.flaws)
        topic.notices << Notice{true, flaw.title + (topic.notices.isEmpty() ? "" : ": " + flaw.evidence) +
                                          ". " + flaw.advice};
    topic.table = counters.values.isEmpty() ? whatResourcesTell(lab) : unitTable(counters);
    description.topics << topic;
    if (counters.values.isEmpty()) {
        description.notices << Notice{true, "No counters were read. " + counters.obstacle};
        return;
    }
    Topic readings{"Counters"};
    readings.table = {readings.title, {{"Counter"}, {"Value", true}, {"What to try"}}};
    for (const Reading& reading : readingsOf(counters))
        readings.table.rows << Table::Row{{reading.label, reading.text, reading.advice}};
    description.topics << readings << stallTopic(counters);
}

QList<Trait> counterTraits(const Lab& lab)
{
    const Counters& counters = lab.release.counters;
    if (counters.values.isEmpty())
        return {};
    const Bound bound = Bound::of(lab);
    const Metric busiest = ranked(unitMetrics(), counters).value(0);
    QList<Trait> traits{
        {"Counters", "Bound by", bound.unit == busiest.key ? busiest.label : "Latency"},
        {"Counters", "Main flaw", bound.flaws.isEmpty() ? "None" : bound.flaws.front().title}};
    for (const Reading& reading : readingsOf(counters))
        traits << Trait{"Counters", reading.label, reading.text, reading.value};
    const double cycles = counters[metric::cyclesPerInstruction];
    for (const auto& [group, metrics, whole] :
         {std::tuple{"Units", unitMetrics(), 100.0}, {"Warps wait for", stallMetrics(), cycles}}) {
        for (const Metric& metric : whole > 0 ? metrics : QList<Metric>()) {
            const double share = counters[metric.name] / whole;
            traits << Trait{group, capitalised(metric.label), QString("%1%").arg(qRound(100 * share)), share};
        }
    }
    return traits;
}

} // namespace warpbench::kernel
