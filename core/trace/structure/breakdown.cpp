#include "core/trace/structure/breakdown_parts.h"

#include <cmath>

namespace warpbench::trace {
namespace {

using Division = std::array<SpanSet, Parts::keys.size()>;

StepTotal totalOf(const Structure& structure, const Rank& rank, const Step& step, const Division& division)
{
    const Trace& trace = structure.trace();
    const bool isMarked = step.range != noEvent;
    StepTotal total{isMarked ? toQString(trace.nameOf(trace.events[step.range]))
                             : QString("Step %1").arg(&step - rank.steps.data() + 1),
                    rank.number,
                    step.host,
                    (isMarked ? step.host : step.window).lengthNs(),
                    step.window.lengthNs(),
                    step.kernels};
    total.isRegular = step.isRegular;
    for (const EventIndex work : structure.launchedIn(rank, step.host)) {
        if (trace.actionOf(trace.events[work]).kind == Kind::Kernel)
            total.gpuNs += static_cast<double>(trace.events[work].durationNs);
    }
    for (std::size_t part = 0; part < division.size(); ++part)
        total.parts.ns.at(part) = static_cast<double>(division.at(part).lengthNsIn(step.window));
    return total;
}

/// Sums up the regular steps of all ranks.
class TypicalStepMaker {
public:
    explicit TypicalStepMaker(const Structure& structure) : m_structure(structure) {}

    void add(const Rank& rank, const Division& division)
    {
        SpanSet regularTime;
        std::uint64_t regularCount = 0;
        for (const Step& step : rank.steps) {
            if (step.isRegular) {
                const std::span<const EventIndex> work = m_structure.launchedIn(rank, step.host);
                m_work.insert(m_work.end(), work.begin(), work.end());
                m_windows.push_back({step.window, rank.number});
                regularTime.append(step.window);
                ++regularCount;
            }
            // Those in the middle that are not regular are the outliers.
            if (step.isRegular || (regularCount > 0 && &step != &rank.steps.back())) {
                m_step.withOutliersNs += static_cast<double>(step.window.lengthNs());
                ++m_countWithOutliers;
                m_step.worstOutlier = std::ranges::max(
                    m_step.worstOutlier, RankSpan{step.window, rank.number}, {}, &RankSpan::lengthNs);
            }
        }
        for (std::size_t part = 0; part < division.size(); ++part) {
            const SpanSet stretches = division.at(part).within(regularTime);
            m_step.parts.ns.at(part) += static_cast<double>(stretches.lengthNs());
            for (const Span span : stretches.spans())
                m_step.longest.at(part) = std::ranges::max(
                    m_step.longest.at(part), RankSpan{span, rank.number}, {}, &RankSpan::lengthNs);
        }
        if (regularCount > m_step.regularCount) {
            m_step.source =
                std::array{"", "profiler", "range", "period"}.at(static_cast<std::size_t>(rank.stepSource));
            m_step.count = rank.steps.size();
            m_step.regularCount = regularCount;
        }
    }

    TypicalStep finish() &&
    {
        if (m_windows.empty())
            return {};
        const auto count = static_cast<double>(m_windows.size());
        for (double& partNs : m_step.parts.ns)
            m_step.elapsedNs += partNs /= count;
        m_step.withOutliersNs /= m_countWithOutliers;
        const auto deviationOf = [this](const RankSpan& window) {
            return std::abs(static_cast<double>(window.lengthNs()) - m_step.elapsedNs);
        };
        double squares = 0;
        for (const RankSpan& window : m_windows)
            squares += std::pow(deviationOf(window), 2);
        m_step.deviationNs = std::sqrt(squares / std::max(1.0, count - 1));
        m_step.example = std::ranges::min(m_windows, {}, deviationOf);
        m_step.kernels = perStep(costsByKernel(m_structure.trace(), m_work));
        m_step.operators = perStep(costsByOperator(m_structure, m_work));
        return m_step;
    }

private:
    QList<Cost> perStep(QList<Cost> costs) const
    {
        const auto count = static_cast<double>(m_windows.size());
        for (Cost& cost : costs)
            cost = {cost.name, cost.gpuNs / count, cost.kernels / count};
        return costs;
    }

    const Structure& m_structure;
    TypicalStep m_step;
    std::vector<EventIndex> m_work;
    std::vector<RankSpan> m_windows;
    double m_countWithOutliers = 0;
};

} // namespace

Breakdown breakdownOf(const Structure& structure)
{
    Breakdown breakdown;
    const std::vector<Rank>& ranks = structure.ranks();
    const std::vector<SpanSet> waits = addCommunication(structure, breakdown);
    TypicalStepMaker typical(structure);
    std::vector<EventIndex> work;
    for (std::size_t place = 0; place < ranks.size(); ++place) {
        const Rank& rank = ranks[place];
        work.insert(work.end(), rank.work.begin(), rank.work.end());
        if (rank.steps.empty())
            continue;
        const Division division = divideTime(structure, rank, waits[place]);
        typical.add(rank, division);
        const std::size_t listed = std::max<std::size_t>(1, Breakdown::maxListed / ranks.size());
        for (const Step& step : std::span(rank.steps).first(std::min(listed, rank.steps.size())))
            breakdown.steps << totalOf(structure, rank, step, division);
    }
    breakdown.typical = std::move(typical).finish();
    breakdown.worldSize = structure.trace().worldSize;
    breakdown.typical.lacksRanks = breakdown.lacksRanks();
    breakdown.operators = costsByOperator(structure, work);
    breakdown.kernelClasses = costsByClass(structure, work);
    breakdown.rangeTree = costsByRange(structure);
    return breakdown;
}

} // namespace warpbench::trace
