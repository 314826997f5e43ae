#include "ui/window/run_dialogs.h"

#include "core/project/project.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/question.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QRegularExpression>
#include <QSettings>

namespace warpbench::ui {
namespace {

struct FormatChoice {
    const char* name;
    const char* extension;
    const char* use;
};

/// In the order of ReportOrder::Format.
constexpr auto formats = std::to_array<FormatChoice>({
    {"HTML", "html", "One file with its plots, for any browser"},
    {"PDF", "pdf", "Pages with plots, to print or to mail"},
    {"Markdown", "md", "Text and tables, for an issue tracker"},
    {"CSV", "csv", "Exact numbers, for a spreadsheet"},
    {"JSON", "json", "All the data, for a program"},
});

constexpr const char* formatKey = "reportFormat";
constexpr const char* anonymousKey = "reportIsAnonymous";

} // namespace

void askForNameAndNote(QWidget* parent, const Run& run,
                       const std::function<void(const QString&, const QString&)>& chosen)
{
    auto* dialog = new FormDialog(parent, QString("Run %1").arg(run.id), "Save");
    auto* name = new QLineEdit(run.name);
    auto* note = new QPlainTextEdit(run.note);
    name->setMaxLength(Project::maxNameLetters);
    name->selectAll();
    note->setPlaceholderText("What was different this time? Reports show this, and a search finds it.");
    note->setTabChangesFocus(true);
    note->setFixedHeight(7 * note->fontMetrics().height());
    QFormLayout* form = makeForm();
    form->addRow("&Name", name);
    form->addRow("No&te", note);
    dialog->content()->addLayout(form);
    QObject::connect(name, &QLineEdit::textChanged, dialog, [dialog](const QString& text) {
        dialog->actionButton()->setDisabled(text.trimmed().isEmpty());
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] { chosen(name->text(), note->toPlainText()); });
    name->setFocus();
    dialog->open();
}

void askForReport(QWidget* parent, const ReportOrder& order, const QString& subject,
                  const std::function<void(const ReportOrder&)>& chosen)
{
    auto* dialog = new FormDialog(parent, "Report", "Save as…");
    QList<QRadioButton*> buttons;
    dialog->content()->addWidget(new Label(subject, Label::Style::Heading));
    for (const FormatChoice& format : formats) {
        auto* button = buttons.emplaceBack(new QRadioButton(format.name, dialog));
        button->setChecked(buttons.size() == 1 || QSettings().value(formatKey) == format.extension);
        dialog->content()->addLayout(explained(button, format.use));
    }
    auto* isAnonymous = new QCheckBox("Anonymous: no names, notes, paths, commands or serial numbers");
    isAnonymous->setChecked(QSettings().value(anonymousKey).toBool());
    dialog->content()->addSpacing(spacing::normal);
    dialog->content()->addWidget(isAnonymous);

    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        static const QRegularExpression unfitForNames(R"([/\\:*?"<>|])");
        const FormatChoice& format = formats.at(static_cast<std::size_t>(
            std::ranges::find_if(buttons, &QRadioButton::isChecked) - buttons.begin()));
        QSettings().setValue(formatKey, format.extension);
        QSettings().setValue(anonymousKey, isAnonymous->isChecked());
        const ReportOrder partial{order.runs,
                                  order.earlier,
                                  {},
                                  ReportOrder::formatNamed(format.extension),
                                  isAnonymous->isChecked()};
        askWhereToSave(parent, "Save the report", {QString("%1 (*.%2)").arg(format.name, format.extension)},
                       partial.isAnonymous
                           ? "Report"
                           : QString(subject).replace(unfitForNames, " ").simplified().left(80),
                       [partial, chosen](const QString& path) {
                           chosen({partial.runs, partial.earlier, path, partial.format, partial.isAnonymous});
                       });
    });
    dialog->open();
}

} // namespace warpbench::ui
