#include "ui/widgets/setting_field.h"

#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/theme.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QRadioButton>
#include <QRegularExpression>

namespace warpbench::ui {
namespace {

using Choice = ValueType::Choice;
using Form = ValueType::Form;
using Changed = std::function<void()>;

QLayout* withHint(QWidget* control, const Setting& row)
{
    control->setAccessibleName(row.label);
    control->setToolTip(
        plainToolTip(row.flags.isEmpty() ? row.help : row.flags.section(' ', 0, 0) + ": " + row.help));
    QBoxLayout* line = explained(
        control,
        row.hint.isEmpty() ? row.help.section(". ", 0, 0).remove(QRegularExpression("\\.$")) : row.hint);
    control->setFixedWidth(std::max(control->minimumWidth(), control->minimumSizeHint().width()));
    return line;
}

QJsonValue valueIn(const QString& text, const Setting& row)
{
    if (row.type.form == Form::Variables)
        return row.parse(QProcess::splitCommand(text));
    const auto choice = std::ranges::find(row.type.choices, text, &Choice::label);
    if (choice != row.type.choices.end())
        return row.parse({choice->value});
    return text.trimmed().isEmpty() ? QJsonValue(QJsonValue::Undefined) : row.parse({text.trimmed()});
}

/// Empty for a value that cannot be typed, such as that for all cores.
QString textOf(const QJsonValue& value, const Setting& row)
{
    const QStringList words = row.accepts(value) ? row.format(value) : QStringList();
    const auto choice = std::ranges::find(row.type.choices, words.value(0), &Choice::value);
    if (choice != row.type.choices.end())
        return choice->label;
    return row.type.form == Form::Variables ? joinedWords(words) : words.join(' ');
}

SettingField checkBox(const Setting& row, const Changed& changed)
{
    auto* box = new QCheckBox(row.label);
    QObject::connect(box, &QCheckBox::clicked, box, changed);
    return {{},
            withHint(box, row),
            [box] { return box->isChecked(); },
            [box](const QJsonValue& value) { box->setChecked(value.toBool()); }};
}

SettingField radioButtons(const Setting& row, const Changed& changed)
{
    QBoxLayout* column = makeColumn({}, spacing::tight);
    auto* group = new QButtonGroup(column);
    for (int index = 0; const Choice& choice : row.type.choices) {
        auto* button = new QRadioButton(choice.label);
        button->setToolTip(plainToolTip(choice.flags.section(' ', 0, 0) + ": " + choice.help));
        group->addButton(button, index++);
        column->addLayout(explained(button, choice.hint));
    }
    QObject::connect(group, &QButtonGroup::idClicked, group, changed);
    const QList<Choice>& choices = row.type.choices;
    return {row.label, column, [group, &choices] { return choices.value(group->checkedId()).value; },
            [group, &choices](const QJsonValue& value) {
                const auto found = std::ranges::find(choices, value.toString(), &Choice::value);
                group->button(static_cast<int>(found - choices.begin()))->setChecked(true);
            }};
}

SettingField comboBox(const Setting& row, const Changed& changed)
{
    auto* box = new QComboBox;
    for (const Choice& choice : row.type.choices)
        box->addItem(choice.label);
    if (row.type.form != Form::Choice) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCompleter(nullptr); // It would make "1 minute" of a typed 1.
        box->lineEdit()->setPlaceholderText(row.noValue);
    }
    QObject::connect(box, &QComboBox::currentTextChanged, box, changed);
    return {row.label, withHint(box, row), [box, &row] { return valueIn(box->currentText(), row); },
            [box, &row](const QJsonValue& value) {
                const QSignalBlocker blocker(box);
                box->setCurrentIndex(box->findText(textOf(value, row)));
                box->setEditText(textOf(value, row));
            }};
}

SettingField lineEdit(const Setting& row, const Changed& changed)
{
    const bool isLong = row.type.form == Form::Variables;
    QLineEdit* line = makeField(row.label, isLong ? row.hint : row.noValue);
    QObject::connect(line, &QLineEdit::textEdited, line, changed);
    if (isLong)
        line->setToolTip(plainToolTip(row.flags + ": " + row.help));
    return {row.label, isLong ? makeRow({line}) : withHint(line, row),
            [line, &row] { return valueIn(line->text(), row); },
            [line, &row](const QJsonValue& value) { line->setText(textOf(value, row)); }};
}

} // namespace

SettingField SettingField::of(const Setting& row, const Changed& changed)
{
    if (row.type.form == Form::Switch)
        return checkBox(row, changed);
    if (row.type.choices.isEmpty())
        return lineEdit(row, changed);
    return row.type.choices.front().hint.isEmpty() ? comboBox(row, changed) : radioButtons(row, changed);
}

} // namespace warpbench::ui
