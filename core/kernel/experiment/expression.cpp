#include "core/kernel/experiment/expression.h"

#include "core/base/error.h"

#include <QRegularExpression>

#include <array>

namespace warpbench::kernel {
namespace {

using Node = Expression::Node;
using Nodes = QList<Node>;

QList<Value> valuesOf(const Nodes& nodes, const Scope& scope)
{
    QList<Value> values;
    for (const Node& node : nodes)
        values.push_back(node(scope));
    return values;
}

Node constant(const Value& value)
{
    return [value](const Scope& /*scope*/) { return value; };
}

Node listNode(const Nodes& items)
{
    return [items](const Scope& scope) { return Value::list(valuesOf(items, scope)); };
}

Node binary(const QString& symbol, const Node& left, const Node& right)
{
    if (symbol == "and" || symbol == "or")
        return [left, right, endsOn = symbol == "or"](const Scope& scope) {
            const Value first = left(scope);
            return first.isTrue() == endsOn ? first : right(scope);
        };
    return [symbol, left, right](const Scope& scope) {
        return applyOperator(symbol, left(scope), right(scope));
    };
}

QStringList tokensOf(const QString& text)
{
    static const QRegularExpression token(
        R"(0[xX][[:xdigit:]]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?f?|\w+|"[^"]*"|'[^']*'|\*\*|//|<<|>>|&&|\|\||[<>=!]=|\S)");
    static const QHash<QString, QString> fromC{{"&&", "and"},  {"||", "or"},  {"!", "not"},  {"True", "1"},
                                               {"False", "0"}, {"true", "1"}, {"false", "0"}};
    constexpr qsizetype mostTokens = 4000;
    QStringList tokens;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        if (match.captured() == "in" && tokens.endsWith("not"))
            tokens.back() = "not in";
        else
            tokens << fromC.value(match.captured(), match.captured());
    }
    if (tokens.size() > mostTokens)
        throw InputError("It is too long.");
    return tokens;
}

// NOLINTBEGIN(misc-no-recursion): the depth is counted.
class Parser {
public:
    Parser(const QString& text, QStringList& names) : m_tokens(tokensOf(text)), m_names(names) {}

    Node whole()
    {
        const Node node = tuple({});
        expect({});
        return node;
    }

private:
    QString peek() const { return m_tokens.value(m_next); }

    bool accept(const QString& token)
    {
        const bool isThere = peek() == token;
        m_next += isThere ? 1 : 0;
        return isThere;
    }

    void expect(const QString& token)
    {
        if (!accept(token))
            fail();
    }

    [[noreturn]] void fail() const
    {
        throw InputError(peek().isEmpty() ? "It ends too soon."
                                          : QString("'%1' is not expected there.").arg(peek()));
    }

    /// Up to `end`, which is left.
    Nodes commaSeparated(const QString& end, Nodes items = {})
    {
        while ((items.isEmpty() || accept(",")) && peek() != end)
            items << choice();
        return items;
    }

    Node tuple(const QString& end)
    {
        const Node first = choice();
        return peek() == "," ? listNode(commaSeparated(end, {first})) : first;
    }

    Node choice()
    {
        Node value = level(0);
        if (!accept("if"))
            return value;
        const Node condition = level(0);
        expect("else");
        return [value, condition, other = choice()](const Scope& scope) {
            return condition(scope).isTrue() ? value(scope) : other(scope);
        };
    }

    Node level(std::size_t index)
    {
        constexpr std::size_t comparisons = 2;
        static const std::array<QStringList, 8> levels{{{"or"},
                                                        {"and"},
                                                        {"<", "<=", ">", ">=", "==", "!=", "in", "not in"},
                                                        {"|"},
                                                        {"&"},
                                                        {"<<", ">>"},
                                                        {"+", "-"},
                                                        {"*", "/", "//", "%"}}};
        if (index == levels.size())
            return power();
        if (index == comparisons && accept("not"))
            return [inner = level(index)](const Scope& scope) {
                return Value::whole(inner(scope).isTrue() ? 0 : 1);
            };
        Node result = level(index + 1);
        for (Node last; levels.at(index).contains(peek());) {
            const QString symbol = m_tokens[m_next++];
            const Node right = level(index + 1);
            result =
                last ? binary("and", result, binary(symbol, last, right)) : binary(symbol, result, right);
            last = index == comparisons ? right : Node();
        }
        return result;
    }

