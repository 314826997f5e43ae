#include "ui/trace/timeline_view.h"

#include "core/base/units.h"
#include "core/trace/selection.h"
#include "ui/widgets/label.h"

#include <QApplication>
#include <QScrollBar>
#include <QToolTip>
#include <QWheelEvent>

namespace warpbench::ui {

using namespace trace;

TimelineView::TimelineView(SharedTrace open) : m_open(std::move(open)), m_layout(*m_open, fontMetrics())
{
    constexpr int glideMs = 110;
    setAccessibleName("Timeline");
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(m_layout.rulerHeight() + 3 * m_layout.rowHeight());
    verticalScrollBar()->setSingleStep(m_layout.rowHeight());
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    m_glide.setDuration(glideMs);
    m_glide.setEasingCurve(QEasingCurve::OutQuad);
    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
        m_state.scale.beginNs = std::lerp(m_source.beginNs, m_target.beginNs, share.toDouble());
        m_state.scale.lengthNs = std::lerp(m_source.lengthNs, m_target.lengthNs, share.toDouble());
        viewport()->update();
    });
    moveTo(m_target.showing(m_open->whole(), 1), false);
}

QPoint TimelineView::placeOf(EventIndex event) const
{
    const Span span = m_open->trace.events[event].span();
    return {m_layout.labelWidth() +
                qRound(std::clamp(m_state.scale.toX(span.beginNs + span.lengthNs() / 2), -1e6, 1e6)),
            m_layout.rulerHeight() + m_layout.topOf(m_open->trace.rowOf(event)) + m_layout.rowHeight() / 2 -
                verticalScrollBar()->value()};
}

void TimelineView::select(std::optional<EventIndex> event)
{
    if (std::exchange(m_state.selected, event) == event)
        return;
    m_state.linked = event ? linkedTo(m_open->trace, *event) : std::vector<EventIndex>();
    viewport()->update();
    emit selectionChanged();
}

void TimelineView::setRange(std::optional<Span> range)
{
    m_state.scope.reset();
    m_state.mark.reset();
    if (range)
        range = {std::max<std::int64_t>(0, range->beginNs), std::min(m_open->trace.durationNs, range->endNs)};
    m_state.range = range && range->lengthNs() > 0 ? range : std::nullopt;
    viewport()->update();
    if (!m_drag)
        emit rangeChanged();
}

void TimelineView::setScope(Scope scope)
{
    m_state.range = scope.extentIn(m_open->trace);
    m_state.scope = std::move(scope);
    m_state.mark.reset();
    viewport()->update();
    emit rangeChanged();
}

void TimelineView::showAll()
{
    m_state.mark.reset();
    moveTo(m_target.showing(m_open->whole(), 1));
}

void TimelineView::showMarked(Span span, std::optional<std::size_t> row)
{
    m_state.mark = span;
    showSpan(span);
    if (!row)
        return;
    const std::vector<Row>& rows = m_open->trace.rows;
    const auto first = std::ranges::find(rows, rows[*row].lane, &Row::lane) - rows.begin();
    verticalScrollBar()->setValue(m_layout.topOf(static_cast<std::size_t>(first)) -
                                  TimelineLayout::lanePadding);
    scrollToRow(*row);
}

void TimelineView::takeSelectionAsRange()
{
    if (!m_state.selected) {
        setRange(m_target.span());
        return;
    }
    const Event& event = m_open->trace.events[*m_state.selected];
    if (m_open->trace.actionOf(event).kind == Kind::Range && event.durationNs > 0)
        setScope({event.span(), m_open->structure().launchedBy(*m_state.selected)});
    else
        setRange(event.span());
}

void TimelineView::reveal(EventIndex event)
{
    constexpr double visiblePx = 4;
    const Span span = m_open->trace.events[event].span();
    const double left = m_target.toX(span.beginNs);
    const double right = m_target.toX(span.endNs);
    if (right - left < visiblePx)
        moveTo(m_target.showing({span.beginNs, std::max(span.endNs, span.beginNs + 500)}, 5));
    else if (right < visiblePx || left > m_target.widthPx - visiblePx)
        moveTo(m_target.panned(left - m_target.widthPx / 3));
    scrollToRow(m_open->trace.rowOf(event));
}

