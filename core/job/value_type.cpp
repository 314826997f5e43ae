#include "core/job/value_type.h"

#include "core/base/units.h"

#include <QLocale>
#include <QVariant>

namespace warpbench {

ValueType ValueType::offering(const QList<Choice>& usual) const
{
    ValueType type = *this;
    type.choices = usual;
    return type;
}

namespace values {
namespace {

using Form = ValueType::Form;

QJsonValue keptIf(bool isRight, const QJsonValue& value)
{
    return isRight ? value : QJsonValue(QJsonValue::Undefined);
}

QString decimal(const QJsonValue& value)
{
    return value.isDouble() ? QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest)
                            : value.toString();
}

} // namespace

ValueType onOff()
{
    return {};
}

ValueType wholeNumber(int least, const QString& unit)
{
    const auto parse = [least](const QString& text) {
        bool isNumber = false;
        const int value = text.toInt(&isNumber);
        return keptIf(isNumber && value >= least, value);
    };
    return {Form::Text, unit, QString("a whole number from %1 up").arg(least), parse, decimal};
}

ValueType number(double least, double most, const QString& name)
{
    const auto parse = [least, most](const QString& text) {
        bool isNumber = false;
        const double value = text.toDouble(&isNumber);
        return keptIf(isNumber && value >= least && value <= most, value);
    };
    return {Form::Text, name, QString("a number from %1 to %2").arg(decimal(least), decimal(most)), parse,
            decimal};
}

ValueType time(double leastSeconds, double mostSeconds, const QString& expected)
{
    const auto parse = [leastSeconds, mostSeconds](const QString& text) {
        const double seconds = parseSeconds(text).value_or(-1);
        return keptIf(seconds >= leastSeconds && seconds <= mostSeconds, seconds);
    };
    return {Form::Text, "time", expected, parse, decimal};
}

ValueType bytes()
{
    const auto parse = [](const QString& text) {
        const std::optional<std::uint64_t> size = parseBytes(text);
        return keptIf(size.has_value(), static_cast<qint64>(size.value_or(0)));
    };
    const auto format = [](const QJsonValue& value) {
        qint64 size = value.toInteger();
        qsizetype power = 0;
        for (; size > 0 && size % 1024 == 0 && power < 4; ++power)
            size /= 1024;
        return QString::number(size) + QString(" KMGT").mid(power, 1).trimmed();
    };
    return {Form::Text, "size", "a size such as 512M or 8G", parse, format};
}

ValueType oneOf(const QList<ValueType::Choice>& choices, const QString& name)
{
    QStringList words;
    for (const ValueType::Choice& choice : choices)
        words << choice.value;
    const auto parse = [words](const QString& text) {
        return keptIf(words.contains(text.toLower()), text.toLower());
    };
    return ValueType{Form::Choice, name, words.first(words.size() - 1).join(", ") + " or " + words.back(),
                     parse}
        .offering(choices);
}

ValueType text(const QString& name)
{
    return {.form = Form::Text,
            .name = name,
            .parse = [](const QString& given) { return given; },
            .isFreeText = true};
}

ValueType path(const QString& name)
{
    return {.form = Form::Text,
            .name = name,
            .expected = "the name of a " + name,
            .parse = [](const QString& given) { return keptIf(!given.isEmpty(), given); },
            .isFreeText = true};
}

ValueType listOf(ValueType item)
{
    item.form = Form::List;
    return item;
}

ValueType variables()
{
    return {.form = Form::Variables,
            .name = "name=value",
            .expected = "NAME=VALUE",
            .parse = [](const QString& pair) { return keptIf(pair.indexOf('=') > 0, pair); },
            .isFreeText = true};
}

} // namespace values
} // namespace warpbench
