#pragma once

#include <QJsonObject>

#include <optional>

namespace warpbench {

/// On one line.
QByteArray compactText(const QJsonObject& json);

/// Nothing for any other text, or for one with so many parts that holding them would take gigabytes.
std::optional<QJsonObject> parseObject(const QByteArray& text);

// A number that may be absent is null in JSON, never zero.

inline std::optional<double> numberIn(const QJsonValue& value)
{
    return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

inline QJsonValue orNull(std::optional<double> value)
{
    return value ? QJsonValue(*value) : QJsonValue();
}

} // namespace warpbench