void TimelineView::followLink()
{
    if (!m_state.selected || m_state.linked.empty())
        return;
    const Span from = m_open->trace.events[*m_state.selected].span();
    const EventIndex next = m_state.linked.front();
    const Span to = m_open->trace.events[next].span();
    select(next);
    showSpan({std::min(from.beginNs, to.beginNs), std::max(from.endNs, to.endNs)});
    scrollToRow(m_open->trace.rowOf(next));
}

void TimelineView::moveTo(const TimeScale& scale, bool glides)
{
    m_glide.stop();
    m_source = m_state.scale;
    m_target = scale.within(m_open->trace.durationNs);
    if (glides)
        m_glide.start();
    else
        m_state.scale = m_target;
    viewport()->update();
}

/// Around the selected event if it is in sight.
void TimelineView::zoom(double factor)
{
    const double x = m_state.selected ? m_target.toX(m_open->trace.events[*m_state.selected].startNs) : -1;
    moveTo(m_target.zoomed(factor, x >= 0 && x <= m_target.widthPx ? x : m_target.widthPx / 2));
}

void TimelineView::scrollToRow(std::size_t row)
{
    QScrollBar* bar = verticalScrollBar();
    const int top = m_layout.topOf(row) - TimelineLayout::lanePadding;
    bar->setValue(std::min(top, std::max(bar->value(), top + m_layout.rulerHeight() - bar->pageStep())));
}

/// Moves the selection along its row, or to the nearest event of another.
void TimelineView::step(int events, int rows)
{
    const Trace& trace = m_open->trace;
    const std::int64_t from =
        m_state.selected ? static_cast<std::int64_t>(trace.rowOf(*m_state.selected)) + rows : 0;
    const Row& row =
        trace.rows[static_cast<std::size_t>(std::clamp<std::int64_t>(from, 0, std::ssize(trace.rows) - 1))];
    const std::int64_t timeNs =
        m_state.selected ? trace.events[*m_state.selected].startNs : m_target.toTime(0);
    const std::int64_t wanted = m_state.selected && rows == 0
                                    ? std::int64_t{*m_state.selected} + events
                                    : trace.eventsIn(row, {timeNs, farthestNs}).data() - trace.events.data();
    const auto next = static_cast<EventIndex>(std::clamp<std::int64_t>(wanted, row.begin, row.end - 1));
    select(next);
    reveal(next);
}

std::optional<std::size_t> TimelineView::rowAt(const QPoint& point) const
{
    const int y = point.y() - m_layout.rulerHeight();
    return y < 0 ? std::nullopt : m_layout.rowAt(y + verticalScrollBar()->value());
}

std::optional<Bar> TimelineView::barAt(const QPoint& point) const
{
    constexpr double reachPx = 3;
    const std::optional<std::size_t> row = rowAt(point);
    const double x = xOf(point) + 0.5;
    if (!row || x < 0)
        return std::nullopt;
    const std::vector<Bar> bars = barsOf(m_open->trace, m_open->trace.rows[*row], m_state.scale);
    const auto distance = [x](const Bar& bar) { return std::max({0.0, bar.left - x, x - bar.right}); };
    const auto nearest = std::ranges::min_element(bars, {}, distance);
    if (nearest == bars.end() || distance(*nearest) > reachPx)
        return std::nullopt;
    // A click on the mark of a failed call means that call.
    Bar bar = *nearest;
    const auto failure = std::ranges::lower_bound(m_open->failures, bar.first);
    if (failure != m_open->failures.end() && *failure < bar.first + bar.count)
        bar = {bar.left, bar.right, *failure};
    return bar;
}

