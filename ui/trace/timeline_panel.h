#pragma once

#include "ui/trace/open_trace.h"
#include "ui/widgets/card.h"

namespace warpbench::ui {

class TimelineView;

/// The timeline, over a strip that tells of its selection and offers the next step.
class TimelinePanel : public Card {
    Q_OBJECT

public:
    explicit TimelinePanel(const SharedTrace& open);

    TimelineView* timeline() const { return m_timeline; }

signals:
    void doctorRequested(const QString& errorText);
    void labRequested(trace::EventIndex launch);

private:
    void refresh();
    void showMenu(const QPoint& onScreen);

    SharedTrace m_open;
    TimelineView* m_timeline;
    QLabel* m_headline;
    QLabel* m_details;
    QAbstractButton* m_link;
    QAbstractButton* m_lab;
    QAbstractButton* m_doctor;
    QAbstractButton* m_clearRange;
};

} // namespace warpbench::ui
