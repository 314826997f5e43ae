#include "ui/variants/ribbon_plot.h"

#include "core/base/secrets.h"
#include "core/base/units.h"
#include "ui/align/genome_ticker.h"
#include "ui/widgets/label.h"

#include <QToolTip>

namespace warpbench::ui {
namespace {

struct MarkStyle {
    const char* kind;
    QCPScatterStyle::ScatterShape shape;
    QColor Colours::* colour;
    int lane;
};

constexpr int laneCount = 3;
constexpr int laneHeight = 13;
constexpr std::array markStyles{
    MarkStyle{"insertion", QCPScatterStyle::ssTriangleInverted, &Colours::success, 0},
    MarkStyle{"duplication", QCPScatterStyle::ssSquare, &Colours::success, 0},
    MarkStyle{"deletion", QCPScatterStyle::ssTriangle, &Colours::error, 1},
    MarkStyle{"replacement", QCPScatterStyle::ssCircle, &Colours::mutedText, 1},
    MarkStyle{"inversion", QCPScatterStyle::ssDiamond, &Colours::secondary, 2},
    MarkStyle{"translocation", QCPScatterStyle::ssPlus, &Colours::text, 2},
    MarkStyle{"rearrangement", QCPScatterStyle::ssCross, &Colours::text, 2}};

const MarkStyle& styleOf(const QString& kind)
{
    const auto found =
        std::ranges::find_if(markStyles, [&](const MarkStyle& style) { return kind == style.kind; });
    return found == markStyles.end() ? markStyles.back() : *found;
}

QCPScatterStyle scatterOf(const MarkStyle& style, const Colours& colours)
{
    return {style.shape, QPen(colours.*style.colour, 1.3), colours.*style.colour, 7};
}

} // namespace

/// From top to bottom.
struct RibbonPlot::Tracks {
    QRectF density;
    QRectF events;
    QRectF reference;
    QRectF query;

