#include "ui/trace/event_table.h"

#include "core/base/units.h"
#include "core/trace/selection.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>

namespace warpbench::ui {
namespace {

using trace::Lane;

struct Query {
    trace::Span span;
    std::optional<Lane::Type> lanes;
    QString search;
    bool isLongestFirst;
};

std::vector<trace::EventIndex> answer(const trace::Trace& trace, const Query& query,
                                      const std::stop_token& stop)
{
    const trace::EventTest mentions = trace::mentioning(trace, query.search);
    std::vector<trace::EventIndex> events =
        inTimeOrder(trace, query.span, query.lanes ? lanesOf(*query.lanes) : trace::LaneTest(),
                    [&](const trace::Event& event) {
                        throwIfStopped(stop);
                        return !mentions || mentions(event);
                    });
    if (query.isLongestFirst)
        std::ranges::stable_sort(events, std::greater(),
                                 [&](trace::EventIndex event) { return trace.events[event].durationNs; });
    return events;
}

/// A tooltip does not wrap plain text itself.
QString brokenIntoLines(const QString& text)
{
    constexpr qsizetype lineLength = 110;
    QStringList lines;
    for (qsizetype start = 0; start < text.size() && lines.size() < 30; start += lineLength)
        lines << text.mid(start, lineLength);
    return lines.join('\n');
}

} // namespace

/// Some of a trace's events, a row each. A cell is worded only when it is asked for.
class EventModel : public RowModel {
public:
    explicit EventModel(SharedTrace open, QObject* parent = nullptr)
        : RowModel({{"Start", true},
                    {"Duration", true},
                    {"Where"},
                    {"Name"},
                    {"Result"},
                    {"Arguments and details"}},
                   parent),
          m_open(std::move(open))
    {
    }

    void setEvents(std::vector<trace::EventIndex> events)
    {
        m_events = std::move(events);
        setRows(m_events.size(), [this](std::size_t row) { return cellsOf(m_events[row]); });
    }

    trace::EventIndex eventAt(int row) const { return m_events[static_cast<std::size_t>(row)]; }

    std::optional<int> rowOf(trace::EventIndex event) const
    {
        const auto found = std::ranges::find(m_events, event);
        return found == m_events.end() ? std::nullopt
                                       : std::optional(static_cast<int>(found - m_events.begin()));
    }

    /// The first failed call below `row`, going on from the top.
    std::optional<int> nextFailure(int row) const
    {
        const int count = rowCount({});
        for (int step = 1; step <= count; ++step) {
            if (const int next = (row + step) % count;
                m_open->trace.events[eventAt(next)].status == trace::Status::Failed)
                return next;
        }
        return std::nullopt;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        constexpr int nameColumn = 3;
        if (!index.isValid())
            return {};
        const trace::Event& event = m_open->trace.events[eventAt(index.row())];
        if (role == Qt::DisplayRole && index.column() == nameColumn)
            return shortName(m_open->trace, event);
        if (role == Qt::ToolTipRole) {
            const QString text = cellsOf(eventAt(index.row())).at(index.column()).toString();
            return text.isEmpty() || index.column() < nameColumn ? QVariant()
                                                                 : plainToolTip(brokenIntoLines(text));
        }
        if (role == Qt::ForegroundRole && event.status == trace::Status::Failed)
            return Colours(QGuiApplication::palette()).error;
        return RowModel::data(index, role);
    }

private:
    /// With the whole name, as it is copied.
    QVariantList cellsOf(trace::EventIndex index) const
    {
        const trace::Trace& trace = m_open->trace;
        const trace::Event& event = trace.events[index];
        return {trace::formatOffset(event.startNs),
                formatNanoseconds(static_cast<double>(event.durationNs)),
                laneName(trace.laneOf(index)),
                trace::toQString(trace.nameOf(event)),
                outcomeOf(trace, event),
                detailsOf(trace, event)};
    }

