#pragma once

#include <QJsonValue>
#include <QStringList>

#include <functional>

namespace warpbench {

/// The values that a setting takes, and how they are typed. Both front ends read text through `parse`.
struct ValueType {
    enum class Form : std::uint8_t {
        Switch,
        Choice,
        Text,
        List,      ///< `parse` and `format` are for one item.
        Variables, ///< An item is NAME=VALUE.
    };

    struct Choice {
        QString value;
        QString label;
        QString flags = {}; ///< Options that choose it by themselves, with blanks between them.
        QString help = {};  ///< For those options.
        QString hint = {};  ///< Beside it in a form.
    };

    Form form = Form::Switch;
    QString name = {};     ///< In the help, such as "bases".
    QString expected = {}; ///< In an error, such as "a whole number from 1 up".

    /// Gives undefined for text that is wrong.
    std::function<QJsonValue(const QString&)> parse = {};
    std::function<QString(const QJsonValue&)> format = [](const QJsonValue& value) {
        return value.toString();
    };

    QList<Choice> choices = {}; ///< All that there are, in the order of their enum. For text, the usual ones.
    bool isFreeText = false;    ///< So it could hold anything private.

    ValueType offering(const QList<Choice>& usual) const;
};

namespace values {

ValueType onOff();
ValueType wholeNumber(int least, const QString& unit);
ValueType number(double least, double most, const QString& name);
ValueType time(double leastSeconds, double mostSeconds, const QString& expected);
ValueType bytes();
ValueType oneOf(const QList<ValueType::Choice>& choices, const QString& name = {});
ValueType text(const QString& name);
ValueType path(const QString& name = "file");
ValueType listOf(ValueType item);
ValueType variables();

} // namespace values
} // namespace warpbench
