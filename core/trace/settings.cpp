#include "core/trace/settings.h"

#include "core/base/error.h"

#include <QDir>
#include <QJsonArray>

namespace warpbench::trace {

QJsonObject Settings::toJson() const
{
    if (!importPath.isEmpty())
        return {{"import", importPath}};
    QJsonObject environment;
    for (const auto& [name, value] : variables.asKeyValueRange())
        environment[name] = value;
    QJsonObject json{{"command", QJsonArray::fromStringList(command)},
                     {"folder", folder},
                     {"variables", environment},
                     {"arguments", recordsArguments},
                     {"terminal", sharesTerminal}};
    if (!winePrefix.isEmpty())
        json["wine_prefix"] = winePrefix;
    if (publishesBytes)
        json["publish_bytes"] = true;
    return json;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    Settings settings{json["import"].toString(),      json["command"].toVariant().toStringList(),
                      json["folder"].toString(),      {},
                      json["arguments"].toBool(),     json["terminal"].toBool(),
                      json["wine_prefix"].toString(), json["publish_bytes"].toBool()};
    const QJsonObject environment = json["variables"].toObject();
    for (const QString& name : environment.keys())
        settings.variables[name] = environment[name].toString();
    if (settings.importPath.isEmpty() == settings.command.value(0).isEmpty())
        throw Error(ErrorCode::Usage, "A trace needs either a program to record or a file to open.");
    return settings;
}

QString Settings::pathOf(const QString& word) const
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(word));
}

bool Settings::namesProgramByPath() const
{
    return QDir::fromNativeSeparators(command.front()).contains('/');
}

void Settings::addVariables(const QStringList& pairs)
{
    for (const QString& pair : pairs) {
        if (pair.indexOf('=') < 1)
            throw Error(ErrorCode::Usage,
                        QString("A variable is written as NAME=VALUE, unlike '%1'.").arg(pair));
        variables[pair.section('=', 0, 0)] = pair.section('=', 1);
    }
}

} // namespace warpbench::trace
