#pragma once

#include <QHash>
#include <QList>
#include <QString>

#include <cstdint>

namespace warpbench::kernel {

/// What an expression gives. Truth values are 0 and 1.
struct Value {
    enum class Kind : std::uint8_t {
        Whole,
        Real,
        Text,
        List,
        Recipe, ///< Such as random(n): the function's name and its arguments, for whoever makes the data.
    };

    Kind kind = Kind::Whole;
    double number = 0;
    QString text = {};
    QList<Value> items = {};

    static Value whole(double number) { return {Kind::Whole, number}; }
    static Value real(double number) { return {Kind::Real, number}; }
    static Value list(QList<Value> items) { return {Kind::List, 0, {}, std::move(items)}; }

    /// A number if it reads as one, and otherwise text.
    static Value typed(const QString& text);

    bool isNumber() const { return kind == Kind::Whole || kind == Kind::Real; }
    bool isTrue() const { return number != 0 || !text.isEmpty() || !items.empty(); }

    /// These throw unless it is one.
    double toNumber() const;
    std::int64_t toWhole() const;

    /// A list's items, or else itself.
    QList<Value> toList() const { return kind == Kind::List ? items : QList<Value>{*this}; }

    /// As C++ would write it. Text has no quotes.
    QString toString() const;
};

using Scope = QHash<QString, Value>;

/// With Python's meaning. Throws if it makes no sense for these.
Value applyOperator(const QString& symbol, const Value& left, const Value& right);
Value callFunction(const QString& name, const QList<Value>& arguments);

} // namespace warpbench::kernel
