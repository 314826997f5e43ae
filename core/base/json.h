#pragma once

#include <QJsonObject>

#include <functional>
#include <optional>

namespace warpbench {

/// On one line.
QByteArray compactText(const QJsonObject& json);

/// Nothing for any other text, or for one with so many parts that holding them would take gigabytes.
std::optional<QJsonObject> parseObject(const QByteArray& text);

/// For JSON that is saved. Throws if parseObject() would refuse it.
QByteArray storedText(const QJsonObject& json);

/// `json` with every string passed through `change`, which is also given the key that the string is under.
QJsonValue withStrings(const QJsonValue& json,
                       const std::function<QString(const QString& key, const QString& text)>& change,
                       const QString& key = {});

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