    Node power()
    {
        constexpr int mostDepth = 50;
        if (++m_depth > mostDepth)
            throw InputError("It is nested too deeply.");
        Node node = accept("-") ? binary("-", constant({}), power()) : indexed();
        if (accept("**"))
            node = binary("**", node, power());
        --m_depth;
        return node;
    }

    Node indexed()
    {
        Node node = atom();
        for (; accept("["); expect("]")) {
            node = [list = node, index = choice()](const Scope& scope) {
                const QList<Value> items = list(scope).toList();
                const std::int64_t place = index(scope).toWhole();
                if (place < -std::ssize(items) || place >= std::ssize(items))
                    throw InputError(QString("The list has no item %1.").arg(place));
                return items[place < 0 ? place + items.size() : place];
            };
        }
        return node;
    }

    Node atom()
    {
        const QString token = peek();
        if (accept("(") || accept("[")) {
            const Node inner = token == "(" ? tuple(")") : listOrComprehension();
            expect(token == "(" ? ")" : "]");
            return inner;
        }
        const QChar first = token.isEmpty() ? QChar() : token.front();
        const bool isText = token.size() > 1 && (first == '"' || first == '\'');
        if (!isText && !first.isLetterOrNumber() && first != '_' && (first != '.' || token.size() == 1))
            fail();
        ++m_next;
        if (isText)
            return constant({Value::Kind::Text, 0, token.mid(1, token.size() - 2)});
        return first.isDigit() || first == '.' ? number(token) : named(token);
    }

    static Node number(QString token)
    {
        if (token.startsWith("0x", Qt::CaseInsensitive))
            return constant(Value::whole(static_cast<double>(token.toULongLong(nullptr, 16))));
        const Value value = Value::typed(token.remove('_').remove('f'));
        return constant(value.isNumber() ? value : Value::real(value.toNumber()));
    }

    Node named(const QString& name)
    {
        if (accept("(")) {
            const Nodes arguments = commaSeparated(")");
            expect(")");
            return [name, arguments](const Scope& scope) {
                return callFunction(name, valuesOf(arguments, scope));
            };
        }
        m_names << name;
        return [name](const Scope& scope) {
            const auto found = scope.constFind(name);
            if (found == scope.constEnd())
                throw InputError(QString("Nothing is called '%1'.").arg(name));
            return *found;
        };
    }

    Node listOrComprehension()
    {
        if (peek() == "]")
            return listNode({});
        const Node item = choice();
        if (!accept("for"))
            return listNode(commaSeparated("]", {item}));
        const QString variable = m_tokens.value(m_next++);
        expect("in");
        const Node source = level(0);
        const Node condition = accept("if") ? level(0) : constant(Value::whole(1));
        m_names.removeAll(variable);
        return [item, variable, source, condition](const Scope& outer) {
            Scope scope = outer;
            QList<Value> items;
            for (const Value& value : source(outer).toList()) {
                scope[variable] = value;
                if (condition(scope).isTrue())
                    items.push_back(item(scope));
                if (!items.empty() && items.back().kind == Value::Kind::List)
                    throw InputError("A loop cannot make a list of lists.");
            }
            return Value::list(std::move(items));
        };
    }

    QStringList m_tokens;
    QStringList& m_names;
    qsizetype m_next = 0;
    int m_depth = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

Expression::Expression(QString text, QString place) : m_text(std::move(text)), m_place(std::move(place))
{
    try {
        m_root = Parser(m_text, m_names).whole();
    } catch (const Error&) {
        rethrow();
    }
}

Value Expression::evaluate(const Scope& scope) const
{
    try {
        return m_root(scope);
    } catch (const Error&) {
        rethrow();
    }
}

void Expression::use(const Scope& scope, const std::function<void(const Value&)>& take) const
{
    try {
        take(m_root(scope));
    } catch (const Error&) {
        rethrow();
    }
}

void Expression::rethrow() const
{
    const Error error = Error::fromCurrentException();
    throw Error(error.code(), QString("%1, in '%2': %3").arg(m_place, m_text.left(80), error.message()),
                error.advice());
}

} // namespace warpbench::kernel
