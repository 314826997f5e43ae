#pragma once

#include "core/kernel/experiment/value.h"

#include <QStringList>

#include <functional>

namespace warpbench::kernel {

/// The part of Python in which Kernel Tuner's files give values, sizes and conditions. It can only compute.
class Expression {
public:
    Expression() = default;

    /// `place` begins its errors, such as "k.cu, line 3". Throws if the text cannot be read.
    Expression(QString text, QString place);

    bool isGiven() const { return !m_text.isEmpty(); }
    const QString& text() const { return m_text; }

    /// Those that it takes from a scope.
    const QStringList& names() const { return m_names; }

    Value evaluate(const Scope& scope) const;

    /// Evaluates it and passes the value to `take`, whose errors then name the place too.
    void use(const Scope& scope, const std::function<void(const Value&)>& take) const;

    using Node = std::function<Value(const Scope&)>;

private:
    [[noreturn]] void rethrow() const;

    QString m_text;
    QString m_place;
    QStringList m_names;
    Node m_root;
};

} // namespace warpbench::kernel
