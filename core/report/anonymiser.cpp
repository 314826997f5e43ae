#include "core/report/anonymiser.h"

namespace warpbench {
namespace {

constexpr const char* ellipsis = "…";

bool isSystemPath(const QString& path)
{
    static const QRegularExpression system(
        R"(\A(/(usr(?!/home)|lib|lib32|lib64|bin|sbin|etc|dev(?!/shm)|proc|sys|opt/(cuda|nvidia)))"
        R"(|[A-Z]:[/\\](Windows|Program Files( \(x86\))?[/\\](NVIDIA|Microsoft)))(?![\w.]))",
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(system);
}

/// The file's own name, after a mark that shows where the folders were.
QString shortened(const QString& path)
{
    static const QRegularExpression separator(R"([/\\])");
    return ellipsis + ('/' + path.section(separator, -1));
}

/// A folder's name may hold a few spaces, which nothing marks in running text. A path with no root is told
/// from GB/s and the like by its file's extension.
QString withoutFolders(const QString& text)
{
    static const QRegularExpression path(
        R"((?:(?<![\w/\\.~…})$-])|(?<=-[IL]))(?:)"
        R"((?:(?:file://|~\w*|\.\.?|\$\{?HOME\}?)?/|[A-Za-z]:[/\\]|\\\\))"
        R"((?:(?:[^\s/\\:;,'"<>|]++|[^\s/\\:;,'".$<>|]++(?: (?![-.])[^\s/\\:;,'"<>|]++){1,4})[/\\]++)++[^\s/\\:;,'"()<>|]*+)"
        R"(|(?:\w[\w.-]*+[/\\])++[\w-]++(?:\.[A-Za-z]\w*+)++(?:\.\d++)*+))",
        QRegularExpression::UseUnicodePropertiesOption);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : path.globalMatch(text)) {
        if (isSystemPath(match.captured()))
            continue;
        result += text.sliced(done, match.capturedStart() - done) + shortened(match.captured());
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
}

/// Logs give names away by where they stand.
QString withoutShapedNames(QString text)
{
    static const QList<std::pair<QRegularExpression, QString>> shapes{
        // Shell prompts with their folders, then e-mail addresses, but not the versions of symbols.
        {QRegularExpression(R"(\[[\w.-]++@[\w.-]++ [^\]\n]*+\](?=[$#]))"), "[user@host …]"},
        {QRegularExpression(R"((?<![\w.-])[\w.-]++@[\w.-]++:[~/][^$#\n]{0,200}+(?=[$#]))"), "user@host:…"},
        {QRegularExpression(R"((?<![\w.+-])[\w.+-]++@(?!lib|GLIBC|CXXABI)[A-Za-z][\w-]*+(\.[\w-]++)*+)"),
         "user@host"},
        // The system's log, with its time or without, then NCCL's and MPI's.
        {QRegularExpression(R"((\d\d:\d\d:\d\d\S*+ )[A-Za-z][\w.-]*+(?= [\w.-]++(\[\d+\])?: ))"), "\\1host"},
        {QRegularExpression(R"((?m)^[A-Za-z][\w.-]*+(?= (kernel|[\w.-]++\[\d+\]): ))"), "host"},
        {QRegularExpression(R"((?<![\w.-])[A-Za-z][\w.-]*+(?=:\d+:\d+ \[\d+\]))"), "host"},
        {QRegularExpression(R"(\[[A-Za-z][\w-]*+(\.[\w-]++\.[\w.-]++)?(?=:\d{3,}\]))"), "[host"},
        // Windows lets a user's folder have spaces.
        {QRegularExpression(R"(([/\\]Users[/\\])[^/\\:>\n]{1,40}+(?=[:>]))"), "\\1user"},
        {QRegularExpression(R"(\b(GPU|MIG)-[[:xdigit:]]{8}-[[:xdigit:]-]{27})"), "\\1-…"}};
    for (const auto& [shape, standIn] : shapes)
        text.replace(shape, standIn);
    return text;
}

/// A setting or an argument that is one path is known to end where the word does, spaces and all.
QString withoutOwnFolder(const QString& word)
{
    static const QRegularExpression path(
        R"(\A(-[IL]|-[\w-]+=|local:|remote:)?((?:[/\\~.]|[A-Za-z]:)[^:;|&\n]*|[^:;|&=\n]*\.[A-Za-z]\w*)\z)");
    const QRegularExpressionMatch match = path.match(word);
    const QString found = match.captured(2);
    return found.contains('/') || found.contains('\\') ? match.captured(1) + shortened(found) : word;
}

/// Free text that nobody has read through, and numbers that name one card.
bool isDropped(const QString& key)
{
    static const QStringList keys{"host", "target", "folder", "output", "uuid", "serial_number", "pdi"};
    return keys.contains(key);
}

} // namespace

