#include "core/report/public_fields.h"

#include "core/job/setting_table.h"

#include <QRegularExpression>

namespace warpbench::fields {

// NOLINTNEXTLINE(misc-no-recursion): Qt's parser limits the depth.
QJsonValue filtered(const QJsonValue& value, const Filter& filter, Anonymiser& anonymiser)
{
    if (!value.isArray())
        return value.isNull() || value.isUndefined() ? value : filter(value, anonymiser);
    QJsonArray items;
    for (const QJsonValue item : value.toArray()) {
        if (const QJsonValue kept = filtered(item, filter, anonymiser); !kept.isUndefined())
            items << kept;
    }
    return items;
}

Filter object(const QList<Field>& fields)
{
    return [fields](const QJsonValue& value, Anonymiser& anonymiser) {
        QJsonObject kept;
        for (const auto& [keys, filter] : fields) {
            for (const QString& key : keys.split(' '))
                kept.insert(key, filtered(value[key], filter, anonymiser)); // Undefined inserts nothing.
        }
        return value.isObject() ? QJsonValue(kept) : QJsonValue(QJsonValue::Undefined);
    };
}

Filter text(const std::function<QString(const QString&, Anonymiser&)>& change)
{
    return [change](const QJsonValue& value, Anonymiser& anonymiser) {
        return value.isString() ? QJsonValue(change(value.toString(), anonymiser))
                                : QJsonValue(QJsonValue::Undefined);
    };
}

Filter shape(const QString& pattern)
{
    const QRegularExpression whole(QRegularExpression::anchoredPattern(pattern));
    return text([whole](const QString& given, Anonymiser& /*anonymiser*/) {
        return given.contains(whole) ? given : QString();
    });
}

Filter standIn(const QString& sort)
{
    return text(
        [sort](const QString& name, Anonymiser& anonymiser) { return anonymiser.standIn(sort, name); });
}

Filter number()
{
    return [](const QJsonValue& value, Anonymiser& /*anonymiser*/) {
        return value.isDouble() || value.isBool() ? value : QJsonValue(QJsonValue::Undefined);
    };
}

Filter blank()
{
    return text([](const QString& /*given*/, Anonymiser& /*anonymiser*/) { return QString(); });
}

Filter prose()
{
    return text([](const QString& given, Anonymiser& anonymiser) { return anonymiser.prose(given); });
}

/// Part numbers too, such as 692-2G520-0200-000.
Filter version()
{
    return shape(R"((?=.*\d)(\d{1,6}|[\dA-Z]{1,5}([.-](?=[A-Z]{0,2}\d|[A-F]{2}\b)[\dA-Z]{1,5}){1,5}))");
}

Filter file()
{
    return text([](const QString& given, Anonymiser& anonymiser) { return anonymiser.file(given); });
}

Filter path()
{
    return text([](const QString& given, Anonymiser& anonymiser) { return anonymiser.path(given); });
}

Filter notices()
{
    return object({{"severity text", prose()}});
}

Filter settingsOf(const SettingTable& table, const QList<Field>& others)
{
    QMap<QString, QList<Field>> byObject;
    for (const Setting& row : table.rows()) {
        const Filter known = [&row](const QJsonValue& value, Anonymiser& /*anonymiser*/) {
            const bool isRight =
                row.accepts(row.type.form == ValueType::Form::List ? QJsonArray{value} : value);
            // A parser that takes text may let anything through, so only what the row itself names is public.
            static const QRegularExpression numbers(R"(\A[\d,]*\z)");
            const bool isNamed =
                !value.isString() || value.toString().contains(numbers) ||
                std::ranges::count(row.type.choices, value.toString(), &ValueType::Choice::value) > 0;
            return (isRight && isNamed) || value.isDouble() ? value : QJsonValue(QJsonValue::Undefined);
        };
        if (!row.type.isFreeText)
            byObject[row.within] << Field{row.key, known};
        else if (row.isInput() || row.role == Setting::Role::Output)
            byObject[row.within] << Field{row.key, file()};
    }
    QList<Field> fields = byObject.take({});
    for (const auto& [key, inner] : byObject.asKeyValueRange())
        fields << Field{key, object(inner)};
    return object(fields + others);
}

Run publicRun(const Run& run, const QString& name, const QList<Field>& parts, Anonymiser& anonymiser)
{
    // A checksum would let anyone test a guess at the file.
    const QList<Field> common{
        {"id seconds", number()},
        {"environment", object({{"gpu cpu system kernel", prose()},
                                {"warpbench compute_capability driver driver_cuda kernels_cuda", version()},
                                {"host target", blank()}})},
        {"inputs", object({{"path", file()}, {"bytes", number()}, {"checksum", standIn("content")}})},
        {"notices", notices()}};
    QJsonObject json = run.toJson();
    json["bulk"] = run.bulk;
    json = object(common + parts)(json, anonymiser).toObject();

    Run kept = Run::fromJson(json);
    kept.name = name;
    kept.started = run.started;
    kept.request.kind = run.request.kind;
    kept.bulk = json["bulk"].toObject();
    return kept;
} // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses a std::function in a list.

} // namespace warpbench::fields
