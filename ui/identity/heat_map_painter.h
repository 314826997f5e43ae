#pragma once

#include "core/identity/groups.h"
#include "core/identity/tree.h"
#include "ui/widgets/theme.h"

#include <QImage>

namespace warpbench::ui {

/// A run's genomes in the order in which they are drawn. It never changes, and any thread may make it.
struct HeatMapData {
    explicit HeatMapData(const Run& run);

    /// The colour of an identity, from 0 for the lowest here to 1 for the highest.
    double shadeOf(double identity) const;

    identity::Result result;
    QStringList labels;
    std::optional<identity::Tree> tree; ///< If all were compared with all.
    std::vector<int> rows;
    std::vector<int> columns;
    std::vector<int> groups; ///< Each genome's number, from 1.
    double lowest = 0;       ///< The end of the scale.
    bool hasLower = false;   ///< Some related pairs lie beyond that end.
    bool hasSmallShare = false;
    bool hasUnrelated = false;
    int decimals = 1;
    QImage cells; ///< One pixel each, as an index of a colour.

private:
    void shadeCells();
};

/// Draws the cells that are in `view`, with their tree, groups, names and scale.
class HeatMapPainter {
public:
    HeatMapPainter(const HeatMapData& data, const QRectF& view, const QRect& area, const QFont& font);

    const QRectF& cellArea() const { return m_cells; }

    /// In cells.
    QPointF placeAt(const QPointF& point) const;

    /// For a file that is scaled, each cell is a shape of its own, if they are few enough.
    void paint(QPainter& painter, const Colours& colours, bool isVector, std::optional<QPoint> marked) const;

private:
    QRectF rectOf(const QRectF& cells) const;
    QRect visibleCells() const;
    void paintCells(QPainter& painter, const Colours& colours, bool isVector) const;
    void paintFigures(QPainter& painter, const Colours& colours) const;
    void paintTree(QPainter& painter) const;
    void paintGroups(QPainter& painter, const Colours& colours) const;
    void paintNames(QPainter& painter) const;
    void paintScale(QPainter& painter, const Colours& colours) const;

    const HeatMapData& m_data;
    QRectF m_view;
    QRect m_area;
    QFont m_font;
    int m_line;
    int m_nameWidth = 0;
    int m_nameHeight = 0;
    QRectF m_cells;
};

} // namespace warpbench::ui
