#include "ui/window/rerun_dialog.h"

#include "core/kinds/kinds.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/table_view.h"

#include <QFileInfo>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace warpbench::ui {
namespace {

using State = Rerun::Input::State;
using Tone = Verdict::Tone;

Table tableOf(const Rerun& rerun)
{
    Table table{{}, {{"Input"}, {"Now", true}}};
    for (const Rerun::Input& input : rerun.inputs())
        table.rows << Table::Row{{input.path == "-" ? "Standard input" : input.path, input.stateText()},
                                 std::nullopt,
                                 QList{Tone::Neutral, Tone::Good, Tone::Open, Tone::Bad, Tone::Neutral}.at(
                                     static_cast<int>(input.state))};
    return table;
}

} // namespace

RerunDialog::RerunDialog(Rerun rerun, QWidget* parent)
    : FormDialog(parent, "Run again", "Run"),
      m_rerun(std::move(rerun)),
      m_command(makeParagraph()),
      m_inputs(new TableView("Inputs", TableView::Form::Scrolling)),
      m_caution(new Banner(this)),
      m_finders(new QWidget),
      m_task([this](const Error& error) {
          refresh();
          m_caution->showError(error);
      })
{
    auto* search = new QPushButton("Search a folder…");
    auto* choose = new QPushButton("Choose the file…");
    m_finders->setLayout(makeRow({search, choose, LayoutItem::room()}));
    m_command->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_inputs->setMaximumHeight(7 * fontMetrics().height());
    fill(content(),
         {m_caution, m_inputs, m_finders, new Label("As a command", Label::Style::Muted), m_command});
    if (const QString code = m_rerun.repetition().code; !code.isEmpty()) {
        auto* source = new QPlainTextEdit(code);
        source->setAccessibleName("Source");
        source->setReadOnly(true);
        source->setFont(m_command->font());
        content()->addWidget(source, 1);
    }
    addSecretFields();
    m_inputs->setHidden(m_rerun.inputs().isEmpty());

    connect(choose, &QPushButton::clicked, this, &RerunDialog::chooseFile);
    connect(search, &QPushButton::clicked, this, [this] {
        askForFolder(this, "Look for the inputs in", [this](const QString& folder) {
            change([folder](Rerun& next, const std::stop_token& stop) { next.search(folder, stop); });
        });
    });
    refresh();
}

void RerunDialog::addSecretFields()
{
    QFormLayout* form = makeForm();
    for (const QString& name : m_rerun.missingSecrets()) {
        QLineEdit* field = makeField(name, "It was not saved, and will not be");
        field->setEchoMode(QLineEdit::Password);
        connect(field, &QLineEdit::textChanged, this, [this, name](const QString& value) {
            m_rerun.setSecret(name, value.isEmpty() ? QString() : value);
            refresh();
        });
        form->addRow(name, field);
    }
    content()->addLayout(form);
}

void RerunDialog::chooseFile()
{
    const QList<Rerun::Input>& inputs = m_rerun.inputs();
    const qsizetype index = std::ranges::find(inputs, State::Missing, &Rerun::Input::state) - inputs.begin();
    askForFiles(this, "Choose a file in place of " + inputs[index].saved.path, {}, false,
                [this, index](const QStringList& paths) {
                    change([index, paths](Rerun& next, const std::stop_token& stop) {
                        next.substitute(index, paths.front(), stop);
                        next.search(QFileInfo(paths.front()).path(), stop); // Files tend to move together.
                    });
                });
}

void RerunDialog::change(const std::function<void(Rerun&, const std::stop_token&)>& step)
{
    m_finders->setEnabled(false);
    m_caution->showMessage(Banner::Severity::Note, "Reading the files that could be it…", "Looking");
    m_task.start(
        [step, rerun = m_rerun](const std::stop_token& stop) {
            Rerun next = rerun;
            step(next, stop);
            return next;
        },
        [this](Rerun next) {
            m_rerun = std::move(next);
            refresh();
        });
}

void RerunDialog::refresh()
{
    const Repetition repetition = m_rerun.repetition();
    const bool isMissing = m_rerun.has(State::Missing);
    QStringList cautions = repetition.cautions;
    if (m_rerun.has(State::Changed))
        cautions << "An input no longer holds what the run read, so the result may differ.";
    if (isMissing)
        m_caution->showMessage(
            Banner::Severity::Error,
            "An input is no longer where it was. A search goes by content, so it finds a renamed file too.",
            "Missing");
    else if (!cautions.isEmpty())
        m_caution->showMessage(Banner::Severity::Warning, cautions.join('\n'));
    else
        m_caution->showMessage(Banner::Severity::Success, "Every input holds what the run read.", "Found");
    m_inputs->setTables({tableOf(m_rerun)});
    m_command->setText(commandFor(repetition));
    m_finders->setVisible(isMissing);
    m_finders->setEnabled(true);
    actionButton()->setEnabled(!isMissing && m_rerun.missingSecrets().isEmpty());
}

} // namespace warpbench::ui
