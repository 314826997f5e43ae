#include "core/job/setting.h"

namespace warpbench {
namespace {

using Form = ValueType::Form;

bool isGiven(const QJsonValue& value)
{
    return value.toBool() || !value.toString().isEmpty();
}

/// So that it is known in the window and on the command line.
QString nameOf(const Setting& setting)
{
    const QString flag = setting.flags.section(' ', 0, 0);
    if (setting.label.isEmpty())
        return flag.isEmpty() ? setting.key : flag;
    return flag.isEmpty() ? setting.label : QString("%1 (%2)").arg(setting.label, flag);
}

} // namespace

const Setting::Condition* Setting::unmetIn(const QJsonObject& values) const
{
    const auto unmet =
        std::ranges::find_if(conditions, [&](const Condition& one) { return !one.holds(values); });
    return unmet == conditions.end() ? nullptr : &*unmet;
}

QJsonValue Setting::parse(const QStringList& words) const
{
    QJsonArray items;
    QJsonObject variables;
    for (const QString& word : words) {
        const QJsonValue item = type.parse(word);
        if (item.isUndefined())
            throw UsageError(QString("%1 takes %2, not '%3'.").arg(nameOf(*this), type.expected, word));
        items << item;
        if (type.form != Form::Variables)
            continue;
        const QString name = word.section('=', 0, 0);
        const QString value = word.section('=', 1);
        if (variables.value(name).toString(value) != value)
            throw UsageError(QString("%1 gives %2 two values.").arg(nameOf(*this), name));
        variables[name] = value;
    }
    if (type.form == Form::Variables)
        return variables;
    return type.form == Form::List ? items : items.last();
}

QStringList Setting::format(const QJsonValue& value) const
{
    QStringList words;
    if (type.form == Form::Variables) {
        for (const QString& name : value.toObject().keys())
            words << name + '=' + value[name].toString();
    } else {
        for (const QJsonValue item : type.form == Form::List ? value.toArray() : QJsonArray{value})
            words << type.format(item);
    }
    return words;
}

QJsonValue Setting::checked(const QJsonValue& value) const
{
    return type.form == Form::Switch ? value.toBool() : parse(format(value));
}

bool Setting::accepts(const QJsonValue& value) const
{
    try {
        return checked(value) == value;
    } catch (const Error&) {
        return false;
    }
}

Setting borrowed(const QList<Setting>& rows, const QString& key, SettingMember member)
{
    Setting row = *std::ranges::find(rows, key, &Setting::key);
    row.member = std::move(member);
    return row;
}

Setting::Condition given(const QString& key, const QString& complaint)
{
    return {[key](const QJsonObject& values) { return isGiven(values[key]); }, complaint};
}

Setting::Condition notGiven(const QString& key, const QString& complaint)
{
    return {[key](const QJsonObject& values) { return !isGiven(values[key]); }, complaint};
}

} // namespace warpbench
