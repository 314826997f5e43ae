#include "core/kernel/experiment/value.h"

#include "core/base/error.h"
#include "core/base/saturated.h"

#include <QLocale>

#include <algorithm>
#include <cmath>
#include <functional>

namespace warpbench::kernel {
namespace {

using Kind = Value::Kind;
using Values = QList<Value>;

constexpr double mostItems = 1e6;

bool areEqual(const Value& left, const Value& right)
{
    return left.number == right.number && left.text == right.text && left.isNumber() == right.isNumber() &&
           std::ranges::equal(left.items, right.items, areEqual);
}

Value listOf(Values items)
{
    if (static_cast<double>(items.size()) > mostItems)
        throw InputError("A list has more than a million items.");
    return Value::list(std::move(items));
}

double divided(double left, double right)
{
    if (right == 0)
        throw InputError("It divides by zero.");
    return left / right;
}

double bitsOf(double left, double right,
              const std::function<std::int64_t(std::int64_t, std::int64_t)>& combine)
{
    return static_cast<double>(combine(Value::real(left).toWhole(), Value::real(right).toWhole()));
}

Value rangeOf(const Values& arguments)
{
    const double first = arguments.size() > 1 ? arguments[0].toNumber() : 0;
    const double end = arguments[arguments.size() > 1 ? 1 : 0].toNumber();
    const double step = arguments.size() > 2 ? arguments[2].toNumber() : 1;
    const auto count = saturated<int>(std::min(mostItems + 1, std::ceil(divided(end - first, step))));
    Values items;
    for (int index = 0; index < count; ++index)
        items.push_back(Value::whole(first + index * step));
    return listOf(std::move(items));
}

} // namespace

Value Value::typed(const QString& text)
{
    bool isNumber = false;
    if (const qint64 number = text.toLongLong(&isNumber); isNumber)
        return whole(static_cast<double>(number));
    const double number = text.toDouble(&isNumber);
    return isNumber ? real(number) : Value{Kind::Text, 0, text};
}

double Value::toNumber() const
{
    if (!isNumber())
        throw InputError(QString("%1 is not a number.").arg(toString()));
    return number;
}

std::int64_t Value::toWhole() const
{
    if (toNumber() != std::floor(number) || std::abs(number) > 0x1p62)
        throw InputError(
            QString("%1 is not a whole number.").arg(toString()),
            "As in Python, a / b keeps its fraction. Write a // b, or ceil_div(a, b) to round up.");
    return static_cast<std::int64_t>(number);
}

// NOLINTNEXTLINE(misc-no-recursion): the reader of expressions limits the depth.
QString Value::toString() const
{
    if (kind == Kind::Whole)
        return QString::number(number, 'f', 0);
    if (kind == Kind::Real)
        return QString::number(number, 'g', QLocale::FloatingPointShortest) +
               (number == std::floor(number) && std::abs(number) < 1e5 ? ".0" : "");
    QStringList parts;
    for (const Value& item : items)
        parts << item.toString();
    if (kind == Kind::List)
        return '[' + parts.join(", ") + ']';
    return kind == Kind::Text ? text : text + '(' + parts.join(", ") + ')';
}

Value applyOperator(const QString& symbol, const Value& left, const Value& right)
{
    using Operation = double (*)(double, double);
    static const QHash<QString, Operation> operations{
        {"+", [](double a, double b) { return a + b; }},
        {"-", [](double a, double b) { return a - b; }},
        {"*", [](double a, double b) { return a * b; }},
        {"/", divided},
        {"//", [](double a, double b) { return std::floor(divided(a, b)); }},
        {"%", [](double a, double b) { return a - b * std::floor(divided(a, b)); }},
        {"**", [](double a, double b) { return std::pow(a, b); }},
        {"<<", [](double a, double b) { return a * std::exp2(b); }},
        {">>", [](double a, double b) { return std::floor(a / std::exp2(b)); }},
        {"&", [](double a, double b) { return bitsOf(a, b, std::bit_and()); }},
        {"|", [](double a, double b) { return bitsOf(a, b, std::bit_or()); }},
        {"<", [](double a, double b) { return a < b ? 1.0 : 0.0; }},
        {"<=", [](double a, double b) { return a <= b ? 1.0 : 0.0; }},
        {">", [](double a, double b) { return a > b ? 1.0 : 0.0; }},
        {">=", [](double a, double b) { return a >= b ? 1.0 : 0.0; }}};
    if (symbol == "==" || symbol == "!=")
        return Value::whole(areEqual(left, right) == (symbol == "==") ? 1 : 0);
    if (symbol == "in" || symbol == "not in") {
        const bool isIn =
            std::ranges::any_of(right.toList(), [&](const Value& item) { return areEqual(item, left); });
        return Value::whole(isIn == (symbol == "in") ? 1 : 0);
    }
    if (symbol == "+" && left.kind == Kind::List && right.kind == Kind::List) {
        Values items = left.items;
        items << right.items;
        return listOf(std::move(items));
    }
    const double result = operations[symbol](left.toNumber(), right.toNumber());
    if (!std::isfinite(result))
        throw InputError("A number is too large.");
    const bool staysWhole = left.kind == Kind::Whole && right.kind == Kind::Whole && symbol != "/";
    return staysWhole && result == std::floor(result) ? Value::whole(result) : Value::real(result);
}

Value callFunction(const QString& name, const Values& arguments)
{
    static const QHash<QString, Value (*)(double)> ofOneNumber{
        {"int", [](double x) { return Value::whole(std::trunc(x)); }},
        {"float", Value::real},
        {"ceil", [](double x) { return Value::whole(std::ceil(x)); }},
        {"floor", [](double x) { return Value::whole(std::floor(x)); }},
        {"abs", [](double x) { return Value::typed(QString::number(std::abs(x), 'g', 17)); }},
        {"sqrt", [](double x) { return Value::real(std::sqrt(x)); }},
        {"log2", [](double x) { return Value::real(std::log2(x)); }}};
    if (arguments.empty())
        throw InputError(QString("%1() needs an argument.").arg(name));
    const Values items = arguments.size() == 1 ? arguments.front().toList() : arguments;
    if (QStringList{"zeros", "ones", "full", "arange", "random", "load", "pack", "captured"}.contains(name))
        return {Kind::Recipe, 0, name, arguments};
    if (ofOneNumber.contains(name))
        return ofOneNumber[name](arguments.front().toNumber());
    if (name == "range")
        return rangeOf(arguments);
    if (name == "list" || name == "len")
        return name == "list" ? Value::list(items) : Value::whole(static_cast<double>(items.size()));
    if (name == "ceil_div" && arguments.size() == 2)
        return Value::whole(std::ceil(divided(arguments[0].toNumber(), arguments[1].toNumber())));
    if ((name == "min" || name == "max") && !items.empty())
        return name == "min" ? std::ranges::min(items, {}, &Value::toNumber)
                             : std::ranges::max(items, {}, &Value::toNumber);
    throw InputError(QString("There is no function %1() that takes these arguments.").arg(name));
}

} // namespace warpbench::kernel