    Tracks(const QRectF& all, int barHeight)
        : density(all.left(), all.top() + spacing::normal, all.width(), all.height() * 0.24),
          events(all.left(), density.bottom() + spacing::normal, all.width(), laneCount * laneHeight),
          reference(all.left(), events.bottom() + spacing::tight, all.width(), barHeight),
          query(all.left(), all.bottom() - barHeight, all.width(), barHeight)
    {
    }
};

class RibbonPlot::Layer : public QCPLayerable {
public:
    explicit Layer(RibbonPlot* plot) : QCPLayerable(plot), m_plot(plot) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    void draw(QCPPainter* painter) override { m_plot->paintContent(*painter); }

private:
    RibbonPlot* m_plot;
};

RibbonPlot::RibbonPlot(std::shared_ptr<const variants::PlaceFinder> places) : m_places(std::move(places))
{
    setAccessibleName("Ribbon plot");
    setMinimumSize(380, 210);
    for (QCPAxis* axis : {xAxis, yAxis}) {
        axis->grid()->setVisible(false);
        axis->setVisible(false);
    }
    xAxis2->setVisible(true);
    plotLayout()->addElement(1, 0, legend);
    plotLayout()->setRowStretchFactor(1, 0.001);
    legend->setVisible(true);
    legend->setFillOrder(QCPLegend::foColumnsFirst);
    legend->setIconSize(18, 12);
    new Layer(this);
    showHaplotype(0);
}

void RibbonPlot::showHaplotype(qsizetype haplotype)
{
    m_haplotype = haplotype;
    m_marks = m_places->marksOf(haplotype);
    const int least = fontMetrics().horizontalAdvance("Reference");
    int width = least;
    for (const QString& name : names())
        width = std::clamp(fontMetrics().horizontalAdvance(name), width, 3 * least);
    axisRect()->setMinimumMargins({width + 2 * spacing::wide, 0, 2 * spacing::wide, spacing::tight});
    auto layout = m_places->layoutOf(haplotype);
    xAxis2->setTicker(QSharedPointer<GenomeTicker>::create(layout->referenceAxis()));
    m_layout = std::move(layout);
    xAxis2->setRange(0, m_layout->referenceAxis().length());
    restyle();
    replot(rpQueuedReplot);
}

void RibbonPlot::restyleItems(const Colours& colours)
{
    clearGraphs();
    for (const MarkStyle& style : markStyles) {
        if (std::ranges::count(m_marks, QString(style.kind), &variants::EventMark::kind) == 0)
            continue;
        addGraph()->setName(capitalised(style.kind));
        graph()->setLineStyle(QCPGraph::lsNone);
        graph()->setScatterStyle(scatterOf(style, colours));
    }
    for (const auto& [name, colour] :
         {std::pair{"Same strand", colours.primary}, {"Opposite strand", colours.secondary}}) {
        addGraph()->setName(name);
        graph()->setPen(QPen(blend(colours.surface, colour, 0.5), 6));
    }
}

QStringList RibbonPlot::names() const
{
    return {maskSecrets(m_places->referenceName()), maskSecrets(m_places->haplotypes()[m_haplotype].name)};
}

double RibbonPlot::referenceX(double position) const
{
    return xAxis2->coordToPixel(position);
}

double RibbonPlot::queryX(double position) const
{
    return axisRect()->left() +
           position / std::max(1.0, m_layout->queryAxis().length()) * axisRect()->width();
}

QPointF RibbonPlot::centreOf(const variants::EventMark& mark) const
{
    return {referenceX(m_layout->referenceAxis().position(mark.record, mark.position)),
            Tracks(axisRect()->rect(), 0).events.top() + (styleOf(mark.kind).lane + 0.5) * laneHeight};
}

void RibbonPlot::paintContent(QCPPainter& painter) const
{
    const Colours colours(palette());
    const Tracks tracks(axisRect()->rect(), fontMetrics().height() + spacing::tight);
    painter.setFont(font());
    painter.setPen(colours.mutedText);
    for (const auto& [track, name] : {std::pair{tracks.density, "Small\nvariants"},
                                      {tracks.events, "Events"},
                                      {tracks.reference, "Reference"},
                                      {tracks.query, "Assembly"}})
        painter.drawText(QRectF(0, track.top(), track.left() - spacing::normal, track.height()),
                         Qt::AlignRight | Qt::AlignVCenter, name);
    paintNames(painter, tracks);
    paintDensity(painter, tracks);
    paintRibbons(painter, tracks);
    paintRecords(painter, tracks.reference, true);
    paintRecords(painter, tracks.query, false);

    QSet<QPoint> taken;
    for (const variants::EventMark& mark : m_marks) {
        const QPointF centre = centreOf(mark);
        if (const QPoint cell = (centre / 4).toPoint(); !taken.contains(cell)) {
            taken << cell;
            const QCPScatterStyle style = scatterOf(styleOf(mark.kind), colours);
            style.applyTo(&painter, {});
            style.drawShape(&painter, centre);
        }
    }
}

/// Beside the ribbons, each next to its track's label.
void RibbonPlot::paintNames(QCPPainter& painter, const Tracks& tracks) const
{
    const QRectF area(QPointF(0, tracks.reference.bottom()),
                      QPointF(tracks.query.left() - spacing::normal, tracks.query.top()));
    if (area.height() < 2 * fontMetrics().height())
        return;
    painter.setPen(Colours(palette()).text);
    for (const auto& [name, side] :
         {std::pair{names().at(0), Qt::AlignTop}, {names().at(1), Qt::AlignBottom}})
        painter.drawText(area, int{Qt::AlignRight} | side | Qt::TextSingleLine,
                         fontMetrics().elidedText(name, Qt::ElideMiddle, static_cast<int>(area.width())));
}

void RibbonPlot::paintDensity(QCPPainter& painter, const Tracks& tracks) const
{
    const Colours colours(palette());
    const std::span bins = m_places->densityOf(m_haplotype);
    const double most = bins.empty() ? 0 : static_cast<double>(std::ranges::max(bins));
    const QRectF area = tracks.density;
    painter.setPen(colours.border);
    painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()));
    if (most == 0)
        return;
    const double width = area.width() / static_cast<double>(bins.size());
    const double room = area.height() - fontMetrics().height();
    QPolygonF outline{area.bottomLeft()};
    for (double x = area.left(); const std::uint64_t count : bins) {
        const double y = area.bottom() - room * static_cast<double>(count) / most;
        outline << QPointF(x, y) << QPointF(x + width, y);
        x += width;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(blend(colours.surface, colours.text, 0.55));
    painter.drawPolygon(outline << area.bottomRight());
    painter.setPen(colours.mutedText);
    painter.drawText(area, Qt::AlignRight | Qt::AlignTop,
                     QString("Up to %1 in %2")
                         .arg(formatCount(most), formatBases(m_layout->referenceAxis().length() /
                                                             static_cast<double>(bins.size()))));
}

