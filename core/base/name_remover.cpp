#include "core/base/name_remover.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QSysInfo>

namespace warpbench {
namespace {

QRegularExpression wholeWord(const QString& word)
{
    return QRegularExpression("(?<![[:alnum:]])" + QRegularExpression::escape(word) + "(?![[:alnum:]])",
                              QRegularExpression::CaseInsensitiveOption);
}

} // namespace

Identity Identity::current()
{
    return {qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", QDir::home().dirName())),
            QSysInfo::machineHostName(), QDir::homePath()};
}

NameRemover::NameRemover()
    : m_replacements{{QRegularExpression(R"(((?:/home|[/\\]Users)[/\\])[^/\\:\n]+(?=[/\\]))"), "\\1user"}}
{
}

void NameRemover::add(const Identity& identity)
{
    if (identity.home.size() > 1)
        m_replacements.prepend(
            {QRegularExpression(QRegularExpression::escape(identity.home) + R"((?![\w.-]))"), "/home/user"});
    // These name nobody, and are words that a diagnosis or a report needs.
    const QStringList common{"root",   "user",   "admin", "cuda",    "nvidia", "gpu",   "ubuntu",    "debian",
                             "fedora", "arch",   "linux", "windows", "wsl",    "wine",  "localhost", "test",
                             "build",  "runner", "bench", "data",    "dev",    "guest", "server",    "node"};
    for (const auto& [name, standIn] : {std::pair{identity.host, "host"},
                                        {identity.host.section('.', 0, 0), "host"},
                                        {identity.user, "user"}}) {
        if (name.size() > 2 && !common.contains(name, Qt::CaseInsensitive))
            m_replacements.append({wholeWord(name), standIn});
    }
}

QString NameRemover::operator()(QString text) const
{
    for (const auto& [pattern, standIn] : m_replacements)
        text.replace(pattern, standIn);
    return text;
}

// NOLINTNEXTLINE(misc-no-recursion): Qt's parser limits the depth.
QJsonValue withStrings(const QJsonValue& json,
                       const std::function<QString(const QString&, const QString&)>& change,
                       const QString& key)
{
    if (json.isString())
        return change(key, json.toString());
    if (json.isArray()) {
        QJsonArray array;
        for (const QJsonValue item : json.toArray())
            array << withStrings(item, change, key);
        return array;
    }
    QJsonObject object = json.toObject();
    for (auto member = object.begin(); member != object.end(); ++member)
        member.value() = withStrings(member.value(), change, member.key());
    return json.isObject() ? object : json;
}

} // namespace warpbench
