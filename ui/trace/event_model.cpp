#include "ui/trace/event_model.h"

#include "core/base/units.h"
#include "core/trace/wording.h"
#include "ui/widgets/label.h"
#include "ui/widgets/theme.h"

#include <QGuiApplication>

namespace warpbench::ui {
namespace {

QVariant alignmentOf(int column)
{
    return (Qt::AlignVCenter | (column <= EventModel::Duration ? Qt::AlignRight : Qt::AlignLeft)).toInt();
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

EventModel::EventModel(SharedTrace open, QObject* parent)
    : QAbstractTableModel(parent), m_open(std::move(open))
{
}

void EventModel::setEvents(std::vector<trace::EventIndex> events)
{
    beginResetModel();
    m_events = std::move(events);
    endResetModel();
}

std::optional<int> EventModel::rowOf(trace::EventIndex event) const
{
    const auto found = std::ranges::find(m_events, event);
    return found == m_events.end() ? std::nullopt : std::optional(static_cast<int>(found - m_events.begin()));
}

std::optional<int> EventModel::nextFailure(int row) const
{
    const int count = rowCount({});
    for (int step = 1; step <= count; ++step) {
        if (const int next = (row + step) % count;
            m_open->trace.events[eventAt(next)].status == trace::Status::Failed)
            return next;
    }
    return std::nullopt;
}

QString EventModel::rowAsText(int row) const
{
    QStringList cells;
    for (int column = 0; column < ColumnCount; ++column)
        cells << textOf(row, column, true);
    return cells.join('\t');
}

int EventModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_events.size());
}

int EventModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString EventModel::textOf(int row, int column, bool isWhole) const
{
    const trace::Trace& trace = m_open->trace;
    const trace::Event& event = trace.events[eventAt(row)];
    switch (column) {
    case Start:
        return trace::formatOffset(event.startNs);
    case Duration:
        return formatNanoseconds(static_cast<double>(event.durationNs));
    case Where:
        return laneName(trace.laneOf(eventAt(row)));
    case Name:
        return isWhole ? trace::toQString(trace.nameOf(event)) : shortName(trace, event);
    case Result:
        return outcomeOf(trace, event);
    default:
        return detailsOf(trace, event);
    }
}

QVariant EventModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole)
        return textOf(index.row(), index.column(), false);
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(index.column());
    if (role == Qt::ToolTipRole && index.column() >= Name) {
        const QString text = textOf(index.row(), index.column(), true);
        return text.isEmpty() ? QVariant() : plainToolTip(brokenIntoLines(text));
    }
    if (role == Qt::ForegroundRole &&
        m_open->trace.events[eventAt(index.row())].status == trace::Status::Failed)
        return Colours(QGuiApplication::palette()).error;
    return {};
}

QVariant EventModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::DisplayRole)
        return QStringList{"Start", "Duration", "Where", "Name", "Result", "Arguments and details"}.value(
            section);
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

} // namespace warpbench::ui
