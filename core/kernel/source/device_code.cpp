#include "core/kernel/source/device_code.h"

#include "core/base/error.h"
#include "core/kernel/source/declarations.h"

#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

using Kind = Declaration::Kind;
using Words = QSet<QString>;

struct File {
    QString name;
    QString text;
    QList<Token> tokens;
    QList<Declaration> declarations;
    QList<bool> isKept;
};

Words wordsIn(const QList<Token>& tokens)
{
    Words words;
    for (const Token& token : tokens) {
        if (token.isName())
            words << token.text;
    }
    return words;
}

/// The name and the rest. Both are empty for any other directive.
std::pair<QString, QString> macroIn(const Token& token)
{
    static const QRegularExpression define(R"(\A#\s*define\s+(\w+)([\s\S]*))");
    const QRegularExpressionMatch match =
        token.isDirective() ? define.match(token.text) : QRegularExpressionMatch();
    return {match.captured(1), match.captured(2)};
}

/// Empty for any other directive.
Words testedBy(const Token& token)
{
    static const QRegularExpression condition(R"(\A#\s*(?:el)?if(?:n?def)?\b([\s\S]*))");
    return token.isDirective() ? wordsIn(tokensOf(condition.match(token.text).captured(1))) : Words();
}

DeviceCode::Kernel kernelOf(const File& file, const Declaration& found)
{
    return {found.scope + found.names.back(), found.isTemplate, parameterNamesOf(found, file.tokens),
            file.name,
            static_cast<int>(file.text.first(file.tokens[found.parameters].begin).count('\n') + 1)};
}

void blank(QString& text, const Token& token)
{
    for (qsizetype place = token.begin; place < token.begin + token.text.size(); ++place)
        text[place] = text[place] == '\n' ? '\n' : ' ';
}

class Extractor {
public:
    Extractor(const Sources& sources, const DeviceCode::Options& options)
        : m_sources(sources), m_options(options)
    {
        for (const auto& [name, text] : sources.texts.asKeyValueRange()) {
            const QList<Token> tokens = tokensOf(text);
            const QList<Declaration> declarations = declarationsIn(tokens, 0, tokens.size());
            m_files << File{name, text, tokens, declarations, QList<bool>(declarations.size())};
            for (const Token& token : tokens) {
                if (const auto [macro, rest] = macroIn(token); !macro.isEmpty())
                    m_macros[macro] += wordsIn(tokensOf(QString(rest).remove('#')));
            }
        }
        m_kernelMarks = withTheirMacros({"__global__"}) + misspeltMarks("gl[a-z]{2,5}");
        m_deviceMarks = withTheirMacros({"__device__", "__constant__", "__shared__", "__managed__"}) +
                        m_kernelMarks + misspeltMarks("dev[a-z]{1,4}");
    }

    DeviceCode run()
    {
        use(wordsIn(tokensOf(m_options.usedNames.join(' '))));
        while (keepMore())
            ;
        for (const File& file : std::as_const(m_files)) {
            for (const Token& token : file.tokens) {
                m_code.macros += testedBy(token);
                if (const auto [macro, rest] = macroIn(token); !macro.isEmpty() && !rest.startsWith('(')) {
                    m_code.macros << macro;
                    addConstant(macro, rest);
                }
            }
        }
        for (File& file : m_files) {
            for (qsizetype index = 0; index < file.declarations.size(); ++index)
                file.isKept[index] ? note(file, file.declarations[index])
                                   : drop(file, file.declarations[index]);
            rewriteDirectives(file);
        }
        for (const QString& name : m_repeated)
            m_code.constants.remove(name);
        m_code.formulas.removeIf([this](const auto& formula) { return m_repeated.contains(formula.first); });
        return m_code;
    }

private:
    Words withTheirMacros(Words marks) const
    {
        for (qsizetype before = 0; marks.size() > before;) {
            before = marks.size();
            for (const auto& [name, words] : m_macros.asKeyValueRange()) {
                if (words.intersects(marks))
                    marks << name;
            }
        }
        return marks;
    }

    /// Such as __global_. What they mark is kept, so that the compiler names its line.
    Words misspeltMarks(const QString& letters) const
    {
        const QRegularExpression mark(R"(\A(?=_|.*__\z)_*)" + letters + R"(_*\z)");
        Words marks;
        for (const File& file : m_files) {
            for (const Declaration& found : file.declarations) {
                for (qsizetype place = found.begin;
                     found.kind == Kind::Function && place < found.parameters - 1; ++place) {
                    if (const QString& word = file.tokens[place].text;
                        word.contains(mark) && !m_macros.contains(word))
                        marks << word;
                }
            }
        }
        return marks;
    }

    /// Text that ends as no declaration does, and is no macro. It too is left to the compiler.
    bool isStray(const File& file, const Declaration& found) const
    {
        QList<Token> tokens = file.tokens.mid(found.begin, found.end - found.begin);
        tokens.removeIf([](const Token& token) { return token.isDirective(); });
        const QString first = tokens.value(0).text;
        const bool mayBeMacro = m_macros.contains(first) || first.startsWith('_') ||
                                (first == first.toUpper() && first != first.toLower());
        return !tokens.isEmpty() && found.body < 0 && !mayBeMacro && tokens.back().text != ";" &&
               tokens.back().text != "}";
    }

