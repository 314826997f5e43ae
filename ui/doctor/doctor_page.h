#pragma once

#include "core/doctor/doctor_job.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {

class DoctorForm;

class DoctorPage : public Page {
    Q_OBJECT

public:
    explicit DoctorPage(QWidget* parent = nullptr);

    QString title() const override { return "Doctor"; }
    QString jobKind() const override { return doctor::jobKind; }
    void showRun(const QString& projectPath, const Run& run) override;
    void setJobHost(const JobHost& jobHost) override;

    /// Checks the jobs' host, with another job's error as the log.
    void diagnose(const Error& error);

private:
    /// A fix that was just tried. The next run tells whether it worked.
    struct Attempt {
        doctor::Finding finding;
        doctor::Settings settings; ///< Of that run.
        doctor::Settings settingsBefore;
        int changeId = 0; ///< If Warpbench applied it.
        QString change;

        QString outcomeText(bool remains) const;
    };

    void start(const doctor::Settings& settings);
    void checkHere(const doctor::Settings& settings);
    void offer(const doctor::Finding& finding, const doctor::Action& action,
               const doctor::Settings& settings);
    void reportingErrors(const std::function<void()>& step);
    QWidget* buildHeader(const Run& run);
    QWidget* buildNextSteps(doctor::Settings settings);
    QWidget* buildOutcome(const Attempt& attempt, const Run& run);
    QWidget* buildTabs(const Run& run);

    DoctorForm* m_form;
    std::optional<Attempt> m_attempt;
};

} // namespace warpbench::ui