void RibbonPlot::paintRibbons(QCPPainter& painter, const Tracks& tracks) const
{
    const Colours colours(palette());
    const double top = tracks.reference.bottom() + 1;
    const double bottom = tracks.query.top() - 1;
    const double middle = std::midpoint(top, bottom);
    painter.setPen(Qt::NoPen);
    for (std::size_t index = 0; index < m_layout->matchSet().matches.size(); ++index) {
        const align::Segment segment = m_layout->segment(index);
        const double left = referenceX(segment.region.x.begin);
        const double right = referenceX(segment.region.x.end);
        if (right - left < 0.05) // It could not be seen.
            continue;
        const double first = queryX(segment.yAtBegin());
        const double last = queryX(segment.yAtEnd());
        QPainterPath path({left, top});
        path.cubicTo(left, middle, first, middle, first, bottom);
        path.lineTo(last, bottom);
        path.cubicTo(last, middle, right, middle, right, top);
        QColor colour = segment.isFalling ? colours.secondary : colours.primary;
        colour.setAlphaF(0.45F);
        painter.fillPath(path, colour);
    }
}

void RibbonPlot::paintRecords(QCPPainter& painter, const QRectF& track, bool isReference) const
{
    const Colours colours(palette());
    const align::GenomeAxis& axis = isReference ? m_layout->referenceAxis() : m_layout->queryAxis();
    const genome::RecordTable& records =
        isReference ? m_layout->matchSet().reference : m_layout->matchSet().query;
    painter.fillRect(track, blend(colours.surface, colours.text, 0.14));
    for (const std::size_t slot : axis.slotsInView({0, axis.length()}, 3 * axis.length() / track.width())) {
        const align::Interval extent = axis.extent(slot);
        QRectF bar = track;
        bar.setLeft(isReference ? referenceX(extent.begin) : queryX(extent.begin));
        bar.setRight(isReference ? referenceX(extent.end) : queryX(extent.end));
        painter.setPen(colours.surface);
        painter.drawLine(QLineF(bar.topRight(), bar.bottomRight()));
        painter.setPen(colours.text);
        const QString name = maskSecrets(records.displayName(axis.slot(slot).record)) +
                             (axis.slot(slot).isFlipped ? " (−)" : "");
        if (const int room = static_cast<int>(bar.width()) - spacing::normal;
            room >= std::min(70, fontMetrics().horizontalAdvance(name)))
            painter.drawText(bar, Qt::AlignCenter, fontMetrics().elidedText(name, Qt::ElideMiddle, room));
    }
}

const variants::EventMark* RibbonPlot::markAt(QPointF point) const
{
    const auto distanceOf = [&](const variants::EventMark& mark) {
        return (centreOf(mark) - point).manhattanLength();
    };
    const auto nearest = std::ranges::min_element(m_marks, {}, distanceOf);
    return nearest != m_marks.end() && distanceOf(*nearest) <= laneHeight ? &*nearest : nullptr;
}

void RibbonPlot::mouseMoveEvent(QMouseEvent* event)
{
    const variants::EventMark* mark = markAt(event->position());
    setCursor(mark ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QString text;
    if (mark) {
        const variants::EventRow& row = m_places->event(mark->row);
        text = plainToolTip(joinedParts(
            {QString("%1 of %2, at %3")
                 .arg(row.kindInWords(), formatCount(row.length, "base", "bases"), formatCount(row.start)),
             row.genes},
            ": "));
    }
    QToolTip::showText(event->globalPosition().toPoint(), text, this);
}

void RibbonPlot::mouseReleaseEvent(QMouseEvent* event)
{
    const align::GenomeAxis& axis = m_layout->referenceAxis();
    const QString& sample = m_places->haplotypes()[m_haplotype].name;
    const genome::RecordTable& records = m_layout->matchSet().reference;
    if (const variants::EventMark* mark = markAt(event->position())) {
        emit placeClicked({sample, records.displayName(mark->record), mark->position + 1});
    } else if (axisRect()->rect().contains(event->pos())) {
        const double position = xAxis2->pixelToCoord(event->position().x());
        const std::uint32_t record = axis.slot(axis.slotAt(position)).record;
        emit placeClicked({sample, records.displayName(record),
                           static_cast<std::uint32_t>(std::max(0.0, axis.offset(record, position))) + 1});
    }
}

} // namespace warpbench::ui
