#pragma once

#include "core/doctor/doctor_job.h"
#include "ui/widgets/venue.h"

#include <QWidget>

class QBoxLayout;
class QPlainTextEdit;

namespace warpbench::ui {

/// The doctor's three ways in, and the fixes that can still be undone.
class DoctorForm : public QWidget {
    Q_OBJECT

public:
    explicit DoctorForm(QWidget* parent = nullptr);

    void showJournal();

    void setVenue(const Venue& venue);

signals:
    void submitted(const warpbench::doctor::Settings& settings);
    void undoRequested(int changeId);

protected:
    void showEvent(QShowEvent* event) override;

private:
    using PathSetting = QString doctor::Settings::*;

    QWidget* buildMachineCard();
    QWidget* buildProgramCard();
    QWidget* buildLogCard();
    QWidget* fileButton(const QString& text, const QString& filter, PathSetting setting);
    void chooseDxdiagAndInf();

    Venue m_venue;
    QWidget* m_machineCard;
    QPlainTextEdit* m_log;
    QBoxLayout* m_layout;
    QWidget* m_journal = nullptr;
};

} // namespace warpbench::ui
