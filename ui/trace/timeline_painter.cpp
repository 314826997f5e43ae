#include "ui/trace/timeline_painter.h"

#include "core/base/units.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QWidget>
#include <QtMath>

namespace warpbench::ui {
namespace {

using namespace trace;

QString tickLabel(std::int64_t timeNs, std::int64_t stepNs)
{
    if (stepNs >= 100'000'000)
        return QString::number(static_cast<double>(timeNs) / 1e9, 'f', stepNs < 1'000'000'000 ? 1 : 0) + " s";
    const int decimals = std::max(0, 6 - static_cast<int>(std::log10(static_cast<double>(stepNs)) + 0.01));
    return formatOffset(timeNs, decimals);
}

/// Paints one frame. Its origin is where the ruler and the labels meet.
class Frame {
public:
    Frame(QWidget& surface, const OpenTrace& open, const TimelineLayout& layout, const TimelineState& state,
          QHash<std::uint32_t, QString>& labels)
        : m_painter(&surface),
          m_colours(surface.palette()),
          m_open(open),
          m_trace(open.trace),
          m_layout(layout),
          m_state(state),
          m_labels(labels),
          m_area(0, 0, surface.width() - layout.labelWidth(), surface.height() - layout.rulerHeight())
    {
        m_painter.fillRect(surface.rect(), m_colours.surface);
        m_painter.translate(layout.labelWidth(), layout.rulerHeight());
    }

    void paint()
    {
        paintRuler();
        m_painter.setClipRect(m_area.adjusted(-m_layout.labelWidth(), 0, 0, 0));
        forEachVisibleRow([this](std::size_t row) { paintLabel(row); });
        paintMemoryLabel();
        m_painter.setClipRect(m_area);
        paintMemory();
        forEachVisibleRow([this](std::size_t row) {
            paintBars(row);
            paintFailures(row);
        });
        paintRange(m_state.range);
        paintRange(m_state.mark);
        paintSelection();
        m_painter.setClipping(false);
        drawDivider(m_area.height() - 1);
    }

private:
    int topOf(std::size_t row) const { return m_layout.topOf(row) - m_state.scrollY; }

    /// Far beyond the edges, the painter's coordinates would overflow.
    double onScreen(double x) const { return std::clamp(x, -4.0, m_area.width() + 4.0); }

    void forEachVisibleRow(const std::function<void(std::size_t)>& paintRow) const
    {
        for (std::size_t row = m_layout.firstRowFrom(m_state.scrollY);
             row < m_trace.rows.size() && topOf(row) < m_area.height(); ++row)
            paintRow(row);
    }

    QRect rectOf(double left, double right, std::size_t row) const
    {
        const int x = qFloor(onScreen(left));
        return {x, topOf(row), std::max(1, qFloor(onScreen(right)) - x), m_layout.rowHeight() - 1};
    }

    QRect rectOf(EventIndex index) const
    {
        const Event& event = m_trace.events[index];
        return rectOf(m_state.scale.toX(event.startNs), m_state.scale.toX(event.endNs()),
                      m_trace.rowOf(index));
    }

    void paintRuler()
    {
        const TimeScale& scale = m_state.scale;
        const int roomPx = m_painter.fontMetrics().horizontalAdvance("00,000.000000 ms");
        const std::int64_t stepNs = std::llround(roundStep(roomPx / scale.widthPx * scale.lengthNs));
        const int height = m_layout.rulerHeight();
        m_painter.setClipRect(m_area.adjusted(0, -height, 0, 0));
        m_painter.setPen(m_colours.mutedText);
        for (std::int64_t timeNs = std::max<std::int64_t>(0, scale.toTime(0) / stepNs * stepNs);
             timeNs <= scale.span().endNs; timeNs += stepNs) {
            const int x = qFloor(scale.toX(timeNs));
            const QString label = tickLabel(timeNs, stepNs);
            const QRect room(x + spacing::tight, -height, m_painter.fontMetrics().horizontalAdvance(label),
                             height);
            m_painter.fillRect(x, -height + spacing::tight, 1, m_area.height() + height, m_colours.grid);
            if (x >= 0 && room.right() < m_area.width())
                m_painter.drawText(room, Qt::AlignVCenter | Qt::TextDontClip, label);
        }
        m_painter.setClipping(false);
        m_painter.fillRect(-m_layout.labelWidth(), -1, m_layout.labelWidth() + m_area.width(), 1,
                           m_colours.border);
        m_painter.fillRect(-1, -height, 1, height + m_area.height(), m_colours.border);
    }

    /// The second part is dimmer, and gives way first.
    void drawLabel(int top, const QString& name, const QString& detail)
    {
        QRect room(spacing::normal - m_layout.labelWidth(), top,
                   m_layout.labelWidth() - spacing::normal - spacing::tight, m_layout.rowHeight());
        for (const auto& [text, colour] : {std::pair{name, m_colours.text}, {detail, m_colours.mutedText}}) {
            const QString shown = m_painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width());
            m_painter.setPen(colour);
            m_painter.drawText(room, Qt::AlignVCenter, shown);
            if (!shown.isEmpty())
                room.setLeft(room.left() + m_painter.fontMetrics().horizontalAdvance(shown + "  "));
        }
    }

    void drawDivider(int y)
    {
        m_painter.fillRect(-m_layout.labelWidth(), y, m_layout.labelWidth() + m_area.width(), 1,
                           m_colours.grid);
    }

    /// A tall lane's name stays in sight as it scrolls.
    void paintLabel(std::size_t row)
    {
        const std::uint32_t lane = m_trace.rows[row].lane;
        if (row == m_layout.firstRowFrom(m_state.scrollY) || m_trace.rows[row - 1].lane != lane) {
            const bool hasMoreRows = row + 1 < m_trace.rows.size() && m_trace.rows[row + 1].lane == lane;
            drawLabel(hasMoreRows ? std::max(0, topOf(row)) : topOf(row), laneName(m_trace.lanes[lane]),
                      laneOwner(m_trace, m_trace.lanes[lane]));
        }
        if (row + 1 == m_trace.rows.size() || m_trace.rows[row + 1].lane != lane)
            drawDivider(topOf(row) + m_layout.rowHeight() + TimelineLayout::lanePadding - 1);
    }

    void paintMemoryLabel()
    {
        if (m_open.memory.isEmpty())
            return;
        drawLabel(-m_state.scrollY, "GPU memory", {});
        drawLabel(m_layout.rowHeight() - m_state.scrollY - 2, {},
                  "at most " +
                      formatByteSum(static_cast<double>(m_open.memory.peakIn(m_state.scale.span()))));
        drawDivider(m_layout.memoryHeight() - m_state.scrollY - 1);
    }

    void paintMemory()
    {
        const TimeScale& scale = m_state.scale;
        const auto peak = static_cast<double>(m_open.memory.peakIn(scale.span()));
        const int bottom = m_layout.memoryHeight() - m_state.scrollY - 1;
        const QColor fill = blend(m_colours.surface, m_colours.primary, 0.3);
        for (int x = 0; peak > 0 && bottom > 0 && x < m_area.width() && scale.toTime(x) <= m_trace.durationNs;
             ++x) {
            const auto held =
                static_cast<double>(m_open.memory.peakIn({scale.toTime(x), scale.toTime(x + 1)}));
            const int height =
                qCeil(held / peak * (m_layout.memoryHeight() - 2 * TimelineLayout::lanePadding));
            m_painter.fillRect(x, bottom - height, 1, height, fill);
            m_painter.fillRect(x, bottom - height, 1, std::min(1, height), m_colours.primary);
        }
    }

    /// Hue tells the kind. GPU work is solid and the host's pale, and neighbours differ a little by name.
    QColor colourOf(const Event& event, bool isAlone) const
    {
        const Action& action = m_trace.actionOf(event);
        const double shade = isAlone ? 0.06 * (action.name % 4) : 0;
        if (isAlone && event.status != Status::Done)
            return event.status == Status::Failed ? m_colours.error : m_colours.warning;
        if (action.kind == Kind::Range)
            return blend(m_colours.surface, m_colours.success, isAlone ? 0.22 + shade : 0.6);
        if (isCall(action.kind))
            return blend(m_colours.surface, m_colours.text, isAlone ? 0.16 + shade / 2 : 0.5);
        if (action.kind != Kind::Kernel)
            return blend(m_colours.secondary, m_colours.surface, shade);
        return blend(m_open.isCollective[event.action] ? m_colours.success : m_colours.primary,
                     m_colours.surface, shade);
    }

    void paintBars(std::size_t row)
    {
        constexpr int narrowPx = 4;
        constexpr int labelledPx = 46;
        const bool isStream = m_trace.lanes[m_trace.rows[row].lane].type == Lane::Type::Stream;
        for (const Bar& bar : barsOf(m_trace, m_trace.rows[row], m_state.scale)) {
            const Event& event = m_trace.events[bar.longest];
            const QRect rect = rectOf(bar.left, bar.right, row);
            if (bar.count > 1 || rect.width() < narrowPx) {
                m_painter.fillRect(rect.adjusted(0, 0, bar.count > 1 ? 1 : 0, 0),
                                   blend(m_colours.surface, colourOf(event, false), 0.4 + 0.6 * bar.fill));
                continue;
            }
            m_painter.fillRect(rect.adjusted(0, 0, -1, 0), colourOf(event, true));
            if (rect.width() < labelledPx)
                continue;
            QString& label = m_labels[event.action];
            if (label.isNull())
                label = shortName(m_trace, event).left(160);
            const QRect room = rect.intersected(m_area.adjusted(0, -rect.height(), 0, rect.height()))
                                   .adjusted(spacing::tight, 0, -2, 0);
            m_painter.setPen(isStream || event.status != Status::Done ? m_colours.surface : m_colours.text);
            m_painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                               m_painter.fontMetrics().elidedText(label.left(room.width() / 3),
                                                                  Qt::ElideRight, room.width()));
        }
    }

