#include "ui/trace/bridge_card.h"

#include "core/doctor/doctor_job.h"
#include "core/trace/record/traced_program.h"
#include "core/wine/bridge.h"
#include "core/wine/prefix.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/path_fields.h"

#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>

namespace warpbench::ui {
namespace {

using Severity = Banner::Severity;
using State = wine::Prefix::State;

/// The worst of the doctor's findings, with its first fix.
void showVerdict(Banner& banner, const QList<doctor::Finding>& findings)
{
    if (findings.isEmpty()) {
        banner.showMessage(Severity::Note,
                           "Its files name no CUDA library. It may still load one as it runs.");
        return;
    }
    const doctor::Finding& worst = findings.front();
    const doctor::Fix fix = worst.fixes.value(0);
    const QString withFix = (QStringList{worst.summary + ' ' + fix.text} + fix.commands).join('\n');
    if (worst.severity == "info")
        banner.showMessage(Severity::Success, worst.summary, "Supported");
    else if (worst.severity == "warning")
        banner.showMessage(Severity::Warning, withFix, "Partly supported");
    else
        banner.showMessage(Severity::Error, withFix, "Will not work");
}

} // namespace

BridgeCard::BridgeCard()
    : m_verdict(new Banner),
      m_prefix(makeField("Wine prefix", wine::prefixPathIn())),
      m_state(new Label({}, Label::Style::Muted)),
      m_install(new QPushButton),
      m_test([this](const Error& error) { showError(error); }),
      m_start([this](const Error& error) { showError(error); })
{
    m_verdict->setObjectName("verdict");
    QBoxLayout* prefixRow = withChooser(m_prefix, [this] {
        askForFolder(this, "Choose a Wine prefix", [this](const QString& path) { m_prefix->setText(path); });
    });
    auto* label = new QLabel("Wine prefix");
    label->setMinimumWidth(
        label->fontMetrics().size(0, "Environment").width()); // In line with the form above.
    QFormLayout* form = makeForm();
    form->addRow(label, prefixRow);
    QPushButton* start = onClick(makeButton("Run without recording"), this, &BridgeCard::startRequested);
    fill(content(),
         {new Label("A Windows program, through the Wine bridge", Label::Style::Heading), m_verdict, form,
          makeRow({{m_state, 1}, onClick(m_install, this, &BridgeCard::installOrRemove), start})});
    connect(m_prefix, &QLineEdit::textChanged, this, &BridgeCard::refresh);
    hide();
}

void BridgeCard::setProgram(const QString& path)
{
    const QString program = wine::needsWine(path) ? path : QString();
    if (std::exchange(m_program, program) == program)
        return;
    hide();
    setHidden(program.isEmpty());
}

QString BridgeCard::prefixPath() const
{
    const QString typed = pathIn(*m_prefix);
    return m_program.isEmpty() ? QString()
                               : wine::Prefix(typed.isEmpty() ? m_prefix->placeholderText() : typed).path();
}

void BridgeCard::setPrefixPath(const QString& path)
{
    m_prefix->setText(path);
}

/// A recording, or the doctor, may have changed the prefix meanwhile.
void BridgeCard::showEvent(QShowEvent* event)
{
    Card::showEvent(event);
    refresh();
}

void BridgeCard::refresh()
{
    showState();
    m_verdict->showMessage(Severity::Note, "Reading the program and its DLLs…", "Checking");
    m_test.start(
        [program = m_program, prefix = prefixPath()](const std::stop_token& /*stop*/) {
            wine::Prefix(prefix).requireUsable();
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("WINEPREFIX", prefix);
            return doctor::bridgeSupport(program, environment).findings;
        },
        [this](const QList<doctor::Finding>& findings) { showVerdict(*m_verdict, findings); });
}

void BridgeCard::showState()
{
    const wine::Prefix prefix(prefixPath());
    const State state = prefix.state();
    const QString rivals = prefix.rivals().join(", ");
    m_install->setText(state == State::Installed ? "Remove the bridge" : "Install the bridge");
    if (state == State::Installed)
        m_state->setText("The bridge is installed. Removing it leaves the prefix as it was.");
    else if (rivals.isEmpty())
        m_state->setText(QString("The bridge is %1. Running the program installs it.")
                             .arg(state == State::Absent ? "not installed" : "out of date"));
    else
        m_state->setText(QString("The bridge is not installed. Installing it sets aside %1.").arg(rivals));
}

void BridgeCard::installOrRemove()
{
    try {
        const wine::Prefix prefix(prefixPath());
        if (prefix.state() == State::Installed)
            prefix.remove();
        else
            prefix.install();
        refresh();
    } catch (const Error& error) {
        showError(error);
    }
}

void BridgeCard::startUntraced(const std::function<trace::Settings()>& settings)
{
    try {
        m_test.cancel();
        m_start.start(
            [chosen = settings()](const std::stop_token& /*stop*/) { return trace::startDetached(chosen); },
            [this](qint64 /*processId*/) {
                showState();
                m_verdict->showMessage(Severity::Note,
                                       QFileInfo(m_program).fileName() +
                                           " runs on its own. To see its output and its calls, record it.",
                                       "Started");
            });
    } catch (const Error& error) {
        showError(error);
    }
}

void BridgeCard::showError(const Error& error)
{
    m_verdict->showMessage(Severity::Error, error.messageAndAdvice());
}

} // namespace warpbench::ui
