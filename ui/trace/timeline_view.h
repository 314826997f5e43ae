#pragma once

#include "ui/trace/timeline_painter.h"

#include <QAbstractScrollArea>
#include <QVariantAnimation>

namespace warpbench::ui {

/// A lane for each stream and thread on one axis of time. docs/trace.md lists its gestures and keys.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(SharedTrace open);

    const TimelineState& state() const { return m_state; }

    /// As high as all its lanes.
    int fullHeight() const { return m_layout.rulerHeight() + m_layout.height(); }

    /// What it shows, or will once it has stopped moving.
    const trace::TimeScale& scale() const { return m_target; }

    /// The middle of an event, in the viewport.
    QPoint placeOf(trace::EventIndex event) const;

    void select(std::optional<trace::EventIndex> event);
    void setRange(std::optional<trace::Span> range);

    /// Makes that the range, with only the work that it launched.
    void setScope(trace::Scope scope);

    void showSpan(trace::Span span) { moveTo(m_target.showing(span, 0.15)); }
    void showAll();

    /// Zooms to a span and marks it, until the range changes or all is shown. `row` comes into sight with as
    /// much of its lane as fits.
    void showMarked(trace::Span span, std::optional<std::size_t> row);

    /// Scrolls to an event, and zooms only if it could not be made out.
    void reveal(trace::EventIndex event);

    /// Goes from a call to its GPU work or back, and shows both.
    void followLink();

signals:
    void selectionChanged();
    void rangeChanged();
    void menuRequested(const QPoint& onScreen); ///< For the selection.

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Drag {
        QPoint from;
        trace::TimeScale scale;
        int scrollY = 0;
        bool selectsRange = false;
        bool hasMoved = false;
    };

    void moveTo(const trace::TimeScale& scale, bool glides = true);
    void zoom(double factor);
    void takeSelectionAsRange();
    void scrollToRow(std::size_t row);
    void step(int events, int rows);
    double xOf(const QPoint& point) const { return point.x() - m_layout.labelWidth(); }
    std::optional<std::size_t> rowAt(const QPoint& point) const;
    std::optional<trace::Bar> barAt(const QPoint& point) const;
    QString toolTipAt(const QPoint& point) const;

    SharedTrace m_open;
    TimelineLayout m_layout;
    TimelineState m_state;
    trace::TimeScale m_source;
    trace::TimeScale m_target;
    QVariantAnimation m_glide;
    std::optional<Drag> m_drag;
    QHash<std::uint32_t, QString> m_labels;
};

} // namespace warpbench::ui
