#include "ui/doctor/doctor_page.h"

#include "core/base/units.h"
#include "core/doctor/fix/journal.h"
#include "core/doctor/snapshot_file.h"
#include "registry.h"
#include "ui/doctor/doctor_form.h"
#include "ui/doctor/findings_view.h"
#include "ui/doctor/stack_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/tab_card.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QMessageBox>
#include <QPushButton>

namespace warpbench::ui {
namespace {

using doctor::Finding;
using doctor::Settings;

QWidget* makeTableTab(const Topic& topic)
{
    auto* table = new TableView(topic.title, TableView::Form::Scrolling);
    table->setTables({topic.table});
    auto* tab = new QWidget;
    QVBoxLayout* layout = makeColumn(tab, spacing::insideTab);
    layout->addWidget(makeParagraph(topic.explanation));
    layout->addWidget(table, 1);
    return tab;
}

} // namespace

DoctorPage::DoctorPage(QWidget* parent) : Page(parent), m_form(new DoctorForm)
{
    setStartView(m_form);
    connect(m_form, &DoctorForm::submitted, this, [this] { requestJob(m_form->options()); });
    connect(m_form, &DoctorForm::undoRequested, this, [this](int changeId) {
        reportingErrors([&] { doctor::Journal().undo(changeId); });
        m_form->showJournal();
    });
}

void DoctorPage::diagnose(const Error& error)
{
    Settings settings;
    settings.logText = error.message();
    start(settings);
}

void DoctorPage::start(const Settings& settings)
{
    emit jobRequested({jobKind(), settings.toJson()}, false);
}

void DoctorPage::checkHere(const Settings& settings)
{
    emit localJobRequested({jobKind(), settings.toJson()});
}

void DoctorPage::reportingErrors(const std::function<void()>& step)
{
    try {
        if (isBusy())
            throw Error(ErrorCode::Failed, "That can be done once the job has ended.");
        step();
    } catch (const Error& error) {
        emit failed(error);
    }
}

void DoctorPage::offer(const Finding& finding, const doctor::Action& action, const Settings& settings)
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

void DoctorPage::setJobHost(const JobHost& jobHost)
{
    m_form->setJobHost(jobHost);
}

void DoctorPage::showRun(const QString& /*projectPath*/, const Run& run)
{
    auto* view = new QWidget;
    QVBoxLayout* layout = makeColumn(view);
    layout->addWidget(buildHeader(run));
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

QWidget* DoctorPage::buildHeader(const Run& run)
{
    auto* copy = new QPushButton("Copy as text");
    auto* save = new QPushButton("Save a snapshot…");
    auto* again = new QPushButton("New diagnosis");
    save->setToolTip("Save what was seen, without names and private paths, to be diagnosed elsewhere");
    connect(copy, &QPushButton::clicked, this, [run] {
        copyToClipboard(doctor::toPlainText(doctor::snapshotOf(run), doctor::findingsOf(run)));
    });
    connect(save, &QPushButton::clicked, this, [this, run] {
        askWhereToSave(this, "Save a snapshot", {"Snapshots (*.json)"}, "snapshot",
                       [this, run](const QString& path) {
                           reportingErrors([&] {
                               doctor::saveSnapshot(doctor::snapshotOf(run), Destination{path}.protect(run));
                           });
                       });
    });
    connect(again, &QPushButton::clicked, this, &Page::startRequested);
    return makeHeader(run.name,
                      doctor::countsInWords(doctor::findingsOf(run)) + " · " + formatMoment(run.started),
                      {copy, save, again});
}

/// For a log, which by itself leads to no fix that can be applied or checked.
QWidget* DoctorPage::buildNextSteps(Settings settings)
{
    settings.looksAtMachine = true;
    auto* steps = new QWidget;
    auto* banner = new Banner;
    makeColumn(steps)->addWidget(banner);
    banner->showMessage(Banner::Severity::Note, "Then the doctor can make sure, and apply and check a fix.",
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

QWidget* DoctorPage::buildOutcome(const Attempt& attempt, const Run& run)
{
    const bool remains = doctor::hasCause(run, attempt.finding.cause);
    auto* outcome = new QWidget;
    auto* banner = new Banner;
    makeColumn(outcome)->addWidget(banner);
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

QWidget* DoctorPage::buildTabs(const Run& run)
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
    auto* tabs = new TabCard;
    tabs->addTab("Findings", findings);
    for (const Topic& topic : doctor::evidenceTopics(doctor::snapshotOf(run)))
        tabs->addTab(topic.title, makeTableTab(topic));
    return tabs;
}

} // namespace warpbench::ui

warpbench::ui::Page* warpbench::doctor::Registration::makePage(ui::GpuWatcher* /*watcher*/)
{
    return new ui::DoctorPage;
}
