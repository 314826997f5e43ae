#include "core/base/json.h"

#include <QJsonDocument>

namespace warpbench {

QByteArray compactText(const QJsonObject& json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

std::optional<QJsonObject> parseObject(const QByteArray& text)
{
    constexpr qsizetype maxContainers = 2'000'000;
    constexpr qsizetype maxValues = 20'000'000;
    if (text.count('[') + text.count('{') > maxContainers || text.count(',') > maxValues)
        return std::nullopt;
    const QJsonDocument document = QJsonDocument::fromJson(text);
    return document.isObject() ? std::optional(document.object()) : std::nullopt;
}

} // namespace warpbench
