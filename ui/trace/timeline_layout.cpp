#include "ui/trace/timeline_layout.h"

#include <QFontMetrics>

namespace warpbench::ui {

TimelineLayout::TimelineLayout(const OpenTrace& open, const QFontMetrics& metrics)
    : m_labelWidth(metrics.horizontalAdvance(QString(26, '0'))),
      m_rowHeight(metrics.height() + 3),
      m_memoryHeight(open.memory.isEmpty() ? 0 : 2 * m_rowHeight),
      m_height(m_memoryHeight)
{
    constexpr int tallest = std::numeric_limits<int>::max() / 2;
    const std::vector<trace::Row>& rows = open.trace.rows;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const bool isFirstOfLane = row == 0 || rows[row - 1].lane != rows[row].lane;
        const bool isLastOfLane = row + 1 == rows.size() || rows[row + 1].lane != rows[row].lane;
        m_tops.push_back(m_height + (isFirstOfLane ? lanePadding : 0));
        m_height = std::min(tallest, m_tops.back() + m_rowHeight + (isLastOfLane ? lanePadding : 0));
    }
}

std::size_t TimelineLayout::firstRowFrom(int y) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(m_tops, y - m_rowHeight) - m_tops.begin());
}

std::optional<std::size_t> TimelineLayout::rowAt(int y) const
{
    const std::size_t row = firstRowFrom(y);
    return row < m_tops.size() && m_tops[row] <= y ? std::optional(row) : std::nullopt;
}

} // namespace warpbench::ui