    void use(const Words& words)
    {
        for (QStringList waiting = words.values(); !waiting.isEmpty();) {
            if (const QString word = waiting.takeLast(); !m_code.words.contains(word)) {
                m_code.words << word;
                waiting << m_macros.value(word).values();
            }
        }
    }

    bool isHostFunction(const Declaration& found) const
    {
        return found.kind == Kind::Function && !found.headWords.intersects(m_deviceMarks) &&
               !found.headWords.contains("constexpr");
    }

    /// Device code can use only types, constants and other device code.
    bool isNeeded(const Declaration& found) const
    {
        const Words& head = found.headWords;
        if (head.intersects(m_deviceMarks))
            return true;
        if (head.contains("using") && head.contains("namespace"))
            return head.intersects({"std", "nvcuda", "cooperative_groups", "cub"}) ||
                   isOwnNamespace(found.names.value(0));
        const bool isUsable =
            found.kind == Kind::Type || head.contains("const") || head.contains("constexpr");
        return isUsable && !isHostFunction(found) &&
               std::ranges::any_of(found.names,
                                   [this](const QString& name) { return m_code.words.contains(name); });
    }

    bool isOwnNamespace(const QString& name) const
    {
        return std::ranges::any_of(m_files, [&](const File& file) {
            return std::ranges::any_of(
                file.declarations, [&](const Declaration& one) { return one.scope.startsWith(name + "::"); });
        });
    }

    QList<Declaration> hostMembersOf(const File& file, const Declaration& type) const
    {
        if (type.kind != Kind::Type || type.body < 0 || type.headWords.contains("enum"))
            return {};
        QList<Declaration> members = declarationsIn(file.tokens, type.body + 1, type.end);
        members.removeIf(
            [this](const Declaration& member) { return !isHostFunction(member) || member.body < 0; });
        return members;
    }

    bool keepMore()
    {
        bool hasGrown = false;
        for (File& file : m_files) {
            for (qsizetype index = 0; index < file.declarations.size(); ++index) {
                const Declaration& found = file.declarations[index];
                if (file.isKept[index] || !(isNeeded(found) || isStray(file, found)))
                    continue;
                hasGrown = file.isKept[index] = true;
                qsizetype begin = found.begin;
                for (const Declaration& member : hostMembersOf(file, found)) {
                    use(wordsIn(file.tokens.mid(begin, member.begin - begin)));
                    begin = member.end;
                }
                if (!found.headWords.contains("namespace") || !found.headWords.contains("std"))
                    use(wordsIn(file.tokens.mid(begin, found.end - begin)));
            }
        }
        return hasGrown;
    }

    QString textOf(const File& file, const Declaration& found) const
    {
        const Token& last = file.tokens[found.end - 1];
        const qsizetype begin = file.tokens[found.begin].begin;
        return m_sources.texts[file.name].sliced(begin, last.begin + last.text.size() - begin);
    }

    void note(File& file, const Declaration& found)
    {
        for (const Declaration& member : hostMembersOf(file, found))
            drop(file, member);
        const bool isSpecialisation = !found.isTemplate && found.headWords.contains("template");
        if (found.kind == Kind::Function && found.body >= 0 && found.headWords.intersects(m_kernelMarks) &&
            !isSpecialisation)
            m_code.kernels << kernelOf(file, found);
        if (found.kind == Kind::Variable && found.headWords.intersects({"__constant__", "__device__"}) &&
            !found.isTemplate) {
            for (const QString& one : found.names)
                m_code.variables << found.scope + one;
        }
        noteConstant(file, found);
    }

    void noteConstant(const File& file, const Declaration& found)
    {
        static const QRegularExpression assignment(R"((\w+)\s*=\s*([^,;]+))");
        if (found.kind != Kind::Variable || !found.headWords.intersects({"const", "constexpr"}) ||
            found.headWords.intersects({"float", "double"}))
            return;
        for (const QRegularExpressionMatch& match : assignment.globalMatch(textOf(file, found)))
            addConstant(match.captured(1), match.captured(2));
    }

    bool hasFormula(const QString& name) const
    {
        return std::ranges::any_of(m_code.formulas,
                                   [&](const auto& formula) { return formula.first == name; });
    }

    /// Only whole numbers, since C and Python divide the others differently.
    void addConstant(const QString& name, QString value)
    {
        static const QRegularExpression comment(R"(//.*|/\*.*\*/|(?<=\d)[uUlL]+\b)");
        static const QRegularExpression whole(R"(\A[\w\s()+*/<>-]+\z)");
        if (m_code.constants.contains(name) || hasFormula(name))
            m_repeated << name;
        if (m_options.givenMacros.contains(name) || !value.remove(comment).contains(whole))
            return;
        const auto isOpen = [this](const QString& used) {
            return m_options.givenMacros.contains(used) || m_repeated.contains(used) || hasFormula(used);
        };
        try {
            const Expression expression(value.replace("/", "//"), "The source's " + name);
            if (std::ranges::any_of(expression.names(), isOpen))
                m_code.formulas.emplaceBack(name, expression);
            else
                m_code.constants.insert(name, expression.evaluate(m_code.constants));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is then no plain number.
        }
    }