    /// A failed call has a mark at any zoom.
    void paintFailures(std::size_t row)
    {
        const std::span<const Event> visible = m_trace.eventsIn(m_trace.rows[row], m_state.scale.span());
        if (visible.empty())
            return;
        const auto end = std::ranges::upper_bound(m_open.failures, m_trace.indexOf(visible.back()));
        const auto xOf = [this](EventIndex call) { return m_state.scale.toX(m_trace.events[call].startNs); };
        for (auto call = std::ranges::lower_bound(m_open.failures, m_trace.indexOf(visible.front()));
             call != end; call = std::ranges::upper_bound(std::next(call), end, xOf(*call) + 3, {}, xOf)) {
            const QRect rect = rectOf(*call);
            m_painter.fillRect(rect.left() - 1, rect.top() - 2, 3, rect.height() + 4, m_colours.error);
            m_painter.fillRect(rect.left() - 3, rect.top() - 2, 7, 3, m_colours.error);
        }
    }

    void paintRange(const std::optional<Span>& span)
    {
        if (!span)
            return;
        const int left = qFloor(onScreen(m_state.scale.toX(span->beginNs)));
        const int right = qFloor(onScreen(m_state.scale.toX(span->endNs)));
        QColor veil = m_colours.surface;
        veil.setAlphaF(0.7F);
        m_painter.fillRect(QRect(0, 0, std::max(0, left), m_area.height()), veil);
        m_painter.fillRect(QRect(right, 0, std::max(0, m_area.width() - right), m_area.height()), veil);
        m_painter.setClipRect(m_area.adjusted(0, -spacing::tight, 0, 0));
        m_painter.fillRect(left, -3, right - left, 3, m_colours.primary);
        for (const int x : {left, right})
            m_painter.fillRect(x, -3, 1, m_area.height() + 3, m_colours.primary);
        m_painter.setClipRect(m_area);
    }