    SharedTrace m_open;
    std::vector<trace::EventIndex> m_events;
};

EventTable::EventTable(const SharedTrace& open)
    : m_open(open),
      m_span(open->whole()),
      m_model(new EventModel(open, this)),
      m_search(new QLineEdit),
      m_kind(new QComboBox),
      m_order(new QComboBox),
      m_count(new Label({}, Label::Style::Muted)),
      m_nextError(makeStepButton("Next error", Qt::Key_F8)),
      m_table(new RowTable("Events", m_model)),
      m_task([this](const Error& error) { emit failed(error); })
{
    m_search->setAccessibleName("Search");
    m_search->setPlaceholderText("Search names, results and arguments");
    m_search->setClearButtonEnabled(true);
    m_kind->setAccessibleName("Kind of event");
    for (const auto& [text, type] : {std::pair{"Calls", Lane::Type::Calls},
                                     {"GPU work", Lane::Type::Stream},
                                     {"Ranges", Lane::Type::Ranges}})
        m_kind->addItem(text, static_cast<int>(type));
    m_kind->addItem("Everything");
    m_order->setAccessibleName("Order");
    m_order->addItems({"In order of time", "Longest first"});
    m_count->setObjectName("eventCount");
    setUpTable();

    layOut(
        this,
        {makeRow({{m_search, 2}, m_kind, m_order, {m_count, 1}, m_nextError}, spacing::normal), {m_table, 1}},
        {spacing::wide, spacing::tight, spacing::wide, 0}, spacing::tight);

    connect(m_search, &QLineEdit::textChanged, this, &EventTable::refresh);
    for (QComboBox* choice : {m_kind, m_order})
        connect(choice, &QComboBox::currentIndexChanged, this, &EventTable::refresh);
    connect(m_nextError, &QPushButton::clicked, this, [this] {
        if (const std::optional<int> row = m_model->nextFailure(m_table->currentIndex().row()))
            goToRow(*row);
    });
}

void EventTable::setUpTable()
{
    m_table->fitColumns({"00,000.000 ms", "Duration", "GPU 0 stream 00", "cudaStreamCreateWithFlags",
                         m_open->failures.empty() ? "Result" : "cudaErrorMemoryAllocation"});
    m_table->offerCopy("Copy event", [this](int row) { return m_model->rowAsText(row); });
    connect(m_table, &RowTable::rowSelected, this, [this](int row) {
        if (const trace::EventIndex event = m_model->eventAt(row); std::exchange(m_selected, event) != event)
            emit eventChosen(event);
    });
}

void EventTable::setSpan(trace::Span span)
{
    m_span = span;
    refresh();
}

void EventTable::select(std::optional<trace::EventIndex> event)
{
    m_selected = event;
    if (const std::optional<int> row = event ? m_model->rowOf(*event) : std::nullopt)
        goToRow(*row);
    else
        m_table->clearSelection();
}

void EventTable::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale)
        refresh();
}

void EventTable::refresh()
{
    m_isStale = !isVisible();
    if (m_isStale)
        return;
    const QVariant type = m_kind->currentData();
    const Query query{m_span,
                      type.isValid() ? std::optional(static_cast<Lane::Type>(type.toInt())) : std::nullopt,
                      m_search->text(), m_order->currentIndex() == 1};
    m_count->setText("Searching…");
    m_task.start(
        [open = m_open, query](const std::stop_token& stop) { return answer(open->trace, query, stop); },
        [this](std::vector<trace::EventIndex> events) { showEvents(std::move(events)); });
}

void EventTable::showEvents(std::vector<trace::EventIndex> events)
{
    m_count->setText(RowTable::countText(events.size(), "event", "events"));
    events.resize(std::min(events.size(), RowTable::maxRows));
    m_model->setEvents(std::move(events));
    m_nextError->setEnabled(!m_open->failures.empty() && m_model->nextFailure(-1));
    select(m_selected);
}

void EventTable::goToRow(int row)
{
    const QModelIndex index = m_model->index(row, std::max(0, m_table->currentIndex().column()));
    const bool isInSight = m_table->viewport()->rect().contains(m_table->visualRect(index).center());
    m_table->setCurrentIndex(index);
    if (!isInSight)
        m_table->scrollTo(index, QTableView::PositionAtCenter);
}

} // namespace warpbench::ui