    /// Conditions stay, so that they still pair up.
    void drop(File& file, const Declaration& found)
    {
        bool looksLikeKernel = false;
        for (const Token& token : file.tokens.mid(found.begin, found.end - found.begin)) {
            looksLikeKernel = looksLikeKernel || token.text == "threadIdx" || token.text == "blockIdx" ||
                              token.text == "__global__";
            if (!token.isDirective() || token.text.contains("pragma"))
                blank(file.text, token);
        }
        noteConstant(file, found);
        if (found.kind != Kind::Function)
            return;
        if (looksLikeKernel)
            m_code.unmarked << kernelOf(file, found);
        m_code.hostFunctions << found.names.front();
        m_code.launched << templateLaunchesIn(found, file.tokens);
    }

    QString headerNameOf(const QString& name) const
    {
        return QString("warpbench_header_%1.h")
            .arg(std::ranges::find(m_files, name, &File::name) - m_files.begin());
    }

    /// One that device code uses, and that is defined only if no header has done so. Empty if there is none.
    QString macroWithFallback() const
    {
        static const QRegularExpression test(R"(\A#\s*(?:ifndef|if\s*!\s*defined)\W*(\w+))");
        for (const File& file : m_files) {
            for (const Token& token : file.tokens) {
                QString macro = token.isDirective() ? test.match(token.text).captured(1) : QString();
                if (m_code.words.contains(macro) && !m_options.givenMacros.contains(macro))
                    return macro;
            }
        }
        return {};
    }

    /// What takes the place of a directive that includes a header.
    QString includeFor(const File& file, const Token& token, const QString& spelled)
    {
        static const QRegularExpression forHost(
            R"(\A(cuda(_runtime\w*|_profiler_api|_gl_interop|_device_runtime_api)?\.h|(device|driver|builtin|vector|host|math_functions)\w*\.h)"
            R"(|(assert|float|limits|math|std\w+|string|time|unistd|helper_(cuda|functions|string|timer))\.h)"
            R"(|cu(blas|dnn|fft|sparse|solver|pti).*|curand\.h|nv(tx|rtc|ml|Tools).*|nccl\.h|thrust/.*)\z)");
        static const QRegularExpression ofToolkit(R"(\A(cuda[_/]|cub/|cooperative_groups|curand_|mma\.h))");
        if (const QString own = m_sources.find(file.name, spelled); !own.isEmpty())
            return QString("#include \"%1\"").arg(headerNameOf(own));
        if (spelled == "cub/cub.cuh")
            return "#include \"warpbench_cub.h\"";
        if (spelled.contains(forHost))
            return {};
        if (spelled.contains(ofToolkit) || m_options.hasHeader(spelled))
            return QString("#include <%1>").arg(spelled);
        if (!token.text.contains('"'))
            return {};
        if (const QString macro = macroWithFallback(); !macro.isEmpty())
            return QString("#error %1 was not found, and may define %2. -I names a folder to look in")
                .arg(spelled, macro);
        m_code.missingHeaders << spelled;
        return {};
    }

    void rewriteDirectives(File& file)
    {
        QList<std::pair<Token, QString>> changes;
        for (const Token& token : std::as_const(file.tokens)) {
            if (const QString spelled = token.isDirective() ? includedBy(token.text) : QString();
                !spelled.isEmpty())
                changes.prepend({token, includeFor(file, token, spelled)});
            else if (m_options.givenMacros.contains(macroIn(token).first))
                blank(file.text, token);
        }
        for (const auto& [token, text] : changes)
            file.text.replace(token.begin, token.text.size(), text + QString(token.text.count('\n'), '\n'));
        const QString text =
            QString("#line 1 \"%1\"\n%2\n").arg(QString(file.name).replace('\\', '/').remove('"'), file.text);
        m_code.headers << DeviceCode::Header{headerNameOf(file.name), text};
        if (file.name == m_sources.mainName)
            m_code.main = text;
    }

    const Sources& m_sources;
    const DeviceCode::Options& m_options;
    QList<File> m_files;
    QHash<QString, Words> m_macros; ///< With the names in them.
    Words m_kernelMarks;
    Words m_deviceMarks;
    Words m_repeated; ///< Constants with several definitions, of which a condition picks one.
    DeviceCode m_code;
};

} // namespace

DeviceCode DeviceCode::of(const Sources& sources, const Options& options)
{
    return Extractor(sources, options).run();
}

const DeviceCode::Kernel* DeviceCode::kernelNamed(const QString& name) const
{
    const QString plain = name.section('<', 0, 0).trimmed();
    auto found = std::ranges::find(kernels, plain, &Kernel::name);
    if (found == kernels.end())
        found = std::ranges::find_if(
            kernels, [&](const Kernel& kernel) { return kernel.name.endsWith("::" + plain); });
    return found == kernels.end() ? nullptr : &*found;
}

} // namespace warpbench::kernel
