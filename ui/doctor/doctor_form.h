#pragma once

#include "core/doctor/doctor_job.h"
#include "core/doctor/settings.h"
#include "ui/widgets/forward.h"
#include "ui/widgets/job_host.h"

#include <QWidget>

namespace warpbench::ui {

class SettingsForm;

/// The doctor's three ways in, and the fixes that can still be undone.
class DoctorForm : public QWidget {
    Q_OBJECT

public:
    DoctorForm();

    const SettingsForm& options() const { return *m_options; }

    void setSettings(const doctor::Settings& settings);
    void showJournal();

    /// Starts the job with these settings, which say what to look at.
    void submit(const QJsonObject& subject);

    void setJobHost(const JobHost& jobHost);

signals:
    void submitted();
    void undoRequested(int changeId);

protected:
    void showEvent(QShowEvent* /*event*/) override { showJournal(); }

private:
    QWidget* buildMachineCard();
    QWidget* buildProgramCard();
    QWidget* buildLogCard();
    QWidget* fileButton(const QString& text, const QString& filter, const QString& key);
    void chooseDxdiagAndInf();

    JobHost m_jobHost;
    QWidget* m_machineCard;
    QPlainTextEdit* m_log;
    QJsonObject m_subject; ///< The settings that say what to look at.
    SettingsForm* m_options;
    QWidget* m_journal = new QWidget;
};

} // namespace warpbench::ui
