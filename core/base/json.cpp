#include "core/base/json.h"

#include <QJsonDocument>

namespace warpbench {
namespace {

/// A part costs Qt far more memory than its text. What strings hold is no part.
bool hasTooManyParts(const QByteArray& text)
{
    constexpr qsizetype maxContainers = 2'000'000;
    constexpr qsizetype maxValues = 20'000'000;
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

} // namespace warpbench
