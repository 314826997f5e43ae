#pragma once

#include "core/trace/view/time_scale.h"
#include "ui/trace/timeline_layout.h"

#include <QHash>

namespace warpbench::ui {

/// All that decides how a timeline looks.
struct TimelineState {
    trace::TimeScale scale;
    int scrollY = 0;
    std::optional<trace::Span> range;
    std::optional<trace::Span> mark;   ///< It is drawn as a range is, and changes no figure.
    std::optional<trace::Scope> scope; ///< What of the range counts, if not all that touches it.
    std::optional<trace::EventIndex> selected;
    std::vector<trace::EventIndex> linked; ///< To the selected event.
};

/// `labels` keeps the short names of actions from one frame to the next.
void paintTimeline(QWidget& surface, const OpenTrace& open, const TimelineLayout& layout,
                   const TimelineState& state, QHash<std::uint32_t, QString>& labels);

} // namespace warpbench::ui
