#include "ui/align/dot_plot.h"

#include "core/base/units.h"
#include "ui/align/genome_ticker.h"
#include "ui/align/record_guides.h"

namespace warpbench::ui {
namespace {

constexpr double minViewBases = 20;

align::Interval keptWithin(align::Interval view, double length)
{
    const double size = std::min(std::max(view.size(), minViewBases), length);
    const double begin = std::clamp(view.begin + (view.size() - size) / 2, 0.0, length - size);
    return {begin, begin + size};
}

align::Interval around(double centre, double size)
{
    return {centre - size / 2, centre + size / 2};
}

QString axisTitle(const QString& genome, const genome::RecordTable& records,
                  std::optional<std::uint32_t> focused)
{
    return focused ? genome + ": " + records.displayName(*focused) : genome;
}

QString placeOn(const align::GenomeAxis& axis, const genome::RecordTable& records, double position)
{
    const std::uint32_t record = axis.slot(axis.slotAt(position)).record;
    const double offset =
        std::clamp(axis.offset(record, position), 0.0, std::max(0.0, records.length(record) - 1.0));
    return records.displayName(record) + ": " + formatCount(offset + 1);
}

} // namespace

/// Gives the plot its turn to paint among QCustomPlot's layers.
class DotPlot::Layer : public QCPLayerable {
public:
    explicit Layer(DotPlot* plot) : QCPLayerable(plot), m_plot(plot) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override { m_plot->paintContent(*painter); }

private:
    DotPlot* m_plot;
};

DotPlot::DotPlot()
    : m_images([this] { replot(rpQueuedReplot); }, [this](const Error& error) { emit failed(error); })
{
    setAccessibleName("Dot plot");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(380, 240);
    for (QCPAxis* axis : {xAxis, yAxis})
        axis->grid()->setVisible(false);
    for (QCPAxis* axis : {xAxis2, yAxis2}) {
        axis->setVisible(true);
        axis->setTicks(false);
    }
    new Layer(this);
    connect(this, &QCustomPlot::afterLayout, this, &DotPlot::titleAxes);
    buildLegend();
    restyle();
}

void DotPlot::buildLegend()
{
    auto* header = new QCPLayoutGrid;
    plotLayout()->insertRow(0);
    plotLayout()->addElement(0, 0, header);
    plotLayout()->setRowStretchFactor(0, 0.001);
    plotLayout()->setRowSpacing(0);

    m_title = new QCPTextElement(this, {}, scaledFont(font(), 1.3, QFont::DemiBold));
    m_title->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    header->addElement(0, 0, m_title);
    header->addElement(0, 1, legend);
    header->setColumnStretchFactor(1, 0.001);
    legend->setVisible(true);
    legend->setColumnSpacing(spacing::normal);
    legend->setMargins({0, 2, 0, 0});
}

void DotPlot::showLayout(std::shared_ptr<const align::PlotLayout> layout, int maxNameLetters)
{
    m_referenceTicker.reset(new GenomeTicker(layout->referenceAxis()));
    m_queryTicker.reset(new GenomeTicker(layout->queryAxis()));
    m_queryTicker->setTickCount(7);
    xAxis->setTicker(m_referenceTicker);
    yAxis->setTicker(m_queryTicker);
    m_layout = std::move(layout);
    m_maxNameLetters = maxNameLetters;
    restyleItems(Colours(palette()));
    axisRect()->setMinimumMargins({0, fontMetrics().height() + spacing::normal,
                                   queryNameWidth(fontMetrics(), *m_layout, maxNameLetters), 0});
    showAll();
}

void DotPlot::freeze(align::PlotScene scene, const QString& title)
{
    m_frozenScene = std::move(scene);
    m_title->setText(QFontMetrics(m_title->font())
                         .elidedText(title, Qt::ElideMiddle, m_layout->showsIdentity() ? 420 : 620));
}

align::Region DotPlot::view() const
{
    return {{xAxis->range().lower, xAxis->range().upper}, {yAxis->range().lower, yAxis->range().upper}};
}

void DotPlot::setView(const align::Region& view)
{
    const align::Interval x = keptWithin(view.x, m_layout->referenceAxis().length());
    const align::Interval y = keptWithin(view.y, m_layout->queryAxis().length());
    xAxis->setRange(x.begin, x.end);
    yAxis->setRange(y.begin, y.end);
    titleAxes();
    replot(rpQueuedReplot);
}

void DotPlot::titleAxes()
{
    if (!m_layout)
        return;
    const align::MatchSet& set = m_layout->matchSet();
    const auto fitted = [this](const QString& title, int length) {
        return fontMetrics().elidedText(title, Qt::ElideRight, std::max(length, 5 * spacing::wide));
    };
    xAxis->setLabel(
        fitted(axisTitle("Reference", set.reference, m_referenceTicker->focusedRecord(xAxis->range())),
               axisRect()->width()));
    yAxis->setLabel(fitted(axisTitle("Query", set.query, m_queryTicker->focusedRecord(yAxis->range())),
                           axisRect()->height()));
}

void DotPlot::zoomTo(std::size_t match)
{
    const align::Region region = m_layout->segment(match).region;
    const double size =
        (m_layout->matchSet().hasAlignments ? 1.5 : 5) * std::max(region.x.size(), region.y.size());
    setView({around(std::midpoint(region.x.begin, region.x.end), size),
             around(std::midpoint(region.y.begin, region.y.end), size)});
}

void DotPlot::zoomTo(std::size_t match, std::uint32_t referenceOffset)
{
    const align::Segment segment = m_layout->segment(match);
    const double size = std::min(1.5 * segment.region.x.size(), 200'000.0);
    setView(
        {around(segment.region.x.begin + referenceOffset, size),
         around(std::lerp(segment.yAtBegin(), segment.yAtEnd(), referenceOffset / segment.region.x.size()),
                size)});
}

void DotPlot::highlight(std::optional<std::size_t> match)
{
    m_highlighted = match;
    replot(rpQueuedReplot);
}

void DotPlot::setMarks(std::vector<PlotMark> marks)
{
    m_marks = std::move(marks);
    replot(rpQueuedReplot);
}

MatchColours DotPlot::matchColours() const
{
    return {Colours(palette()), m_layout && m_layout->showsIdentity()};
}

void DotPlot::restyleItems(const Colours& colours)
{
    clearGraphs();
    // A key for a strand that was not searched would say that it has no matches.
    legend->setVisible(!m_layout || m_layout->showsIdentity() || m_layout->matchSet().hasBothStrands);
    for (const MatchColours matches = matchColours(); const MatchColours::Key& key : matches.legend()) {
        addGraph()->setName(key.name);
        graph()->setPen(QPen(key.colour, 3));
    }
    m_title->setTextColor(colours.text);
    m_images.reset(m_layout, palette());
}

void DotPlot::paintContent(QCPPainter& painter)
{
    if (!m_layout)
        return;
    const Colours colours(palette());
    const Projection projection{view(), axisRect()->rect()};
    painter.setFont(font());
    paintRecordNames(painter, *m_layout, projection, colours, m_maxNameLetters);

    painter.setClipRect(projection.target);
    if (m_frozenScene)
        paintMatches(painter, *m_frozenScene, projection, matchColours());
    else
        m_images.paint(painter, projection, bufferDevicePixelRatio());
    paintRecordBoundaries(painter, *m_layout, projection, colours);
    paintMarks(painter, projection);
    paintHighlight(painter, projection);
    if (m_layout->matchSet().matches.empty()) {
        painter.setPen(colours.mutedText);
        painter.drawText(
            projection.target, Qt::AlignCenter,
            m_layout->matchSet().hasAlignments
                ? "No alignments.\nTry shorter matches and clusters,\nor all matches instead of unique ones."
                : "No matches.\nTry shorter ones, both strands,\nor all matches instead of unique ones.");
    }
}

/// One ring stands for all that it would cover.
void DotPlot::paintMarks(QPainter& painter, const Projection& projection) const
{
    constexpr double radius = 4;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Colours(palette()).text, 1));
    painter.setBrush(Qt::NoBrush);
    QSet<QPoint> taken;
    for (const PlotMark& mark : m_marks) {
        const QPointF centre =
            projection.map(m_layout->referenceAxis().position(mark.referenceRecord, mark.referenceOffset),
                           m_layout->queryAxis().position(mark.queryRecord, mark.queryOffset));
        if (!projection.target.contains(centre))
            continue;
        if (const QPoint cell = (centre / (3 * radius)).toPoint(); !taken.contains(cell)) {
            taken << cell;
            painter.drawEllipse(centre, radius, radius);
        }
    }
}

