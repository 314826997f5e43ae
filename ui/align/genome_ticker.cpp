#include "ui/align/genome_ticker.h"

#include "core/base/units.h"

namespace warpbench::ui {
namespace {

/// Short units while three digits tell the ticks apart.
QString tickLabel(double bases, double step, double largest)
{
    if (bases == 0)
        return "0";
    return step * 40 >= largest && step >= 500 ? formatBases(bases) : formatCount(bases);
}

} // namespace

std::optional<std::uint32_t> GenomeTicker::focusedRecord(const QCPRange& range) const
{
    const std::size_t index = m_axis.slotAt(range.center());
    const align::Interval extent = m_axis.extent(index);
    const double visible = std::min(extent.end, range.upper) - std::max(extent.begin, range.lower);
    if (range.size() >= m_axis.length() || visible < 0.6 * range.size())
        return std::nullopt;
    return m_axis.slot(index).record;
}

void GenomeTicker::generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*formatChar*/,
                            int /*precision*/, QVector<double>& ticks, QVector<double>* /*subTicks*/,
                            QVector<QString>* tickLabels)
{
    const std::optional<std::uint32_t> record = focusedRecord(range);
    QCPRange counted = range;
    if (record) {
        const align::Interval extent = m_axis.extent(m_axis.slotAt(range.center()));
        counted = {m_axis.offset(*record, std::max(extent.begin, range.lower)),
                   m_axis.offset(*record, std::min(extent.end, range.upper))};
    }

    const double step = roundStep(range.size() / tickCount());
    QVector<QString> labels;
    ticks.clear();
    for (auto multiple = static_cast<qint64>(std::ceil(counted.lower / step));
         static_cast<double>(multiple) * step <= counted.upper; ++multiple) {
        const double bases = static_cast<double>(multiple) * step;
        ticks << (record ? m_axis.position(*record, bases) : bases);
        labels << tickLabel(bases, step, counted.upper);
    }
    if (tickLabels)
        *tickLabels = labels;
}

} // namespace warpbench::ui