    void paintSelection()
    {
        constexpr std::size_t maxLinks = 100;
        if (!m_state.selected)
            return;
        // On the edge that faces the other event, so that no line crosses a label.
        const auto startOf = [this](EventIndex event, EventIndex other) {
            constexpr double farPx = 1e6;
            return QPointF(
                std::clamp(m_state.scale.toX(m_trace.events[event].startNs), -farPx, farPx),
                std::clamp<double>(rectOf(other).center().y(), rectOf(event).top(), rectOf(event).bottom()));
        };
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(m_colours.text, 1.2));
        for (const EventIndex other :
             std::span(m_state.linked).first(std::min(maxLinks, m_state.linked.size()))) {
            m_painter.drawLine(startOf(*m_state.selected, other), startOf(other, *m_state.selected));
            m_painter.drawRect(rectOf(other));
        }
        m_painter.setPen(QPen(m_colours.text, 2));
        m_painter.drawRect(rectOf(*m_state.selected));
    }

    QPainter m_painter;
    Colours m_colours;
    const OpenTrace& m_open;
    const Trace& m_trace;
    const TimelineLayout& m_layout;
    const TimelineState& m_state;
    QHash<std::uint32_t, QString>& m_labels;
    QRect m_area;
};

} // namespace

void paintTimeline(QWidget& surface, const OpenTrace& open, const TimelineLayout& layout,
                   const TimelineState& state, QHash<std::uint32_t, QString>& labels)
{
    Frame(surface, open, layout, state, labels).paint();
}

} // namespace warpbench::ui
