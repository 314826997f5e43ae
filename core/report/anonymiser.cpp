#include "core/report/anonymiser.h"

#include "core/base/file_names.h"
#include "core/base/resource_table.h"

#include <QRegularExpression>
#include <QSet>

namespace warpbench {
namespace {

QString patternFor(const QString& use)
{
    QStringList patterns;
    for (const QStringList& row : readResourceTable("public_shapes.tsv")) {
        for (const QString& pattern : row.front() == use ? row.mid(1) : QStringList())
            patterns << "(?:" + pattern + ')';
    }
    return "(?:" + patterns.join('|') + ')';
}

bool isPublicName(const QString& name)
{
    static const QRegularExpression known(QRegularExpression::anchoredPattern(patternFor("name")));
    return name.contains(known);
}

const QRegularExpression& separator()
{
    static const QRegularExpression pattern(R"([/\\])");
    return pattern;
}

QString replaced(const QString& text, const QRegularExpression& pattern,
                 const std::function<QString(const QString&)>& change)
{
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.sliced(done, match.capturedStart() - done) + change(match.captured());
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
}

} // namespace

bool Anonymiser::isPublicWord(const QString& word)
{
    static const QSet<QString> words = [] {
        const QStringList list = readTextStart(":/public_words.txt").split('\n');
        return QSet(list.begin(), list.end());
    }();
    static const QRegularExpression shape(QRegularExpression::anchoredPattern(patternFor("word")));
    static const QRegularExpression variant(R"(\A-+|(_v\d{1,5}|_ptsz|_ptds|'s)+\z)");
    return words.contains(word.toLower().remove(variant)) || word.contains(shape) || isPublicName(word);
}

QString Anonymiser::standIn(const QString& sort, const QString& name)
{
    if (name.isEmpty())
        return name;
    QHash<QString, qsizetype>& numbers = m_numbers[sort];
    return sort + QString::number(*numbers.insert(name, numbers.value(name, numbers.size() + 1)));
}

QString Anonymiser::prose(const QString& text)
{
    // A host may be called by an ordinary word, and the system's log shows which by its place.
    static const QRegularExpression host(
        R"((?m)(?:^|\d\d:\d\d:\d\d\S* )\K[\w.-]+(?= (kernel|[\w.-]+\[\d+\]): ))");
    // A folder may have blanks in its name, so a path takes in the words up to another separator.
    static const QRegularExpression words(
        R"re((?:[A-Za-z]:\\|/)[^\s=(),"]*+(?:(?: [^\s=(),"/\\:]++){1,4}[/\\][^\s=(),"]*+)++|)re"
        R"re((?:Program Files(?: \(x86\))?|(?<=[/\\])(?:NVIDIA|Microsoft)(?: \w+){1,3}(?=[/\\])|[^\s=(),"])+)re");
    static const QRegularExpression omissions(R"(…(?:[\s=(),"'.:]*…)+)");
    return replaced(QString(text).replace(host, omitted), words,
                    [this](const QString& found) { return word(found); })
        .replace(omissions, omitted);
}

QString Anonymiser::word(const QString& text)
{
    static const QRegularExpression punctuated(R"(\A(['\[<`]*(?:\.(?=\w))?)(.*?)(['\]>`.;:!?]*)\z)");
    static const QRegularExpression kernel(R"(\A\d\.\d{1,2}\.\d{1,3}(?=[-+])(?:[-+.])" +
                                           patternFor("kernel") + R"((?!\w))*)");
    static const QRegularExpression list(R"(..:[/.~])");
    const QRegularExpressionMatch match = punctuated.match(text);
    QString core = match.captured(2);
    if (isPublicWord(text) || isPublicWord(core))
        return text;
    if (const QRegularExpressionMatch version = kernel.match(core); version.hasMatch())
        core = version.captured();
    else if (core.contains(separator()) && !core.contains("://") && !core.contains('@'))
        core = core.contains(list) ? folders(core) : path(core);
    else
        core = omitted;
    return match.captured(1) + core + match.captured(3);
}

QString Anonymiser::file(const QString& path)
{
    static const QRegularExpression suffix(patternFor("suffix") + "\\z");
    const QString name = path.section(separator(), -1);
    return path == "-" || isPublicName(name) ? name : standIn("file", name) + suffix.match(name).captured();
}

QString Anonymiser::path(const QString& text)
{
    const qsizetype cut = text.lastIndexOf(separator());
    if (cut < 0 || cut + 1 == text.size())
        return cut < 0 ? file(text) : folder(text);
    return folder(text.first(cut)) + text[cut] + file(text);
}

QString Anonymiser::folder(const QString& path)
{
    static const QRegularExpression part(R"(\A[A-Za-z]:(*SKIP)(*FAIL)|[^/\\]+)");
    qsizetype privateEnd = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(path)) {
        if (!isPublicName(match.captured()))
            privateEnd = match.capturedEnd();
    }
    return privateEnd == 0 ? path : '/' + standIn("folder", path.first(privateEnd)) + path.sliced(privateEnd);
}

QString Anonymiser::folders(const QString& list)
{
    static const QRegularExpression entry(R"((?:(?<![^;])[A-Za-z]:(?=[/\\]))?[^:;]+)");
    return replaced(list, entry, [this](const QString& found) { return folder(found); });
}

} // namespace warpbench
