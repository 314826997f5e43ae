#include "core/device/properties.h"

#include "core/base/resource_table.h"
#include "core/device/links.h"

namespace warpbench::device {
namespace {

constexpr QLatin1StringView unknownPrefix("attribute_");

QList<Property> readProperties()
{
    QList<Property> properties;
    QString group;
    for (const QStringList& cells : readResourceTable("device_properties.tsv")) {
        if (cells.size() == 4)
            properties << Property{group, cells[0], cells[1].toInt(), cells[2], cells[3]};
        else
            group = cells.front().mid(1).chopped(1);
    }
    return properties;
}

QString nameOfValue(const QString& names, qint64 value)
{
    for (const QString& pair : names.split(';')) {
        if (pair.section('=', 0, 0).toLongLong() == value)
            return pair.section('=', 1);
    }
    return QString::number(value);
}

QString listOrNone(const QStringList& items)
{
    return items.isEmpty() ? "None" : items.join(", ");
}

QString namesOfBits(const QString& names, qint64 bits)
{
    QStringList found;
    for (const QString& pair : names.split(';')) {
        if (const qint64 bit = pair.section('+', 0, 0).toLongLong(); (bits & bit) != 0) {
            found << pair.section('+', 1);
            bits &= ~bit;
        }
    }
    return listOrNone(bits == 0 ? found : found << "0x" + QString::number(bits, 16));
}

QString wholeNumberText(const QString& format, qint64 value)
{
    const auto size = static_cast<std::uint64_t>(value);
    const QString exactBytes = formatCount(size, "byte", "bytes");
    if (format == "flag")
        return value != 0 ? "Yes" : "No";
    if (format == "enabled")
        return value != 0 ? "Enabled" : "Disabled";
    if (format == "bytes")
        return size < 1024 ? exactBytes : QString("%1 (%2)").arg(formatBytes(size), exactBytes);
    if (format == "mebibytes") // Rounded as nvidia-smi and deviceQuery do.
        return QString("%1 MiB (%2)").arg(formatCount((size + (1 << 19)) >> 20), exactBytes);
    if (format == "hex")
        return "0x" + QString::number(static_cast<std::uint32_t>(value), 16).toUpper();
    if (format == "node")
        return value < 0 ? "None" : QString::number(value);
    if (format.contains('='))
        return nameOfValue(format, value);
    if (format.contains('+'))
        return namesOfBits(format, value);
    if (format == "number")
        return QString::number(value);
    const QString count = value < 0 ? QString::number(value) : formatCount(size);
    return format == "count" ? count : count + ' ' + format;
}

QString listText(const QString& format, const QJsonArray& list)
{
    if (format == "nvlinks")
        return QString("%1 of %2 up")
            .arg(std::ranges::count_if(decode<QList<NvLink>>(list), &NvLink::isUp))
            .arg(list.size());
    QStringList items;
    for (const QJsonValue item : list) {
        if (format == "paths")
            items << QString("GPU %1 %2").arg(item["gpu"].toInt()).arg(item["path"].toString());
        else
            items << (format == "gpus" ? QString("GPU %1").arg(item.toInt()) : item.toString());
    }
    return listOrNone(items);
}

QString valueText(const QString& format, const QJsonValue& value)
{
    if (value.isUndefined())
        return "Not reported";
    if (value.isString())
        return value.toString();
    if (value.isArray())
        return listText(format, value.toArray());
    if (format == "kHz")
        return formatNumber(value.toDouble() / 1000, "MHz");
    const bool isWhole = static_cast<double>(value.toInteger()) == value.toDouble();
    return isWhole ? wholeNumberText(format, value.toInteger()) : formatNumber(value.toDouble(), format);
}

} // namespace

const QList<Property>& knownProperties()
{
    static const QList<Property> properties = readProperties();
    return properties;
}

QString attributeKey(int attribute)
{
    const auto known = std::ranges::find(knownProperties(), attribute, &Property::attribute);
    return known != knownProperties().end() ? known->key : unknownPrefix + QString::number(attribute);
}

QString textOf(const Property& property, const Device& device)
{
    return valueText(property.format, device.properties[property.key]);
}

QList<Section> propertySections(const Device& device)
{
    QList<Section> sections;
    const auto add = [&](const QString& group, const Fact& fact) {
        if (sections.isEmpty() || sections.back().title != group)
            sections << Section{group};
        sections.back().facts << fact;
    };
    for (const Property& property : knownProperties())
        add(property.group, {property.label, textOf(property, device)});
    for (const QString& key : device.properties.keys()) {
        if (key.startsWith(unknownPrefix))
            add("Newer than this version of Warpbench", {"Driver attribute " + key.mid(unknownPrefix.size()),
                                                         valueText("number", device.properties[key])});
    }
    return sections;
}

} // namespace warpbench::device
