#include "core/base/file_names.h"
#include "core/base/units.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/fix/journal.h"
#include "core/input/text_source.h"
#include "core/output/file_content.h"
#include "registry.h"
#include "ui/doctor/doctor_form.h"
#include "ui/doctor/findings_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace warpbench::ui {
namespace {

using doctor::Finding;
using doctor::Settings;

QWidget* makeTableTab(const Topic& topic)
{
    auto* table = new TableView(topic.title, TableView::Form::Scrolling);
    table->setTables({topic.table});
    return holding(
        makeColumn({makeParagraph(topic.explanation), {table, 1}}, spacing::normal, spacing::insideTab));
}

bool isBinary(const QString& path)
{
    const QByteArray start = readFileStart(path, 4);
    return start == "\177ELF" || start.startsWith("MZ");
}

/// Other pages' JSON files speak of CUDA too.
bool isLogAboutCuda(const QString& path)
try {
    static const QRegularExpression words(
        R"(\b(lib)?(cuda|CUDA|Cuda|(?i)nvidia|nvcc|nvml|nvrm|nccl|cudnn|cublas))");
    BulkVector<char> start;
    TextSource(path, false, {}).read(start, 1 << 20);
    const QString text = QString::fromUtf8(QByteArrayView(start)).trimmed();
    return !text.startsWith('{') && !text.contains(QChar()) && !text.contains("// lab:") &&
           text.contains(words);
} catch (const Error&) {
    return false;
}

class DoctorPage : public Page {
public:
    DoctorPage() : Page("Doctor", doctor::jobKind), m_form(new DoctorForm)
    {
        setStartView(m_form);
        connect(m_form, &DoctorForm::submitted, this, [this] { requestJob(m_form->options()); });
        connect(m_form, &DoctorForm::undoRequested, this, [this](int changeId) {
            reportingErrors([&] { doctor::Journal().undo(changeId); });
            m_form->showJournal();
        });
    }

    void showRun(const QString& /*projectPath*/, const Run& run) override
    {
        auto* view = new QWidget;
        QBoxLayout* layout = layOut(view, {buildHeader(run), makeNoticeList(run.notices)});
        if (const std::optional<Attempt> attempt = std::exchange(m_attempt, std::nullopt);
            attempt && attempt->settings.toJson() == run.request.settings)
            layout->addWidget(buildOutcome(*attempt, run));
        if (const Settings settings = Settings::fromJson(run.request.settings);
            !settings.looksAtMachine && settings.snapshotPath.isEmpty())
            layout->addWidget(buildNextSteps(settings));
        layout->addWidget(makeStackView(doctor::stackOf(doctor::snapshotOf(run), doctor::findingsOf(run))));
        layout->addWidget(buildTabs(run), 1);
        setResultView(view);
    }

    void setJobHost(const JobHost& jobHost) override { m_form->setJobHost(jobHost); }

    Claim claimOn(const QString& path) const override
    {
        const Content content = contentOf(path);
        if (content == Content::Snapshot || (content == Content::Unknown && isLogAboutCuda(path)) ||
            (m_form->isVisible() && isBinary(path)))
            return Claim::Sure;
        return Claim::IfOnShow;
    }

    void takeFiles(const QStringList& paths) override
    {
        const QString& path = paths.front();
        QString key = isBinary(path) ? "program" : "log";
        if (contentOf(path) == Content::Snapshot)
            key = "snapshot";
        emit startRequested();
        m_form->submit({{key, path}});
    }

    /// Checks the jobs' host, with another job's error as the log.
    void diagnose(const Error& error) override
    {
        Settings settings;
        settings.logText = error.message();
        start(settings);
    }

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

    void start(const Settings& settings) { emit jobRequested({jobKind(), settings.toJson()}, false); }

    void checkHere(const Settings& settings) { emit localJobRequested({jobKind(), settings.toJson()}); }

