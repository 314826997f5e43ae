#include "core/job/setting_table.h"

namespace warpbench {

SettingTable::SettingTable(QString kind, QList<Setting> rows, const Dialect& dialect, const void* initial,
                           Check check)
    : m_kind(std::move(kind)),
      m_rows(std::move(rows)),
      m_dialect(dialect),
      m_check(check),
      m_initial(valuesOf(initial))
{
    for (Setting& row : m_rows) {
        if (!row.usual)
            row.usual = [value = initialValue(row)](const QJsonObject& /*values*/) { return value; };
        if (!row.usualInWindow)
            row.usualInWindow = row.usual;
        if (!row.within.isEmpty())
            row.conditions << given(row.within, "needs --" + row.within);
    }
}

QJsonObject SettingTable::completed(const QJsonObject& given) const
{
    QJsonObject values;
    for (const Setting& row : m_rows) {
        const QJsonValue usual = row.usual(values);
        const QJsonValue value = given[row.key];
        values.insert(row.key, value.isUndefined() || value == usual || row.unmetIn(values)
                                   ? usual
                                   : row.checked(value));
    }
    return values;
}

QJsonObject SettingTable::valuesIn(const QJsonObject& settings) const
{
    QJsonObject given;
    for (const Setting& row : m_rows) {
        const QJsonValue value = row.within.isEmpty() ? settings[row.key] : settings[row.within][row.key];
        given.insert(row.key, holdsOthers(row) ? value.isObject() : value);
    }
    return completed(given);
}

QJsonObject SettingTable::valuesOf(const void* settings) const
{
    QJsonObject values;
    for (const Setting& row : m_rows)
        values.insert(row.key, row.member.get(settings, row.type));
    return values;
}

QJsonObject SettingTable::nested(const QJsonObject& values) const
{
    QJsonObject settings;
    for (const Setting& row : m_rows) {
        const QJsonValue value = values[row.key];
        if (holdsOthers(row) || (row.isOptionalInJson && value == initialValue(row)))
            continue;
        if (row.within.isEmpty()) {
            settings.insert(row.key, value);
        } else if (values[row.within].toBool()) {
            QJsonObject inner = settings.value(row.within).toObject();
            inner.insert(row.key, value);
            settings.insert(row.within, inner);
        }
    }
    return settings;
}

bool SettingTable::holdsOthers(const Setting& row) const
{
    return std::ranges::count(m_rows, row.key, &Setting::within) > 0;
}

} // namespace warpbench