Anonymiser::Anonymiser(const Run& run, const Identity& reader) : m_gpuName(run.environment["gpu"].toString())
{
    addIdentity(reader);
    // As in ssh://user@host:port.
    const QString login = run.environment["target"].toString().section('/', 2, 2).section('?', 0, 0);
    addIdentity({login.section('@', 0, -2), login.section('@', -1).section(':', 0, 0), {}});
    withStrings(QJsonArray{run.toJson(), run.bulk}, [this](const QString& key, const QString& text) {
        for (const QString& host : key == "host" ? text.split(", ") : QStringList())
            addIdentity({{}, host, {}});
        learnFrom(key == "folder" ? text + '/' : text);
        return QString();
    });
    m_folders.removeDuplicates();
    std::ranges::sort(m_folders, std::greater(), &QString::size);
}

void Anonymiser::learnFrom(const QString& text)
{
    static const QRegularExpression home(R"((?:/home|[/\\]Users)[/\\]([\w.-]+))",
                                         QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression oddFolder(
        R"(\A(?:/|[A-Za-z]:[/\\])(?!.* [/.-])(?=[^:\n]*[ ;,'"()])[^:\n]{1,300}[/\\])");
    constexpr qsizetype maxLearned = 100;
    for (const QRegularExpressionMatch& match : home.globalMatch(text)) {
        if (m_names.size() < maxLearned)
            addIdentity({match.captured(1), {}, {}});
    }
    if (const QString folder = oddFolder.match(text).captured(); !folder.isEmpty() && !isSystemPath(folder) &&
                                                                 m_folders.size() < maxLearned &&
                                                                 !m_folders.contains(folder))
        m_folders << folder;
}

/// A machine that is called after its card gives nothing away, and the card's name must stay.
void Anonymiser::addIdentity(Identity identity)
{
    for (QString* name : {&identity.user, &identity.host}) {
        if (name->isEmpty() || m_names.contains(*name) ||
            m_gpuName.split(' ').contains(*name, Qt::CaseInsensitive))
            name->clear();
        else
            m_names << *name;
    }
    m_nameRemover.add(identity);
}

QString Anonymiser::operator()(QString text) const
{
    for (const QString& folder : m_folders)
        text.replace(folder, "/folder/");
    return m_nameRemover(withoutFolders(withoutShapedNames(text)));
}

Run Anonymiser::operator()(Run run) const
{
    // A value that is a name and nothing else is one of Warpbench's own words, such as the benchmark "dot".
    const auto inData = [this](const QString& key, const QString& text) {
        if (isDropped(key))
            return QString();
        return m_names.contains(text, Qt::CaseInsensitive) ? text : (*this)(text);
    };
    const auto inSettings = [&](const QString& key, const QString& text) {
        if (key == "log_text")
            return text.isEmpty() ? text : ellipsis;
        return key == "command" ? (*this)(withoutOwnFolder(text)) : inData(key, withoutOwnFolder(text));
    };
    run.name = (*this)(run.name);
    run.note = (*this)(run.note);
    run.request.settings = withStrings(run.request.settings, inSettings).toObject();
    for (InputFile& input : run.inputs)
        input.path = (*this)(withoutOwnFolder(input.path));
    for (Notice& notice : run.notices)
        notice.text = (*this)(notice.text);
    for (QJsonObject* json : {&run.environment, &run.result, &run.bulk})
        *json = withStrings(*json, inData).toObject();
    return run;
}

} // namespace warpbench
