#include "ui/widgets/path_fields.h"

#include "core/job/path_marks.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/question.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>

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
    return makeRow({{field, 1}, onClick(makeButton("Choose…"), field, choose)}, spacing::normal);
}

QString pathIn(const QLineEdit& field)
{
    const QString path = field.text().trimmed();
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

QString joinedWords(QStringList words)
{
    for (QString& word : words) {
        word.replace('"', R"(""")");
        word = word.contains(QRegularExpression(R"(\s)")) ? '"' + word + '"' : word;
    }
    return words.join(' ');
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