    void offer(const Finding& finding, const doctor::Action& action, const Settings& settings)
    {
        const doctor::Change change = doctor::Journal().plan(action);
        auto* box = new QMessageBox(QMessageBox::NoIcon, "Apply this fix?",
                                    change.preview() + "\n\nNothing is deleted, and it can be undone.",
                                    QMessageBox::Apply | QMessageBox::Cancel, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        connect(box->button(QMessageBox::Apply), &QAbstractButton::clicked, this, [=, this] {
            reportingErrors([&] {
                m_attempt = {finding, doctor::settingsAfter(action, settings), settings,
                             doctor::Journal().apply(change).id, change.description};
                checkHere(m_attempt->settings);
            });
        });
        box->open();
    }

    void reportingErrors(const std::function<void()>& step)
    {
        try {
            if (isBusy())
                throw JobError("That can be done once the job has ended.");
            step();
        } catch (const Error& error) {
            emit failed(error);
        }
    }

    QWidget* buildHeader(const Run& run)
    {
        QPushButton* copy = onClick(makeButton("Copy as text"), this, [run] {
            copyToClipboard(doctor::toPlainText(doctor::snapshotOf(run), doctor::findingsOf(run)));
        });
        QPushButton* save =
            makeButton("Save a snapshot…",
                       "Save what was seen, without names and private paths, to be diagnosed elsewhere");
        onClick(save, this, [this, run] {
            askWhereToSave(this, "Save a snapshot", {"Snapshots (*.json)"}, "snapshot",
                           [this, run](const QString& path) {
                               reportingErrors([&] {
                                   doctor::saveSnapshot(doctor::snapshotOf(run),
                                                        Destination{path}.protect(run));
                               });
                           });
        });
        return makeHeader(run.name,
                          doctor::countsInWords(doctor::findingsOf(run)) + " · " + formatMoment(run.started),
                          {copy, save, makeChangeOptions([this, run] {
                               m_form->setSettings(Settings::fromJson(run.request.settings));
                           })});
    }

    /// For a log, which by itself leads to no fix that can be applied or checked.
    QWidget* buildNextSteps(Settings settings)
    {
        settings.looksAtMachine = true;
        auto* banner = new Banner;
        QWidget* steps = holding(makeColumn({banner}));
        banner->showMessage(Banner::Severity::Note,
                            "Then the doctor can make sure, and apply and check a fix.",
                            "Did it happen here?");
        connect(banner->addButton("Check this machine"), &QAbstractButton::clicked, this,
                [this, settings] { checkHere(settings); });
        connect(banner->addButton("Check the program or python…"), &QAbstractButton::clicked, this,
                [this, settings] {
                    askForFiles(this, "Choose the program, or the environment's python", {}, false,
                                [this, settings](const QStringList& paths) {
                                    Settings withProgram = settings;
                                    withProgram.programPath = paths.front();
                                    checkHere(withProgram);
                                });
                });
        return steps;
    }

    QWidget* buildOutcome(const Attempt& attempt, const Run& run)
    {
        const bool remains = doctor::hasCause(run, attempt.finding.cause);
        auto* banner = new Banner;
        QWidget* outcome = holding(makeColumn({banner}));
        banner->setObjectName("outcome");
        banner->showMessage(remains ? Banner::Severity::Warning : Banner::Severity::Success,
                            attempt.outcomeText(remains), remains ? "Not fixed" : "Fixed");
        if (attempt.changeId > 0)
            connect(banner->addButton("Undo"), &QAbstractButton::clicked, this, [this, attempt] {
                reportingErrors([&] {
                    doctor::Journal().undo(attempt.changeId);
                    checkHere(attempt.settingsBefore);
                });
            });
        return outcome;
    }

    QWidget* buildTabs(const Run& run)
    {
        const Settings settings = Settings::fromJson(run.request.settings);
        // A project may come from another machine, whose fixes do not belong on this one.
        const QString here = QSysInfo::machineHostName();
        auto* findings = new FindingsView(doctor::findingsOf(run),
                                          settings.looksAtMachine && !run.environment.contains("target") &&
                                              run.environment["host"].toString(here) == here);
        connect(findings, &FindingsView::applyRequested, this,
                [this, settings](const Finding& finding, const doctor::Action& action) {
                    reportingErrors([&] { offer(finding, action, settings); });
                });
        connect(findings, &FindingsView::checkRequested, this, [this, settings](const Finding& finding) {
            reportingErrors([&] {
                m_attempt = {finding, doctor::settingsAfter({}, settings), settings, 0, {}};
                checkHere(m_attempt->settings);
            });
        });
        connect(findings, &FindingsView::answered, this, [this, settings](const QString& output) {
            Settings next = settings;
            (settings.logPath.isEmpty() && settings.logText.isEmpty() ? next.logText : next.answerText) +=
                output + '\n';
            start(next);
        });
        auto* tabs = new TabCard;
        tabs->addTab("Findings", findings);
        for (const Topic& topic : doctor::evidenceTopics(doctor::snapshotOf(run)))
            tabs->addTab(topic.title, makeTableTab(topic));
        return tabs;
    }

    DoctorForm* m_form;
    std::optional<Attempt> m_attempt;
};

QString DoctorPage::Attempt::outcomeText(bool remains) const
{
    QStringList sentences{QString(remains ? "'%1' is still found." : "'%1' is gone.").arg(finding.title)};
    if (!change.isEmpty())
        sentences << "The change was: " + change;
    else if (remains)
        sentences << "If the fix changes a variable, start Warpbench again where that holds.";
    else if (!settingsBefore.logText.isEmpty() || !settingsBefore.logPath.isEmpty())
        sentences << "Some causes show only in a log, so run the program again to be sure.";
    return sentences.join(' ');
}

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::doctor::Registration::page()
{
    return {[](ui::GpuWatcher* /*watcher*/) -> ui::Page* { return new ui::DoctorPage; }, nullptr,
            "Fix a CUDA error", "Paste an error or a whole bug report, or check this machine or a program"};
}
