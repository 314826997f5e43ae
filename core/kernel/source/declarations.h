#pragma once

// Just enough reading of C++ to tell device code from host code. The compiler does the rest.

#include <QSet>
#include <QStringList>

namespace warpbench::kernel {

struct Token {
    QString text; ///< Of a directive, its whole line.
    qsizetype begin = 0;

    bool isDirective() const { return text.startsWith('#'); }
    bool isName() const { return text.front().isLetter() || text.front() == '_'; }
};

/// Without comments.
QList<Token> tokensOf(const QString& source);

/// One that stands in a namespace or a class, as far as its shape tells without preprocessing.
struct Declaration {
    enum class Kind : std::uint8_t { Function, Type, Variable };

    Kind kind = Kind::Variable;
    QString scope;           ///< Such as "a::b::".
    QStringList names;       ///< What it declares. Of a variable or a typedef, also some that it only uses.
    QSet<QString> headWords; ///< All before its body or initialiser.
    bool isTemplate = false;

    // Places in the tokens.
    qsizetype begin = 0;
    qsizetype parameters = -1; ///< A function's opening parenthesis.
    qsizetype body = -1;       ///< The opening brace.
    qsizetype end = 0;
};

/// Those between two places, and in the namespaces there.
QList<Declaration> declarationsIn(const QList<Token>& tokens, qsizetype begin, qsizetype end);

/// The templates that a function launches, such as "sum < float , ( 256 ) >", with its own constants and
/// aliases filled in. Those whose arguments it gets as a template itself are left out.
QStringList templateLaunchesIn(const Declaration& function, const QList<Token>& tokens);

/// An empty one for a parameter that has none.
QStringList parameterNamesOf(const Declaration& function, const QList<Token>& tokens);

} // namespace warpbench::kernel
