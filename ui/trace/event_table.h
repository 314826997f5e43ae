#pragma once

#include "ui/trace/open_trace.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class EventModel;
class RowTable;

/// The calls, or the other events, in a table that can be searched. It is filled only once it is shown.
class EventTable : public QWidget {
    Q_OBJECT

public:
    explicit EventTable(const SharedTrace& open);

    void setSpan(trace::Span span);

    /// Follows a choice made elsewhere, if the event has a row.
    void select(std::optional<trace::EventIndex> event);

signals:
    void eventChosen(trace::EventIndex event);
    void failed(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void setUpTable();
    void refresh();
    void showEvents(std::vector<trace::EventIndex> events);
    void goToRow(int row);

    SharedTrace m_open;
    trace::Span m_span;
    std::optional<trace::EventIndex> m_selected;
    bool m_isStale = true;
    EventModel* m_model;
    QLineEdit* m_search;
    QComboBox* m_kind;
    QComboBox* m_order;
    QLabel* m_count;
    QPushButton* m_nextError;
    RowTable* m_table;
    BackgroundTask m_task;
};

} // namespace warpbench::ui
