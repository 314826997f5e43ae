#pragma once

#include "core/trace/analysis/summary.h"

#include <QWidget>

namespace warpbench::ui {

/// The failed calls, and what took most time. Its rows lead on to the other views.
class SummaryView : public QWidget {
    Q_OBJECT

public:
    SummaryView();

    void setSummary(const trace::Summary& summary);

signals:
    void totalChosen(const warpbench::trace::Total& total);
    void labRequested(const QString& kernel);
    void failureChosen(const warpbench::trace::Failure& failure);
    void doctorRequested(const QString& errorText);

private:
    QWidget* buildFailures(const trace::Summary& summary);

    QWidget* m_body;
};

} // namespace warpbench::ui
