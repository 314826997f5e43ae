#include "core/base/json.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace warpbench {
namespace {

constexpr qsizetype maxContainers = 2'000'000;
constexpr qsizetype maxValues = 20'000'000;

/// A part costs Qt far more memory than its text. What strings hold is no part.
bool hasTooManyParts(const QByteArray& text)
{
    qsizetype containers = 0;
    qsizetype values = 0;
    bool isInString = false;
    bool isEscaped = false;
    for (const char byte : text) {
        if (isInString) {
            isInString = isEscaped || byte != '"';
            isEscaped = !isEscaped && byte == '\\';
        } else {
            isInString = byte == '"';
            containers += byte == '[' || byte == '{' ? 1 : 0;
            values += byte == ',' ? 1 : 0;
        }
    }
    return containers > maxContainers || values > maxValues;
}

} // namespace

QByteArray compactText(const QJsonObject& json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

std::optional<QJsonObject> parseObject(const QByteArray& text)
{
    if (hasTooManyParts(text))
        return std::nullopt;
    const QJsonDocument document = QJsonDocument::fromJson(text);
    return document.isObject() ? std::optional(document.object()) : std::nullopt;
}

QByteArray storedText(const QJsonObject& json)
{
    QByteArray text = compactText(json);
    if (hasTooManyParts(text))
        throw InputError(
            QString("The result is too large to save: the limit is %1 values in %2 lists and records.")
                .arg(formatCount(maxValues), formatCount(maxContainers)));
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
