#include "core/kernel/source/declarations.h"

#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

using Kind = Declaration::Kind;

bool isAttribute(const QString& word)
{
    static const QSet<QString> words{"__launch_bounds__", "__attribute__",    "__align__",   "alignas",
                                     "__declspec",        "__cluster_dims__", "__maxnreg__", "decltype",
                                     "noexcept",          "requires"};
    return words.contains(word);
}

/// The place after the bracket that closes the one at `open`.
qsizetype afterGroup(const QList<Token>& tokens, qsizetype open, qsizetype end)
{
    static const QHash<QString, QString> closers{{"(", ")"}, {"[", "]"}, {"{", "}"}, {"<", ">"}};
    const QString& opener = tokens[open].text;
    int depth = 0;
    int parentheses = 0; // Within them, < and > only compare.
    for (qsizetype place = open; place < end; ++place) {
        const QString& text = tokens[place].text;
        if (opener == "<" && (text == "(" || text == ")"))
            parentheses += text == "(" ? 1 : -1;
        else if (parentheses == 0 && text == opener)
            ++depth;
        else if (parentheses == 0 && text == closers[opener] && --depth == 0)
            return place + 1;
    }
    return end;
}

class Reader {
public:
    Reader(const QList<Token>& tokens, qsizetype begin, qsizetype end)
        : m_tokens(tokens), m_next(begin), m_end(end)
    {
    }

    QList<Declaration> all()
    {
        QList<Declaration> found;
        while (m_next < m_end) {
            if (!skipWhatDeclaresNothing())
                found << declaration();
        }
        return found;
    }

private:
    QString at(qsizetype place) const
    {
        return place >= 0 && place < m_end ? m_tokens[place].text : QString();
    }

    bool skipWhatDeclaresNothing()
    {
        const QString text = at(m_next);
        const bool isNamespace = text == "namespace" || (text == "inline" && at(m_next + 1) == "namespace");
        if (isNamespace || (text == "extern" && at(m_next + 2) == "{")) {
            QString name;
            qsizetype place = m_next + (text == "inline" ? 2 : 1);
            for (; place < m_end && at(place) != "{" && at(place) != "="; ++place)
                name += isNamespace ? at(place) : "";
            if (at(place) == "=")
                return false;
            m_scopes << (name.isEmpty() ? name : name + "::");
            m_next = place + 1;
            return true;
        }
        if (text == "}" && !m_scopes.isEmpty())
            m_scopes.removeLast();
        const bool isLabel = at(m_next + 1) == ":";
        const bool isSkipped = text == "}" || text == ";" || isLabel || m_tokens[m_next].isDirective();
        m_next += isSkipped ? 1 + static_cast<int>(isLabel) : 0;
        return isSkipped;
    }

    /// As in INSTANTIATE(float), with no semicolon, before another such or the end of a scope.
    bool isLoneMacroCall(const Declaration& found) const
    {
        const QString name = at(found.begin);
        const QString next = at(m_next);
        return found.parameters == found.begin + 1 && name == name.toUpper() && next != "{" && next != ";";
    }

    /// Returns whether that ends the declaration.
    bool readBrackets(Declaration& found, bool hasValue)
    {
        const qsizetype open = m_next;
        m_next = afterGroup(m_tokens, open, m_end);
        if (at(open) == "(" && !hasValue && found.parameters < 0 && !isAttribute(at(open - 1))) {
            found.parameters = open;
            return isLoneMacroCall(found);
        }
        if (at(open) != "{" || hasValue)
            return false;
        found.body = open;
        return found.parameters >= 0 && at(m_next) != "," && at(m_next) != "{";
    }

    Declaration declaration()
    {
        Declaration found{Kind::Variable, m_scopes.join(QString()), {}, {}, false, m_next};
        QStringList words;
        bool hasValue = false;
        for (bool hasEnded = false; m_next < m_end && !hasEnded && at(m_next) != "}";) {
            const QString text = at(m_next);
            if (text == "(" || text == "[" || text == "{") {
                hasEnded = readBrackets(found, hasValue);
            } else if (text == "<" && !hasValue && !words.contains("operator")) {
                found.isTemplate =
                    found.isTemplate || (at(m_next - 1) == "template" && at(m_next + 1) != ">");
                m_next = afterGroup(m_tokens, m_next, m_end);
            } else {
                if (m_tokens[m_next].isName() && !hasValue) {
                    found.headWords << text;
                    words << QStringList(found.parameters < 0 ? 1 : 0, text);
                }
                hasValue = (hasValue && text != ",") || (text == "=" && !words.contains("operator"));
                hasEnded = text == ";";
                ++m_next;
            }
        }
        found.end = m_next;
        classify(found, words);
        return found;
    }

