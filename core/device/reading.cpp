#include "core/device/reading.h"

#include "core/base/json.h"
#include "core/base/units.h"

#include <QJsonArray>

namespace warpbench::device {
namespace {

constexpr const char* notReported = "N/A";

QJsonArray processesToJson(const QList<Process>& processes)
{
    QJsonArray json;
    for (const Process& process : processes)
        json << QJsonObject{{"pid", process.pid},
                            {"name", process.name.isEmpty() ? QJsonValue() : process.name},
                            {"type", process.isCompute ? "compute" : "graphics"},
                            {"memory_bytes", orNull(process.memoryBytes)}};
    return json;
}

QString csvNumber(std::optional<double> value)
{
    return value ? QString::number(*value, 'f', QLocale::FloatingPointShortest) : notReported;
}

/// Each process begins with its number, so that no spreadsheet can take its name for a formula.
QString csvProcesses(const QList<Process>& processes)
{
    QStringList items;
    for (const Process& process : processes)
        items << QString("%1:%2:%3")
                     .arg(QString::number(process.pid), csvNumber(process.memoryBytes),
                          process.name.simplified().replace(';', ' '));
    return '"' + items.join(';').replace('"', "\"\"") + '"';
}

} // namespace

QString Process::label() const
{
    const QString id = QString("PID %1").arg(pid);
    return name.isEmpty() ? id : QString("%1 (%2)").arg(name, id);
}

QJsonObject Reading::toJson() const
{
    QJsonObject json{{"time", time.toUTC().toString(Qt::ISODateWithMs)},
                     {"gpu", gpu},
                     {"throttle", throttle ? QJsonArray::fromStringList(throttle->keys()) : QJsonValue()},
                     {"processes", processes ? processesToJson(*processes) : QJsonValue()}};
    for (std::size_t metric = 0; metric < values.size(); ++metric)
        json[metricKeys.at(metric)] = orNull(values.at(metric));
    return json;
}

Reading Reading::fromJson(const QJsonObject& json)
{
    Reading reading;
    reading.time = QDateTime::fromString(json["time"].toString(), Qt::ISODateWithMs);
    reading.gpu = json["gpu"].toInt();
    for (std::size_t metric = 0; metric < metricKeys.size(); ++metric)
        reading.values.at(metric) = numberIn(json[metricKeys.at(metric)]);
    if (json["throttle"].isArray())
        reading.throttle = Throttle::fromKeys(json["throttle"].toVariant().toStringList());
    if (json["processes"].isArray()) {
        QList<Process>& processes = reading.processes.emplace();
        for (const QJsonValue process : json["processes"].toArray())
            processes << Process{process["pid"].toInteger(), process["name"].toString(),
                                 process["type"] == "compute", numberIn(process["memory_bytes"])};
    }
    return reading;
}

QString Reading::csvHeader()
{
    return QString("time,gpu,%1,throttle,processes\n")
        .arg(QStringList(metricKeys.begin(), metricKeys.end()).join(','));
}

QString Reading::toCsv() const
{
    QStringList cells{time.toUTC().toString(Qt::ISODateWithMs), QString::number(gpu)};
    for (const std::optional<double>& value : values)
        cells << csvNumber(value);
    cells << (throttle ? throttle->keys().join(';') : notReported)
          << (processes ? csvProcesses(*processes) : notReported);
    return cells.join(',') + '\n';
}

QJsonObject toColumns(const QList<Reading>& readings)
{
    QMap<QString, QJsonArray> columns;
    for (const Reading& reading : readings) {
        const QJsonObject row = reading.toJson();
        for (auto cell = row.begin(); cell != row.end(); ++cell)
            columns[cell.key()] << cell.value();
    }
    QJsonObject json;
    for (const auto& [key, column] : columns.asKeyValueRange())
        json[key] = column;
    return json;
}

QList<Reading> readingsFromColumns(const QJsonObject& columns)
{
    QList<Reading> readings(columns["time"].toArray().size());
    QJsonObject row;
    for (qsizetype index = 0; index < readings.size(); ++index) {
        for (auto column = columns.begin(); column != columns.end(); ++column)
            row[column.key()] = column.value().toArray().at(index);
        readings[index] = Reading::fromJson(row);
    }
    return readings;
}

std::optional<double> highestOf(Metric metric, const QList<Reading>& readings)
{
    std::optional<double> most;
    for (const Reading& reading : readings)
        most = std::max(most, reading[metric]);
    return most;
}

Distress Distress::in(const QList<Reading>& readings)
{
    Distress distress;
    ThrottleFilter filter;
    for (const Reading& reading : readings) {
        const Throttle seen = filter.lasting(reading.throttle.value_or(Throttle())).only(Throttle::distress);
        distress.causes.bits |= seen.bits;
        distress.readings += seen.slowsWork() ? 1 : 0;
    }
    return distress;
}

QStringList otherProcesses(const QList<Process>& processes, qint64 ownPid, bool isDesktop)
{
    constexpr double gameBytes = 1 << 30; // A desktop is always there, and takes less.
    QStringList others;
    bool isOwnListed = false;
    for (const Process& process : processes) {
        if (process.pid == ownPid)
            isOwnListed = true;
        else if ((process.isCompute && !process.draws && !isDesktop) || process.memoryBytes > gameBytes)
            others << process.label();
    }
    if (isOwnListed)
        return others;
    // In a container the driver gives the host's numbers. One of them is this process, and there is no
    // telling which.
    if (others.size() < 2)
        return {};
    return {formatCount(others.size() - 1, "other process", "other processes")};
}

} // namespace warpbench::device
