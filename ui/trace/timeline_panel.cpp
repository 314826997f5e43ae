#include "ui/trace/timeline_panel.h"

#include "core/base/units.h"
#include "core/trace/describe.h"
#include "ui/trace/timeline_view.h"
#include "ui/widgets/label.h"

#include <QMenu>
#include <QToolButton>

namespace warpbench::ui {
namespace {

QAbstractButton* makeToolButton(const QString& text)
{
    auto* button = new QToolButton;
    button->setText(text);
    return button;
}

QString describeSpan(trace::Span span)
{
    return QString("%1 from %2")
        .arg(formatNanoseconds(static_cast<double>(span.lengthNs())), trace::formatOffset(span.beginNs));
}

} // namespace

TimelinePanel::TimelinePanel(const SharedTrace& open)
    : m_open(open),
      m_timeline(new TimelineView(open)),
      m_headline(new Label),
      m_details(new Label({}, Label::Style::Muted)),
      m_link(makeToolButton({})),
      m_lab(makeToolButton("Open in the lab")),
      m_doctor(makeToolButton("Ask the doctor")),
      m_clearRange(makeToolButton("Clear the range"))
{
    m_headline->setObjectName("selection");
    m_details->setObjectName("selectionDetails");
    QAbstractButton* showAll = makeToolButton("Show all");
    QBoxLayout* strip =
        makeRow({{makeColumn({m_headline, m_details}, 0), 1}, m_doctor, m_lab, m_link, m_clearRange, showAll},
                -1, {spacing::normal, 0, spacing::normal, 0});
    content()->setContentsMargins(1, spacing::tight, 1, spacing::tight);
    content()->setSpacing(spacing::tight);
    fill(content(), {{m_timeline, 1}, strip});

    connect(m_timeline, &TimelineView::selectionChanged, this, &TimelinePanel::refresh);
    connect(m_timeline, &TimelineView::rangeChanged, this, &TimelinePanel::refresh);
    connect(m_timeline, &TimelineView::menuRequested, this, &TimelinePanel::showMenu);
    connect(m_lab, &QAbstractButton::clicked, this,
            [this] { emit labRequested(m_timeline->state().selected.value_or(0)); });
    connect(showAll, &QAbstractButton::clicked, m_timeline, &TimelineView::showAll);
    connect(m_link, &QAbstractButton::clicked, m_timeline, &TimelineView::followLink);
    connect(m_clearRange, &QAbstractButton::clicked, this, [this] { m_timeline->setRange(std::nullopt); });
    connect(m_doctor, &QAbstractButton::clicked, this, [this] {
        const trace::Event& call = m_open->trace.events[m_timeline->state().selected.value_or(0)];
        emit doctorRequested(
            trace::errorTextOf(shortName(m_open->trace, call), outcomeOf(m_open->trace, call)));
    });
    refresh();
}

void TimelinePanel::showMenu(const QPoint& onScreen)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAbstractButton* button : {m_lab, m_doctor, m_link, m_clearRange}) {
        if (button->isVisible())
            menu->addAction(button->text(), button, &QAbstractButton::click);
    }
    menu->addAction("Show all", m_timeline, &TimelineView::showAll);
    menu->popup(onScreen);
}

void TimelinePanel::refresh()
{
    const trace::Trace& trace = m_open->trace;
    const TimelineState& state = m_timeline->state();
    m_clearRange->setVisible(state.range.has_value());
    m_link->setVisible(!state.linked.empty());
    m_lab->setVisible(state.selected &&
                      trace.actionOf(trace.events[*state.selected]).kind == trace::Kind::Kernel);
    m_doctor->setVisible(state.selected && trace.events[*state.selected].status == trace::Status::Failed);
    if (!state.selected && state.scope) {
        m_headline->setText(QString("The figures and tables cover %1, and the GPU work launched in it.")
                                .arg(describeSpan(state.scope->host)));
        m_details->setText("Press Esc to clear the range.");
        return;
    }
    if (!state.selected) {
        m_headline->setText(state.range
                                ? QString("The figures and tables cover %1.").arg(describeSpan(*state.range))
                                : "Drag along the ruler to select a range, or click an event.");
        m_details->setText("Scroll or use W and S to zoom. Drag or use A and D to pan.");
        return;
    }
    const trace::Event& event = trace.events[*state.selected];
    m_headline->setText(
        joinedParts({describeSpan(event.span()), outcomeOf(trace, event), shortName(trace, event)}, " · "));
    const QString details = detailsOf(trace, event);
    m_details->setText(details.isEmpty() ? laneName(trace.laneOf(*state.selected)) : details);
    m_link->setText(isCall(trace.actionOf(event).kind) ? "Go to its GPU work" : "Go to its call");
}

} // namespace warpbench::ui
