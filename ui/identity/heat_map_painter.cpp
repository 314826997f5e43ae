#include "ui/identity/heat_map_painter.h"

#include <QPainter>
#include <QtMath>

#include <cmath>

namespace warpbench::ui {
namespace {

constexpr int belowFloor = 0;
constexpr int smallShare = 1;
constexpr int firstShade = 2;
constexpr int lastShade = 255;
constexpr int stripWidth = 22;

QList<QRgb> colourTable(const Colours& colours)
{
    QList<QRgb> table{blend(colours.surface, colours.text, 0.04).rgb(),
                      blend(colours.surface, colours.secondary, 0.45).rgb()};
    const QColor faint = blend(colours.surface, colours.primary, 0.14);
    const QColor strong = blend(colours.primary, colours.text, 0.6);
    for (int shade = firstShade; shade <= lastShade; ++shade) {
        const double share = static_cast<double>(shade - firstShade) / (lastShade - firstShade);
        table << (share < 0.7 ? blend(faint, colours.primary, share / 0.7)
                              : blend(colours.primary, strong, (share - 0.7) / 0.3))
                     .rgb();
    }
    return table;
}

/// A round gap below 100, so that the strains of an outbreak are told apart too.
double lowestOnScale(const identity::Result& result)
{
    double gap = 1e-4;
    for (const identity::Pair& pair : result.pairs) {
        if (const identity::Likeness likeness = result.likeness(pair, pair.query); likeness.isTelling())
            gap = std::max(gap, 100 * likeness.distance());
    }
    const double unit = std::pow(10, std::min(0.0, std::floor(std::log10(gap))));
    return gap > 1e-4 ? 100 - std::ceil(gap / unit) * unit : 95;
}

/// Enough to tell the colours apart, and on which side of the threshold a pair lies.
int decimalsFor(double lowest, double threshold)
{
    constexpr qsizetype most = 4;
    const qsizetype given = QString::number(threshold).section('.', 1).size();
    return static_cast<int>(std::clamp(
        std::max(given, static_cast<qsizetype>(2.1 - std::log10(100 - lowest))), qsizetype{1}, most));
}

} // namespace

HeatMapData::HeatMapData(const Run& run)
    : result(identity::Result::of(run)), labels(result.labels()), groups(result.count())
{
    // The colours are spent on what lies around the threshold.
    const double threshold = run.request.settings["threshold"].toDouble();
    lowest = std::max(lowestOnScale(result), 100 - 5 * std::max(100 - threshold, 2e-4));
    decimals = decimalsFor(lowest, threshold);
    if (result.isAllAgainstAll()) {
        rows = columns = tree.emplace(result).leaves;
        for (int number = 0; const identity::Group& group : groupsOf(result, threshold)) {
            ++number;
            for (const int member : group.members)
                groups[member] = number;
        }
    } else {
        for (int genome = 0; genome < result.count(); ++genome)
            (result.genomes[genome].isAgainst ? columns : rows).push_back(genome);
    }
    shadeCells();
}

void HeatMapData::shadeCells()
{
    std::vector<int> places(result.count());
    for (const std::vector<int>* side : {&rows, &columns}) {
        for (int place = 0; const int genome : *side)
            places[genome] = place++;
    }
    cells = QImage(static_cast<int>(columns.size()), static_cast<int>(rows.size()), QImage::Format_Indexed8);
    cells.fill(belowFloor);
    for (const identity::Pair& pair : result.pairs) {
        const auto [row, column] = pair.key();
        const identity::Likeness likeness = result.likeness(pair, row);
        if (!likeness.identity || places[row] >= cells.height() || places[column] >= cells.width())
            continue;
        hasLower = hasLower || (likeness.isTelling() && *likeness.identity < lowest);
        const auto shade = static_cast<uchar>(
            likeness.isTelling() ? firstShade + qRound(shadeOf(*likeness.identity) * (lastShade - firstShade))
                                 : smallShare);
        cells.scanLine(places[row])[places[column]] = shade;
        if (tree)
            cells.scanLine(places[column])[places[row]] = shade;
    }
    for (int place = 0; tree && place < cells.height(); ++place)
        cells.scanLine(place)[place] = lastShade;
    for (int row = 0; row < cells.height(); ++row) {
        const QByteArrayView shades(cells.constScanLine(row), cells.width());
        hasSmallShare = hasSmallShare || shades.contains(char{smallShare});
        hasUnrelated = hasUnrelated || shades.contains(char{belowFloor});
    }
}

double HeatMapData::shadeOf(double identity) const
{
    return std::clamp((identity - lowest) / (100 - lowest), 0.0, 1.0);
}

HeatMapPainter::HeatMapPainter(const HeatMapData& data, const QRectF& view, const QRect& area,
                               const QFont& font)
    : m_data(data),
      m_view(view),
      m_area(area.adjusted(8, 8, -8, -8)),
      m_font(scaledFont(font, 0.9)),
      m_line(QFontMetrics(m_font).height())
{
    const QFontMetrics metrics(m_font);
    const qsizetype longest = std::ranges::max_element(data.labels, {}, &QString::size) - data.labels.begin();
    const int wanted = metrics.horizontalAdvance(data.labels.value(longest)) + m_line;
    m_nameWidth = std::min(wanted, m_area.width() / 4);
    // In a square, the columns are in the order of the rows. So they get names only if there is room to
    // spare.
    m_nameHeight = !data.tree || m_area.height() > 30 * m_line ? std::min(wanted, m_area.height() / 4) : 0;
    const int left = data.tree ? m_area.width() / 7 + stripWidth : 0;
    m_cells = QRectF(m_area).adjusted(left, 0, -m_nameWidth - 8 * m_line, -m_nameHeight);
    if (!data.tree) // A few genomes against many.
        m_cells.setHeight(std::min(m_cells.height(), m_line * (6.0 + 3 * data.cells.height())));
}

QPointF HeatMapPainter::placeAt(const QPointF& point) const
{
    const QPointF inside = point - m_cells.topLeft();
    return m_view.topLeft() + QPointF(inside.x() / m_cells.width() * m_view.width(),
                                      inside.y() / m_cells.height() * m_view.height());
}

QRectF HeatMapPainter::rectOf(const QRectF& cells) const
{
    const double across = m_cells.width() / m_view.width();
    const double down = m_cells.height() / m_view.height();
    return {m_cells.left() + (cells.left() - m_view.left()) * across,
            m_cells.top() + (cells.top() - m_view.top()) * down, cells.width() * across,
            cells.height() * down};
}

QRect HeatMapPainter::visibleCells() const
{
    return m_view.toAlignedRect() & m_data.cells.rect();
}

void HeatMapPainter::paint(QPainter& painter, const Colours& colours, bool isVector,
                           std::optional<QPoint> marked) const
{
    painter.setFont(m_font);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setClipRect(m_cells);
    paintCells(painter, colours, isVector);
    paintFigures(painter, colours);
    painter.setBrush(Qt::NoBrush);
    if (marked) {
        painter.setPen(QPen(colours.secondary, 2));
        painter.drawRect(rectOf(QRectF(*marked, QSizeF(1, 1))));
    }
    painter.setClipRect(QRectF(m_area.left(), m_cells.top(), m_area.width(), m_cells.height()));
    painter.setPen(colours.mutedText);
    if (m_data.tree) {
        paintTree(painter);
        paintGroups(painter, colours);
    }
    painter.setClipping(false);
    painter.setPen(colours.text);
    paintNames(painter);
    paintScale(painter, colours);
}

void HeatMapPainter::paintCells(QPainter& painter, const Colours& colours, bool isVector) const
{
    constexpr int mostShapes = 10'000;
    const QRect visible = visibleCells();
    const QList<QRgb> table = colourTable(colours);
    if (isVector && visible.width() * visible.height() <= mostShapes) {
        for (int row = visible.top(); row <= visible.bottom(); ++row) {
            // Each reaches under the next, or a viewer would show hairlines between them.
            for (int column = visible.left(); column <= visible.right(); ++column)
                painter.fillRect(rectOf(QRectF(column, row, 1.2, 1.2)),
                                 QColor(table[m_data.cells.constScanLine(row)[column]]));
        }
        return;
    }
    // On the screen, the cost follows the pixels.
    const QSize size = isVector ? visible.size() : visible.size().boundedTo((m_cells.size() * 2).toSize());
    QImage image(size, QImage::Format_RGB32);
    for (int y = 0; y < size.height(); ++y) {
        const uchar* shades =
            m_data.cells.constScanLine(visible.top() + y * visible.height() / size.height()) + visible.left();
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < size.width(); ++x)
            pixels[x] = table[shades[x * visible.width() / size.width()]];
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.drawImage(rectOf(visible), image);
}

void HeatMapPainter::paintFigures(QPainter& painter, const Colours& colours) const
{
    const QSizeF cell = rectOf({0, 0, 1, 1}).size();
    const int decimals = m_data.decimals;
    if (cell.height() < m_line ||
        cell.width() < QFontMetrics(m_font).horizontalAdvance(QString::number(99.0, 'f', decimals)) + 4)
        return;
    const QRect visible = visibleCells();
    for (int row = visible.top(); row <= visible.bottom(); ++row) {
        for (int column = visible.left(); column <= visible.right(); ++column) {
            const identity::Likeness likeness =
                m_data.result.likeness(m_data.rows[row], m_data.columns[column]);
            if (!likeness.identity)
                continue;
            const double unit = std::pow(10, decimals);
            painter.setPen(likeness.isTelling() && m_data.shadeOf(*likeness.identity) > 0.55 ? colours.surface
                                                                                             : colours.text);
            painter.drawText(
                rectOf(QRectF(column, row, 1, 1)), Qt::AlignCenter,
                *likeness.identity == 100
                    ? "100"
                    : QString::number(std::floor(*likeness.identity * unit) / unit, 'f', decimals));
        }
    }
}

void HeatMapPainter::paintTree(QPainter& painter) const
{
    const std::vector<identity::Tree::Node>& nodes =
        m_data.tree.value().nodes; // NOLINT(bugprone-unchecked-optional-access)
    const double right = m_cells.left() - stripWidth;
    const double scale = (right - m_area.left() - 1) / std::max(1e-12, nodes.back().height);
    std::vector<QPointF> points(nodes.size());
    for (int place = 0; const int genome : m_data.rows)
        points[genome] = {right, rectOf(QRectF(0, place++, 1, 1)).center().y()};
    QList<QLineF> lines;
    for (std::size_t node = m_data.rows.size(); node < nodes.size(); ++node) {
        const QPointF upper = points[nodes[node].left];
        const QPointF lower = points[nodes[node].right];
        const double x = right - scale * nodes[node].height;
        points[node] = {x, (upper.y() + lower.y()) / 2};
        if (lower.y() >= m_cells.top() && upper.y() <= m_cells.bottom())
            lines << QLineF(upper, {x, upper.y()}) << QLineF(x, upper.y(), x, lower.y())
                  << QLineF({x, lower.y()}, lower);
    }
    painter.drawLines(lines);
}

void HeatMapPainter::paintGroups(QPainter& painter, const Colours& colours) const
{
    const auto groupAt = [this](std::size_t row) { return m_data.groups[m_data.rows[row]]; };
    for (std::size_t first = 0, end = 0, count = 0; first < m_data.rows.size(); first = end, ++count) {
        while (end < m_data.rows.size() && groupAt(end) == groupAt(first))
            ++end;
        const QRectF rows = rectOf({0, static_cast<double>(first), 1, static_cast<double>(end - first)});
        const QRectF band =
            QRectF(m_cells.left() - stripWidth + 2, rows.top(), stripWidth - 4, rows.height()) &
            QRectF(m_area);
        painter.fillRect(band, blend(colours.surface, colours.text, count % 2 == 0 ? 0.1 : 0.22));
        painter.setPen(colours.text);
        if (const QString number = QString::number(groupAt(first));
            band.height() >= m_line - 2 && number.size() < 3)
            painter.drawText(band, Qt::AlignCenter, number);
    }
}

void HeatMapPainter::paintNames(QPainter& painter) const
{
    const QFontMetrics metrics(m_font);
    const QRect visible = visibleCells();
    const QSizeF cell = rectOf({0, 0, 1, 1}).size();
    const auto draw = [&](const QRectF& rect, int genome) {
        painter.drawText(
            rect, Qt::AlignVCenter | Qt::TextSingleLine,
            metrics.elidedText(m_data.labels[genome], Qt::ElideMiddle, static_cast<int>(rect.width())));
    };
    // Where they would overlap, only some are written.
    for (int row = visible.top(); row <= visible.bottom(); row += qCeil((m_line - 3) / cell.height())) {
        if (const double y = rectOf(QRectF(0, row, 1, 1)).center().y();
            y > m_cells.top() && y < m_cells.bottom())
            draw({m_cells.right() + 5, y - m_line / 2.0, m_nameWidth - 5.0, static_cast<double>(m_line)},
                 m_data.rows[row]);
    }
    painter.save();
    painter.rotate(90);
    for (int column = visible.left(); m_nameHeight > 0 && column <= visible.right();
         column += qCeil((m_line - 3) / cell.width())) {
        if (const double x = rectOf(QRectF(column, 0, 1, 1)).center().x();
            x > m_cells.left() && x < m_cells.right())
            draw({m_cells.bottom() + 5, -x - m_line / 2.0, m_nameHeight - 5.0, static_cast<double>(m_line)},
                 m_data.columns[column]);
    }
    painter.restore();
}

void HeatMapPainter::paintScale(QPainter& painter, const Colours& colours) const
{
    constexpr int steps = 40;
    const QList<QRgb> table = colourTable(colours);
    const double line = m_line;
    const QRectF bar(m_cells.right() + m_nameWidth + line / 2, m_cells.top() + 1.8 * line, line * 0.8,
                     std::min(8 * line, m_cells.height() - 6 * line));
    const auto label = [&](double y, const QString& text) {
        painter.drawText(QRectF(bar.right() + 5, y - line / 2, 7 * line, line), Qt::AlignVCenter, text);
    };
    painter.drawText(QRectF(bar.left(), m_cells.top(), 7 * line, line), Qt::AlignVCenter, "Identity");
    for (int step = 0; step < steps; ++step)
        painter.fillRect(bar.adjusted(0, bar.height() * step / steps, 0, 0),
                         QColor(table[lastShade - step * (lastShade - firstShade) / (steps - 1)]));
    for (const double share : {0.0, 0.5, 1.0})
        label(bar.top() + share * bar.height(),
              (share == 1 && m_data.hasLower ? "≤ " : "") +
                  QString::number(100 - share * (100 - m_data.lowest), 'g', 8) + '%');
    for (double y = bar.bottom() + line; const auto& [shade, text] : {std::pair{smallShare, "Small share"},
                                                                      {belowFloor, "Below the floor"}}) {
        if (!(shade == smallShare ? m_data.hasSmallShare : m_data.hasUnrelated))
            continue;
        painter.fillRect(QRectF(bar.left(), y, bar.width(), bar.width()), QColor(table[shade]));
        label(y + bar.width() / 2, text);
        y += 1.3 * line;
    }
}

} // namespace warpbench::ui
