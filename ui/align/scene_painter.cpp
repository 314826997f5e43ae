#include "ui/align/scene_painter.h"

#include <QPainter>

namespace warpbench::ui {
namespace {

constexpr double lineWidth = 2;

void paintScene(QPainter& painter, const std::vector<align::Segment>& segments, const Projection& projection,
                const MatchColours& colours)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const align::Segment& segment : segments) {
        QLineF line = projection.map(segment);
        QColor colour = colours.of(segment.isFalling, segment.identity);
        // A speck is paler, so that stray repeats recede and runs of specks build up into lines.
        if (line.length() < 1) {
            colour.setAlphaF(0.6F);
            line.setP2(line.p2() + QPointF(0.05, 0));
        }
        painter.setPen(QPen(colour, lineWidth, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(line);
    }
}

void paintScene(QPainter& painter, const align::DensityGrid& grid, const Projection& projection,
                const MatchColours& colours)
{
    constexpr float faintest = 0.14F; // So that a lone match still shows.
    QImage image(grid.columns, grid.rows, QImage::Format_ARGB32);
    auto* pixel = reinterpret_cast<QRgb*>(image.bits());
    for (const align::DensityGrid::Cell& cell : grid.cells) {
        const float bases = cell.rising + cell.falling;
        if (bases <= 0) {
            *pixel++ = 0;
            continue;
        }

        QColor colour = colours.of(cell.falling > cell.rising, 1 - double{cell.differing / bases});
        colour.setAlphaF(std::min(1.0F, faintest + bases / grid.solidBases));
        *pixel++ = colour.rgba();
    }
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.drawImage(projection.target, image);
}

} // namespace

align::PlotScene sceneFor(const align::PlotLayout& layout, const align::Region& view, QSize size,
                          const std::stop_token& stop)
{
    const QSize cells = size / lineWidth;
    return align::makeScene(layout, view, cells.width(), cells.height(), stop);
}

void paintMatches(QPainter& painter, const align::PlotScene& scene, const Projection& projection,
                  const MatchColours& colours)
{
    painter.save();
    std::visit([&](const auto& content) { paintScene(painter, content, projection, colours); }, scene);
    painter.restore();
}

} // namespace warpbench::ui
