#include "ui/doctor/doctor_form.h"

#include "core/doctor/fix/journal.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/settings_form.h"

#include <QPlainTextEdit>
#include <QPushButton>

namespace warpbench::ui {
namespace {

/// The last button stands at the right.
Card* makeWayIn(const QString& title, const QString& explanation, QWidget* body, LayoutItems buttons)
{
    buttons.insert(buttons.size() - 1, LayoutItem::room());
    return new Card(title, {makeParagraph(explanation), body ? LayoutItem(body, 1) : LayoutItem::room(),
                            makeRow(buttons)});
}

} // namespace

DoctorForm::DoctorForm()
    : m_machineCard(buildMachineCard()),
      m_log(new QPlainTextEdit),
      m_options(new SettingsForm(doctor::settingTable(), {[this] {
                                     const QString log = m_log->toPlainText();
                                     return m_subject.isEmpty() && !log.isEmpty()
                                                ? QJsonObject{{"log_text", log}}
                                                : m_subject;
                                 }}))
{
    layOut(this,
           {makeHeader("Doctor", "Find why CUDA fails, and fix it. Nothing is changed unless you say so."),
            makeRow({{m_machineCard, 1}, {buildProgramCard(), 1}}),
            {buildLogCard(), 1},
            new Card("Options", {m_options}),
            m_journal});
}

/// A file is chosen by the button that starts the job, so it has no field to fill.
void DoctorForm::setSettings(const doctor::Settings& settings)
{
    doctor::Settings options;
    options.variables = settings.variables;
    options.limitSeconds = settings.limitSeconds;
    m_log->setPlainText(settings.logText);
    m_options->setSettings(options.toJson());
}

void DoctorForm::setJobHost(const JobHost& jobHost)
{
    m_jobHost = jobHost;
    replaceWidget(m_machineCard, buildMachineCard());
}

void DoctorForm::submit(const QJsonObject& subject)
{
    m_subject = subject;
    emit submitted();
    m_subject = {};
}

QWidget* DoctorForm::fileButton(const QString& text, const QString& filter, const QString& key)
{
    return onClick(makeLargeButton(text + "…"), this, [this, text, filter, key] {
        const auto take = [this, key](const QStringList& paths) { submit({{key, paths.front()}}); };
        if (m_jobHost.isRemote() && key == "program")
            askForRemotePaths(this, m_jobHost.name, false, take);
        else
            askForFiles(this, text, {filter}, false, take);
    });
}

QWidget* DoctorForm::buildMachineCard()
{
    QPushButton* check = makeLargeButton(m_jobHost.isRemote() ? "Check that machine" : "Check this machine");
    connect(check, &QPushButton::clicked, this, [this] { submit({{"machine", true}}); });
    return makeWayIn(m_jobHost.isRemote() ? m_jobHost.name : "This machine",
                     "The GPU, the driver, every toolkit and library, a test launch and a test build.",
                     nullptr, {fileButton("Open a snapshot", "Snapshots (*.json)", "snapshot"), check});
}

QWidget* DoctorForm::buildProgramCard()
{
    return makeWayIn("A program",
                     "Which libraries it will load, and whether its code suits the GPU. It is read, not run. "
                     "For a Python environment, choose its python.",
                     nullptr, {fileButton("Choose a program", "Programs and libraries (*)", "program")});
}

QWidget* DoctorForm::buildLogCard()
{
    m_log->setAccessibleName("Log");
    m_log->setPlaceholderText(
        "Paste here. Output from nvidia-smi and nvcc --version makes the answer surer.");
    m_log->setTabChangesFocus(true);
    m_log->viewport()->setBackgroundRole(QPalette::Window); // Its frame does not show in the dark.
    QPushButton* diagnose = makeMainButton("Diagnose");
    diagnose->setEnabled(false);
    connect(m_log, &QPlainTextEdit::textChanged, diagnose,
            [this, diagnose] { diagnose->setDisabled(m_log->document()->isEmpty()); });
    connect(diagnose, &QPushButton::clicked, this, &DoctorForm::submitted);
    QPushButton* inf = makeLargeButton("Check an INF file…");
    inf->setToolTip("Say whether a Windows driver lists the card in a dxdiag report");
    connect(inf, &QPushButton::clicked, this, &DoctorForm::chooseDxdiagAndInf);
    return makeWayIn("A log",
                     "An error message, a build log, or the output of nvidia-smi, deviceQuery, dxdiag or "
                     "dmesg, from any machine.",
                     m_log, {fileButton("Open a log", "Logs (*)", "log"), inf, diagnose});
}

void DoctorForm::chooseDxdiagAndInf()
{
    askForFiles(this, "Choose the report that dxdiag saved", {"Reports (*.txt)"}, false,
                [this](const QStringList& reports) {
                    askForFiles(this, "Choose the driver's INF file", {"INF files (*.inf *.INF)"}, false,
                                [this, reports](const QStringList& infs) {
                                    submit({{"log", reports.front()}, {"inf", infs.front()}});
                                });
                });
}

void DoctorForm::showJournal()
{
    constexpr int maxShown = 4;
    auto* card = new Card("Applied fixes", {});
    try {
        QList<doctor::Change> changes = doctor::Journal().changes();
        changes.removeIf([](const doctor::Change& change) { return change.isUndone; });
        for (const doctor::Change& change : changes.mid(std::max<qsizetype>(0, changes.size() - maxShown))) {
            QPushButton* undo =
                onClick(makeButton("Undo"), this, [this, id = change.id] { emit undoRequested(id); });
            card->content()->addLayout(makeRow({{new Label(change.description), 1}, undo}));
        }
    } catch (const Error& error) {
        card->content()->addWidget(makeParagraph(error.messageAndAdvice()));
    }
    replaceWidget(m_journal, card);
    card->setVisible(card->content()->count() > 1);
}

} // namespace warpbench::ui
