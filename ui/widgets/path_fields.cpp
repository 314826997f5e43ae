#include "ui/widgets/path_fields.h"

#include "core/job/path_marks.h"
#include "ui/widgets/label.h"
#include "ui/widgets/question.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace warpbench::ui {

QLineEdit* makeField(const QString& name, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    return field;
}

QBoxLayout* withChooser(QLineEdit* field, const std::function<void()>& choose)
{
    auto* button = new QPushButton("Choose…");
    QObject::connect(button, &QPushButton::clicked, field, choose);
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::normal);
    row->addWidget(field, 1);
    row->addWidget(button);
    return row;
}

QString pathIn(const QLineEdit& field)
{
    const QString path = field.text().trimmed();
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

void askForRemotePaths(QWidget* parent, const QString& machine, bool takesSeveral,
                       const std::function<void(const QStringList&)>& chosen)
{
    auto* dialog = new FormDialog(parent, (takesSeveral ? "Files on " : "A file on ") + machine,
                                  takesSeveral ? "Add" : "Choose");
    dialog->content()->addWidget(
        makeParagraph(QString(takesSeveral ? "A path on each line, " : "Its path, ") +
                      "whole or from your home folder there. Nothing is copied."));
    std::function<QString()> text;
    if (takesSeveral) {
        auto* lines = new QPlainTextEdit;
        lines->setAccessibleName("Paths");
        lines->setTabChangesFocus(true);
        dialog->content()->addWidget(lines);
        lines->setFocus();
        text = [lines] { return lines->toPlainText(); };
    } else {
        QLineEdit* field = makeField("Path", {});
        dialog->content()->addWidget(field);
        field->setFocus();
        text = [field] { return field->text(); };
    }
    QObject::connect(dialog, &QDialog::accepted, parent, [text, chosen] {
        QStringList paths;
        for (const QString& line : text().split('\n')) {
            if (!line.trimmed().isEmpty())
                paths << remoteMark + line.trimmed();
        }
        if (!paths.isEmpty())
            chosen(paths);
    });
    dialog->open();
}

} // namespace warpbench::ui