void DotPlot::paintHighlight(QPainter& painter, const Projection& projection) const
{
    const std::optional<align::Segment> segment =
        m_highlighted ? m_layout->segment(*m_highlighted).clippedTo(projection.view) : std::nullopt;
    if (!segment)
        return;
    const Colours colours(palette());
    QLineF line = projection.map(*segment);
    line.setP2(line.p2() + QPointF(0.05, 0));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [colour, width] : {std::pair{colours.text, 11},
                                        {colours.surface, 8},
                                        {matchColours().of(segment->isFalling, segment->identity), 4}}) {
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(line);
    }
}

QPointF DotPlot::coordinatesAt(QPointF pixel) const
{
    return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())};
}

void DotPlot::zoom(double factor, QPointF centre)
{
    const align::Region from = view();
    factor = std::max(factor, std::min(1.0, minViewBases / std::max(from.x.size(), from.y.size())));
    const auto scaled = [factor](align::Interval interval, double fixed) {
        return align::Interval{fixed + (interval.begin - fixed) * factor,
                               fixed + (interval.end - fixed) * factor};
    };
    setView({scaled(from.x, centre.x()), scaled(from.y, centre.y())});
}

void DotPlot::pan(const align::Region& from, QPointF pixels)
{
    const double x = -pixels.x() * from.x.size() / axisRect()->width();
    const double y = pixels.y() * from.y.size() / axisRect()->height();
    setView({{from.x.begin + x, from.x.end + x}, {from.y.begin + y, from.y.end + y}});
}

