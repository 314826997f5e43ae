#pragma once

#include "core/align/view/plot_scene.h"
#include "ui/align/match_colours.h"
#include "ui/widgets/forward.h"

#include <QRectF>

namespace warpbench::ui {

/// Maps a view of the plot onto a rectangle of pixels.
struct Projection {
    align::Region view;
    QRectF target;

    QPointF map(double x, double y) const
    {
        return {target.left() + (x - view.x.begin) / view.x.size() * target.width(),
                target.bottom() - (y - view.y.begin) / view.y.size() * target.height()};
    }

    QRectF map(const align::Region& region) const
    {
        return {map(region.x.begin, region.y.end), map(region.x.end, region.y.begin)};
    }

    QLineF map(const align::Segment& segment) const
    {
        return {map(segment.region.x.begin, segment.yAtBegin()), map(segment.region.x.end, segment.yAtEnd())};
    }
};

// Any thread may call these two.

/// What to draw of a view that is `size` pixels large. This is the part whose cost follows the matches.
align::PlotScene sceneFor(const align::PlotLayout& layout, const align::Region& view, QSize size,
                          const std::stop_token& stop);

void paintMatches(QPainter& painter, const align::PlotScene& scene, const Projection& projection,
                  const MatchColours& colours);

} // namespace warpbench::ui
