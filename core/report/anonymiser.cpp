#include "core/report/anonymiser.h"

namespace warpbench {
namespace {

constexpr const char* ellipsis = "…";

bool isSystemPath(const QString& path)
{
    static const QRegularExpression system(
        R"(\A(/(usr(?!/home)|lib|lib32|lib64|bin|sbin|etc|dev(?!/shm)|proc|sys|opt/(cuda|nvidia))|[A-Z]:[/\\](Windows|Program Files))(?![\w.]))",
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(system);
}

QString lastPartOf(const QString& path)
{
    static const QRegularExpression separator(R"([/\\])");
    return path.section(separator, -1, -1, QString::SectionSkipEmpty);
}

/// A folder's name may hold a few spaces, which nothing marks in running text.
QString withoutFolders(const QString& text)
{
    static const QRegularExpression path(
        R"((?:(?<![\w/.~…})$-])|(?<=-[IL])|(?<=-rpath,))(?:(?:file://|~\w*|\.\.?|\$\{?HOME\}?)?/|[A-Za-z]:[/\\]|\\\\))"
        R"((?:(?:[^\s/\\:;,'"()<>|]++|[^\s/\\:;,'".<>|]++(?: [^\s/\\:;,'"<>|]++){1,4})[/\\]++)++[^\s/\\:;,'"()<>|]*+)",
        QRegularExpression::UseUnicodePropertiesOption);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : path.globalMatch(text)) {
        if (isSystemPath(match.captured()))
            continue;
        const bool isFolder = match.captured().endsWith('/') || match.captured().endsWith('\\');
        result += text.sliced(done, match.capturedStart() - done) + ellipsis + '/' +
                  (isFolder ? QString() : lastPartOf(match.captured()));
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
}

/// Prompts, e-mail addresses and the system's log give names away by their shape.
QString withoutShapedNames(QString text)
{
    static const QRegularExpression address(
        R"((?<![\w.+-])[\w.+-]++@(?!lib|GLIBC|CXXABI)[A-Za-z][\w-]*+(\.[\w-]++)*+)");
    static const QRegularExpression logHost(
        R"((\d\d:\d\d:\d\d\S*+ )[A-Za-z][\w.-]*+(?= [\w.-]++(\[\d+\])?: ))");
    static const QRegularExpression uuid(R"(\b(GPU|MIG)-[[:xdigit:]]{8}-[[:xdigit:]-]{27})");
    return text.replace(address, "user@host")
        .replace(logHost, "\\1host")
        .replace(uuid, QString("\\1-") + ellipsis);
}

/// A setting or an argument is known to end where its path does, and that may be relative.
QString asFileName(const QString& word)
{
    static const QRegularExpression withFolder(R"(\A(-[\w-]+=)?.*[/\\])",
                                               QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = withFolder.match(word);
    return match.hasMatch() ? match.captured(1) + lastPartOf(word) : word;
}

/// Free text that nobody has read through, and numbers that name one card.
bool isDropped(const QString& key)
{
    static const QStringList keys{"host", "folder", "output", "uuid", "serial_number", "pdi"};
    return keys.contains(key);
}

} // namespace

Anonymiser::Anonymiser(const Run& run, const Identity& reader) : m_gpuName(run.environment["gpu"].toString())
{
    addIdentity(reader);
    addIdentity({{}, run.environment["host"].toString(), {}});
    withStrings(QJsonArray{run.toJson(), run.bulk}, [this](const QString& key, const QString& text) {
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
    static const QRegularExpression oddFolder(R"(\A(?:/|[A-Za-z]:[/\\])(?=[^:\n]*[ ;,'"()])[^:\n]*[/\\])");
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
    return m_nameRemover(withoutShapedNames(withoutFolders(text)));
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
        return key == "command" ? (*this)(asFileName(text)) : inData(key, asFileName(text));
    };
    run.name = (*this)(run.name);
    run.note = (*this)(run.note);
    run.request.settings = withStrings(run.request.settings, inSettings).toObject();
    for (InputFile& input : run.inputs)
        input.path = (*this)(asFileName(input.path));
    for (Notice& notice : run.notices)
        notice.text = (*this)(notice.text);
    for (QJsonObject* json : {&run.environment, &run.result, &run.bulk})
        *json = withStrings(*json, inData).toObject();
    return run;
}

} // namespace warpbench