void DotPlot::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_drag = Drag{event->position(), view()};
}

void DotPlot::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag) {
        const QPointF moved = event->position() - m_drag->start;
        m_drag->hasMoved = m_drag->hasMoved || moved.manhattanLength() > 3;
        if (m_drag->hasMoved) {
            setCursor(Qt::ClosedHandCursor);
            pan(m_drag->view, moved);
        }
    }
    const QPointF at = coordinatesAt(event->position());
    const align::MatchSet& set = m_layout->matchSet();
    emit pointedAt(axisRect()->rect().contains(event->pos())
                       ? placeOn(m_layout->referenceAxis(), set.reference, at.x()) + "   ×   " +
                             placeOn(m_layout->queryAxis(), set.query, at.y())
                       : QString());
}

void DotPlot::mouseReleaseEvent(QMouseEvent* event)
{
    unsetCursor();
    if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt); !drag || drag->hasMoved)
        return;
    constexpr double reach = 6;
    const QPointF low = coordinatesAt(event->position() + QPointF(-reach, reach));
    const QPointF high = coordinatesAt(event->position() + QPointF(reach, -reach));
    if (const std::optional<std::size_t> match =
            m_layout->matchIn({{low.x(), high.x()}, {low.y(), high.y()}})) {
        const double offset = coordinatesAt(event->position()).x() - m_layout->segment(*match).region.x.begin;
        emit matchClicked(*match, static_cast<std::uint32_t>(std::max(0.0, offset)));
    }
}

void DotPlot::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    zoom(std::pow(0.75, event->angleDelta().y() / notch), coordinatesAt(event->position()));
}

void DotPlot::keyPressEvent(QKeyEvent* event)
{
    constexpr double step = 60;
    static const QMap<int, QPointF> moves{{Qt::Key_Left, {step, 0}},
                                          {Qt::Key_Right, {-step, 0}},
                                          {Qt::Key_Up, {0, step}},
                                          {Qt::Key_Down, {0, -step}}};
    const int key = event->key();
    if (moves.contains(key))
        pan(view(), moves[key]);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoom(key == Qt::Key_Minus ? 2 : 0.5, {xAxis->range().center(), yAxis->range().center()});
    else if (key == Qt::Key_Home)
        showAll();
    else
        Plot::keyPressEvent(event);
}

} // namespace warpbench::ui