    void classify(Declaration& found, QStringList words) const
    {
        static const QSet<QString> typeWords{"struct",  "class", "union",     "enum",
                                             "typedef", "using", "namespace", "concept"};
        static const QSet<QString> commonWords{"const",  "constexpr", "static", "inline", "template",
                                               "extern", "unsigned",  "int",    "float",  "double",
                                               "char",   "long",      "short",  "bool",   "auto",
                                               "void",   "size_t",    "std",    "public"};
        const bool isAlias = words.contains("typedef") || words.contains("using");
        if (found.parameters >= 0 && !isAlias) {
            found.kind = Kind::Function;
            found.names = {words.value(words.size() - 1)};
            return;
        }
        if (found.headWords.intersects(typeWords))
            found.kind = Kind::Type;
        const qsizetype inner = words.contains("enum") ? found.body : found.parameters;
        for (qsizetype place = inner; inner >= 0 && place < found.end; ++place)
            words << QStringList(m_tokens[place].isName() ? 1 : 0, at(place));
        words.removeIf(
            [](const QString& word) { return commonWords.contains(word) || typeWords.contains(word); });
        found.names = words;
    }

    const QList<Token>& m_tokens;
    qsizetype m_next;
    qsizetype m_end;
    QStringList m_scopes;
};

} // namespace

QList<Token> tokensOf(const QString& source)
{
    static const QRegularExpression token(
        R"re((//(?:[^\\\n]++|\\\n?)*+|/\*[\s\S]*?(?:\*/|\z))|#(?:[^\\\n/]++|\\\n?|/\*[\s\S]*?\*/|/)*+|R"(\w*)\([\s\S]*?\)\2")re"
        R"re(|"(?:[^"\\\n]++|\\.)*+"|\d[\w.']*+|'(?:[^'\\\n]++|\\.)*+'|\w++|::|->|[=!]=|\S)re");
    QList<Token> tokens;
    for (const QRegularExpressionMatch& match : token.globalMatch(source)) {
        if (match.capturedLength(1) == 0)
            tokens << Token{match.captured(), match.capturedStart()};
    }
    return tokens;
}

QList<Declaration> declarationsIn(const QList<Token>& tokens, qsizetype begin, qsizetype end)
{
    return Reader(tokens, begin, end).all();
}

QStringList templateLaunchesIn(const Declaration& function, const QList<Token>& tokens)
{
    static const QRegularExpression launch(R"(((?:\w+ :: )*\w+) (< [^<>;{}]+ >) < < <)");
    static const QRegularExpression constants(R"(\b(const|constexpr|using) ([^;{}]+);)");
    static const QRegularExpression assignment(R"((\w+) = ((?:[^,()]|(\((?:[^()]|(?3))*\)))+))");
    QString text;
    for (const Token& token : tokens.mid(function.begin, function.end - function.begin))
        text += token.isDirective() ? "" : token.text + ' ';
    const QStringList ownParameters =
        function.isTemplate ? text.section('>', 0, 0).split(' ') : QStringList();

    QStringList launches;
    for (const QRegularExpressionMatch& match : launch.globalMatch(text)) {
        QList<std::pair<QString, QString>> known; // The latest first.
        for (const QRegularExpressionMatch& line : constants.globalMatch(text.first(match.capturedStart()))) {
            for (const QRegularExpressionMatch& one : assignment.globalMatch(line.captured(2)))
                known.emplaceFront(' ' + one.captured(1) + ' ',
                                   (line.captured(1) == "using" ? QString(" %1 ") : QString(" ( %1 ) "))
                                       .arg(one.captured(2)));
        }
        QString arguments = match.captured(2);
        for (const auto& [name, value] : known)
            arguments.replace(name, value);
        const QList<Token> used = tokensOf(arguments);
        if (std::ranges::none_of(used, [&](const Token& token) {
                return token.isName() && ownParameters.contains(token.text);
            }))
            launches << match.captured(1).remove(' ') +
                            arguments.simplified().replace("< <", "<<").replace("> >", ">>");
    }
    return launches;
}

QStringList parameterNamesOf(const Declaration& function, const QList<Token>& tokens)
{
    const qsizetype end = afterGroup(tokens, function.parameters, function.end) - 1;
    QStringList names(end > function.parameters + 1 ? 1 : 0);
    bool hasValue = false;
    for (qsizetype place = function.parameters + 1; place < end;) {
        const Token& token = tokens[place];
        if (token.text == ",")
            names << QString();
        else if (token.isName() && !hasValue)
            names.back() = token.text;
        hasValue = token.text == "=" || (hasValue && token.text != ",");
        const bool isSkipped = token.text == "[" || token.text == "<" ||
                               (token.text == "(" && tokens.value(place + 1).text != "*");
        place = isSkipped ? afterGroup(tokens, place, end) : place + 1;
    }
    return names;
}

} // namespace warpbench::kernel
