#pragma once

#include "ui/trace/open_trace.h"

#include <QAbstractTableModel>

#include <optional>

namespace warpbench::ui {

/// Some of a trace's events, a row each. A cell is worded only when it is asked for.
class EventModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Start, Duration, Where, Name, Result, Details, ColumnCount };

    explicit EventModel(SharedTrace open, QObject* parent = nullptr);

    void setEvents(std::vector<trace::EventIndex> events);
    trace::EventIndex eventAt(int row) const { return m_events[static_cast<std::size_t>(row)]; }
    std::optional<int> rowOf(trace::EventIndex event) const;

    /// The first failed call below `row`, going on from the top.
    std::optional<int> nextFailure(int row) const;

    /// Tab-separated, and with the whole name.
    QString rowAsText(int row) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(int row, int column, bool isWhole) const;

    SharedTrace m_open;
    std::vector<trace::EventIndex> m_events;
};

} // namespace warpbench::ui
