#pragma once

#include "core/device/survey.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class MonitorView;
class TabCard;

/// The GPUs of a survey, one at a time: live, or as a run recorded them.
class SurveyView : public QWidget {
    Q_OBJECT

public:
    /// `recorded` says when, and is empty for a live view. `controls` join its header.
    SurveyView(device::Survey survey, QString recorded, const QList<QWidget*>& controls);

    void setReadings(const QList<device::Reading>& readings);

private:
    void showChosenDevice();

    device::Survey m_survey;
    QString m_recorded;
    QWidget* m_controls;
    QComboBox* m_chooser;
    QWidget* m_body = nullptr;
    TabCard* m_tabs = nullptr;
    MonitorView* m_monitor = nullptr;
};

} // namespace warpbench::ui
