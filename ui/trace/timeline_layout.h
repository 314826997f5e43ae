#pragma once

#include "ui/trace/open_trace.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// Where a timeline's rows lie. Heights count from below the ruler, before any scrolling.
class TimelineLayout {
public:
    static constexpr int lanePadding = 3;

    TimelineLayout(const OpenTrace& open, const QFontMetrics& metrics);

    int labelWidth() const { return m_labelWidth; }
    int rulerHeight() const { return m_rowHeight + 2 * lanePadding; }
    int rowHeight() const { return m_rowHeight; }
    int memoryHeight() const { return m_memoryHeight; } ///< It comes first, and is 0 if there is none.
    int height() const { return m_height; }

    int topOf(std::size_t row) const { return m_tops[row]; }

    /// The first row that reaches below `y`, or the number of rows.
    std::size_t firstRowFrom(int y) const;
    std::optional<std::size_t> rowAt(int y) const;

private:
    int m_labelWidth;
    int m_rowHeight;
    int m_memoryHeight;
    int m_height;
    std::vector<int> m_tops;
};

} // namespace warpbench::ui
