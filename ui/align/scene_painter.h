#pragma once

#include "core/align/view/plot_layout.h"
#include "ui/widgets/theme.h"

#include <QRectF>

#include <stop_token>

class QPainter;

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

/// Draws the matches in a view, as lines or as their density. Any thread may call it.
void paintMatches(QPainter& painter, const align::PlotLayout& layout, const Projection& projection,
                  const Colours& colours, const std::stop_token& stop = {});

} // namespace warpbench::ui
