#pragma once

// JSON for plain structs. A struct lists its members once, for both directions:
//
//     static void fields(auto& self, auto&& field) { field("name", self.name); field("peer",
//     ifAny(self.peer)); }
//
// A member may be a number, a string, JSON, a time, another such struct, or a list or map of those,
// or an optional number. A
// struct with keys that are only written, since they follow from the rest, adds them in its own toJson().

#include <QDateTime>
#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <optional>

namespace warpbench {

template <typename T>
concept HasFields = requires(T& value) { T::fields(value, [](auto&&...) {}); };

template <typename T>
QJsonValue encode(const T& value);

/// What is absent or of the wrong type comes out empty.
template <typename T>
T decode(const QJsonValue& json);

/// A member whose JSON is made and read by two functions.
template <typename T, typename Encode, typename Decode>
struct Converted {
    T& member;
    Encode toJson;
    Decode fromJson;
};

template <typename T, typename Encode, typename Decode>
Converted<T, Encode, Decode> converted(T& member, Encode toJson, Decode fromJson)
{
    return {member, toJson, fromJson};
}

/// Its key is left out while it is empty or zero.
template <typename T>
auto ifAny(T& member)
{
    using Plain = std::remove_const_t<T>;
    return converted(
        member,
        [](const Plain& value) {
            return value == Plain() ? QJsonValue(QJsonValue::Undefined) : encode(value);
        },
        decode<Plain>);
}

/// A bool as one of two words.
template <typename Bool>
auto eitherWord(Bool& member, const char* ifFalse, const char* ifTrue)
{
    return converted(
        member, [=](bool value) { return QJsonValue(value ? ifTrue : ifFalse); },
        [=](const QJsonValue& json) { return json == ifTrue; });
}

template <HasFields T>
QJsonObject encodeFields(const T& value)
{
    QJsonObject json;
    T::fields(value, [&](const char* key, const auto& field) {
        if constexpr (requires { field.member; })
            json.insert(QLatin1StringView(key), field.toJson(field.member));
        else
            json.insert(QLatin1StringView(key), encode(field));
    });
    return json;
}

template <typename T>
QJsonValue encode(const T& value)
{
    if constexpr (requires { value.toJson(); }) {
        return value.toJson();
    } else if constexpr (HasFields<T>) {
        return encodeFields(value);
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        return static_cast<qint64>(value);
    } else if constexpr (std::is_constructible_v<QJsonValue, T>) {
        return value;
    } else if constexpr (std::is_same_v<T, QDateTime>) {
        return value.toUTC().toString(Qt::ISODateWithMs);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? encode(*value) : QJsonValue();
    } else if constexpr (requires { typename T::mapped_type; }) {
        QJsonObject json;
        for (auto entry = value.begin(); entry != value.end(); ++entry)
            json[entry.key()] = encode(entry.value());
        return json;
    } else {
        QJsonArray json;
        for (const auto& item : value)
            json << encode(item);
        return json;
    }
}

template <typename T>
T decodeScalar(const QJsonValue& json)
{
    if constexpr (std::is_same_v<T, bool>)
        return json.toBool();
    else if constexpr (std::is_integral_v<T>)
        return static_cast<T>(std::is_signed_v<T> ? json.toInteger() : std::max<qint64>(0, json.toInteger()));
    else if constexpr (std::is_floating_point_v<T>)
        return json.toDouble();
    else if constexpr (std::is_same_v<T, QJsonObject>)
        return json.toObject();
    else if constexpr (std::is_same_v<T, QDateTime>)
        return QDateTime::fromString(json.toString(), Qt::ISODateWithMs);
    else
        return json.toString();
}

template <typename T>
T decode(const QJsonValue& json)
{
    T value{};
    if constexpr (HasFields<T>) {
        T::fields(value, [&]<typename Field>(const char* key, Field&& field) {
            if constexpr (requires { field.member; })
                field.member = field.fromJson(json[QLatin1StringView(key)]);
            else
                std::forward<Field>(field) =
                    decode<std::remove_reference_t<Field>>(json[QLatin1StringView(key)]);
        });
    } else if constexpr (requires { T::fromJson(json); }) {
        value = T::fromJson(json);
    } else if constexpr (std::is_constructible_v<QJsonValue, T> || std::is_arithmetic_v<T> ||
                         std::is_same_v<T, QDateTime>) {
        value = decodeScalar<T>(json);
    } else if constexpr (requires { value.has_value(); }) {
        if (json.isDouble())
            value = decode<typename T::value_type>(json);
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (const QString& key : json.toObject().keys())
            value[key] = decode<typename T::mapped_type>(json[key]);
    } else {
        for (const QJsonValue item : json.toArray())
            value.push_back(decode<typename T::value_type>(item));
    }
    return value;
}

} // namespace warpbench
