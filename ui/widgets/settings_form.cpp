#include "ui/widgets/settings_form.h"

#include "core/job/command_line.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/layouts.h"

#include <QFormLayout>
#include <QJsonDocument>
#include <QPushButton>
#include <QToolTip>

namespace warpbench::ui {

using Place = Setting::Place;

SettingsForm::SettingsForm(const SettingTable& table, PageFields page)
    : m_table(table),
      m_pageValues(std::move(page.values)),
      m_form(makeForm()),
      m_more(new QPushButton("More options"))
{
    setLayout(m_form);
    m_form->setContentsMargins({});
    for (const auto& [label, layout] : page.before)
        m_form->addRow(label, layout);
    addFields(Place::Main);
    for (const auto& [label, layout] : page.after)
        m_form->addRow(label, layout);
    m_form->addRow(buildButtons());
    addFields(Place::Advanced);

    for (const Setting& row : table.rows()) {
        m_usual.insert(row.key, row.usualInWindow(m_usual));
        if (const auto field = m_fields.constFind(row.key); field != m_fields.constEnd())
            field->setValue(m_usual.value(row.key));
    }
}

void SettingsForm::addFields(Place place)
{
    for (const Setting& row : m_table.rows()) {
        if (row.place != place)
            continue;
        const SettingField& field = *m_fields.insert(row.key, SettingField::of(row, [this] { refresh(); }));
        if (field.label.isEmpty() && m_form->rowCount() == 0) // There are no labels for it to stand beside.
            m_form->addRow(field.layout);
        else
            m_form->addRow(field.label, field.layout);
        m_form->setRowVisible(field.layout, place == Place::Main);
    }
}

QLayout* SettingsForm::buildButtons()
{

    m_more->setCheckable(true);
    connect(m_more, &QPushButton::toggled, this, [this](bool isOpen) {
        m_more->setText(isOpen ? "Fewer options" : "More options");
        refresh();
    });

    if (std::ranges::count(m_table.rows(), Place::Advanced, &Setting::place) == 0)
        m_more->hide();
    return makeRow({m_more, LayoutItem::room(),
                    onClick(makeButton("Copy the command", "The same job as a command line"), this,
                            &SettingsForm::copyCommand)});
}

QJsonValue SettingsForm::valueOf(const Setting& row, const QJsonObject& pageValues) const
{
    if (const auto field = m_fields.find(row.key); field != m_fields.end())
        return field->value();
    return pageValues.contains(row.key) ? pageValues[row.key] : m_given[row.key];
}

Request SettingsForm::request() const
{
    const QJsonObject pageValues = m_pageValues();
    QJsonObject values;
    for (const Setting& row : m_table.rows()) {
        const QJsonValue value =
            row.unmetIn(values) ? QJsonValue(QJsonValue::Undefined) : valueOf(row, pageValues);
        values.insert(row.key, value.isUndefined() ? row.usual(values) : value);
    }
    return {m_table.kind(), m_table.settingsOf(values)};
}

Request SettingsForm::unmaskedRequest() const
{
    Request own = request();
    if (QJsonDocument(own.settings).toJson().contains("[masked"))
        throw UsageError("Secrets and variables are not saved. Type each value in place of its [masked].");
    return own;
}

void SettingsForm::setSettings(const QJsonObject& settings)
{
    m_given = m_table.valuesIn(settings);
    bool needsMore = false;
    for (const Setting& row : m_table.rows()) {
        const auto field = m_fields.constFind(row.key);
        if (field == m_fields.constEnd() || row.unmetIn(m_given) != nullptr)
            continue;
        field->setValue(m_given.value(row.key));
        m_usual.insert(row.key, row.usualInWindow(m_given));
        needsMore =
            needsMore || (row.place == Place::Advanced && m_given.value(row.key) != m_usual.value(row.key));
    }
    m_more->setChecked(needsMore || m_more->isChecked());
    refresh();
}

void SettingsForm::refresh()
{
    const QJsonObject pageValues = m_pageValues();
    QJsonObject values;
    for (const Setting& row : m_table.rows()) {
        const bool applies = row.unmetIn(values) == nullptr;
        const QJsonValue usual = applies ? row.usualInWindow(values) : row.usual(values);
        QJsonValue value(QJsonValue::Undefined);
        try {
            value = applies ? valueOf(row, pageValues) : usual;
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it may be half typed, and request() tells.
        }
        if (const auto field = m_fields.constFind(row.key); field != m_fields.constEnd()) {
            m_form->setRowVisible(field->layout,
                                  applies && (row.place == Place::Main || m_more->isChecked()));
            if (applies && value == m_usual.value(row.key) && value != usual)
                field->setValue(value = usual);
            if (applies)
                m_usual.insert(row.key, usual);
        }
        values.insert(row.key, value.isUndefined() ? usual : value);
    }
    emit changed();
}

void SettingsForm::copyCommand()
{
    try {
        copyToClipboard(commandText(argumentsOf(m_table, request().settings), m_target));
        QToolTip::showText(QCursor::pos(), "Copied", this);
    } catch (const Error& error) {
        emit failed(error);
    }
}

} // namespace warpbench::ui