QString TimelineView::toolTipAt(const QPoint& point) const
{
    const Trace& trace = m_open->trace;
    if (const std::optional<Bar> bar = barAt(point)) {
        const Event& event = trace.events[bar->first];
        if (bar->count > 1)
            return formatCount(bar->count) + " events. Double-click to zoom in.";
        return QString("%1\n%2  %3\n%4")
            .arg(shortName(trace, event).left(120), formatNanoseconds(static_cast<double>(event.durationNs)),
                 outcomeOf(trace, event), detailsOf(trace, event).left(120))
            .trimmed();
    }
    if (const std::optional<std::size_t> row = rowAt(point); row && xOf(point) < 0) {
        const Lane& lane = trace.lanes[trace.rows[*row].lane];
        return (laneName(lane) + '\n' + laneOwner(trace, lane)).trimmed();
    }
    const int y = point.y() - m_layout.rulerHeight();
    if (xOf(point) < 0 || y < 0 || y + verticalScrollBar()->value() >= m_layout.memoryHeight())
        return {};
    return formatByteSum(static_cast<double>(m_open->memory.peakIn(
               {m_state.scale.toTime(xOf(point)), m_state.scale.toTime(xOf(point) + 1)}))) +
           " in use";
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport(),
                       {help->pos() - QPoint(3, 3), QSize(7, 7)});
    return true;
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    m_state.scrollY = verticalScrollBar()->value();
    paintTimeline(*viewport(), *m_open, m_layout, m_state, m_labels);
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    const int height = viewport()->height() - m_layout.rulerHeight();
    m_state.scale.widthPx = m_target.widthPx = std::max(1, viewport()->width() - m_layout.labelWidth());
    verticalScrollBar()->setPageStep(height);
    verticalScrollBar()->setRange(0, std::max(0, m_layout.height() - height));
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    const QPoint turn = event->angleDelta();
    const double x = xOf(event->position().toPoint());
    if (x < 0 || event->modifiers().testFlag(Qt::ShiftModifier))
        verticalScrollBar()->setValue(verticalScrollBar()->value() -
                                      qRound(turn.y() / notch * 3 * m_layout.rowHeight()));
    else if (std::abs(turn.x()) > std::abs(turn.y()))
        moveTo(m_target.panned(-turn.x()));
    else
        moveTo(m_target.zoomed(std::pow(0.7, turn.y() / notch), x));
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    const double stridePx = m_target.widthPx / 5;
    const int key = event->key();
    if (event->modifiers().testFlag(Qt::ShiftModifier) && key >= Qt::Key_Left && key <= Qt::Key_Down &&
        !m_open->trace.rows.empty()) {
        const auto along = [key](int forward, int back) {
            return static_cast<int>(key == forward) - static_cast<int>(key == back);
        };
        step(along(Qt::Key_Right, Qt::Key_Left), along(Qt::Key_Down, Qt::Key_Up));
        return;
    }
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_A:
        moveTo(m_target.panned(-stridePx));
        break;
    case Qt::Key_Right:
    case Qt::Key_D:
        moveTo(m_target.panned(stridePx));
        break;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_W:
        zoom(0.5);
        break;
    case Qt::Key_Minus:
    case Qt::Key_S:
        zoom(2);
        break;
    case Qt::Key_Home:
        showAll();
        break;
    case Qt::Key_F:
        showSpan(m_state.selected ? m_open->trace.events[*m_state.selected].span()
                                  : m_state.range.value_or(m_open->whole()));
        break;
    case Qt::Key_R:
        takeSelectionAsRange();
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        followLink();
        break;
    case Qt::Key_Escape:
        select(std::nullopt);
        setRange(std::nullopt);
        break;
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Mouse) {
        const std::optional<Bar> bar = barAt(event->pos());
        select(bar ? std::optional(bar->first) : std::nullopt);
    }
    emit menuRequested(event->globalPos());
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    const bool selectsRange =
        event->modifiers().testFlag(Qt::ShiftModifier) || event->pos().y() < m_layout.rulerHeight();
    if (event->button() == Qt::LeftButton)
        m_drag = {event->pos(), m_state.scale, verticalScrollBar()->value(), selectsRange};
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag)
        return;
    const QPoint moved = event->pos() - m_drag->from;
    m_drag->hasMoved = m_drag->hasMoved || moved.manhattanLength() >= QApplication::startDragDistance() / 2;
    const Drag drag = *m_drag;
    if (drag.hasMoved && drag.selectsRange) {
        const auto [beginNs, endNs] =
            std::minmax({drag.scale.toTime(xOf(drag.from)), m_state.scale.toTime(xOf(event->pos()))});
        setRange(Span{beginNs, endNs});
    } else if (drag.hasMoved) {
        viewport()->setCursor(Qt::ClosedHandCursor);
        moveTo(drag.scale.panned(-moved.x()), false);
        verticalScrollBar()->setValue(drag.scrollY - moved.y());
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event)
{
    viewport()->unsetCursor();
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->selectsRange) {
        setRange(drag->hasMoved ? m_state.range : std::nullopt);
    } else if (drag && !drag->hasMoved) {
        const std::optional<Bar> bar = barAt(event->pos());
        select(bar ? std::optional(bar->first) : std::nullopt);
    }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const std::optional<Bar> bar = barAt(event->pos()))
        showSpan({m_open->trace.events[bar->first].startNs,
                  m_open->trace.events[bar->first + bar->count - 1].endNs()});
    else
        showAll();
}

} // namespace warpbench::ui
