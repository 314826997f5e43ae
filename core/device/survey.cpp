#include "core/device/survey.h"

#include "core/project/block_codec.h"

#include <bit>

namespace warpbench::device {

QList<Reading> Survey::readingsOf(int gpu) const
{
    QList<Reading> found;
    std::ranges::copy_if(readings, std::back_inserter(found),
                         [gpu](const Reading& reading) { return reading.gpu == gpu; });
    return found;
}

void Survey::addRound(const QList<Reading>& fresh, qint64 round, qsizetype most)
{
    const auto fold = [](const Reading& dropped, Reading& kept) {
        if (dropped.throttle)
            kept.throttle = Throttle{dropped.throttle->bits | kept.throttle.value_or(Throttle()).bits};
    };
    const qsizetype gpus = fresh.size();
    const qint64 mostRounds = std::max<qint64>(2, most / gpus / 2 * 2);
    const auto stride = static_cast<qint64>(std::bit_ceil(static_cast<quint64>(round / mostRounds + 1)));
    if (round % stride != 0) {
        for (qsizetype gpu = 0; gpu < gpus; ++gpu)
            fold(fresh[gpu], readings[readings.size() - gpus + gpu]);
        return;
    }
    if (readings.size() == mostRounds * gpus) {
        QList<Reading> halved;
        for (qsizetype index = 0; index < readings.size(); ++index) {
            if (index / gpus % 2 == 0)
                fold(readings[index + gpus], halved.emplaceBack(readings[index]));
        }
        readings = halved;
    }
    readings << fresh;
}

QJsonObject Survey::toJson() const
{
    return {{"devices", device::toJson(devices)},
            {"notices", encode(notices)},
            {"readings", toColumns(readings)},
            {"unresponsive", encode(unresponsive)}};
}

Survey Survey::fromJson(const QJsonObject& json)
{
    return {devicesFromJson(json["devices"].toArray()), decode<QList<Notice>>(json["notices"]),
            readingsFromColumns(json["readings"].toObject()), decode<QStringList>(json["unresponsive"])};
}

Survey Survey::of(const Run& run)
{
    Survey survey = fromJson(run.bulk);
    requireIntact(!survey.devices.isEmpty());
    return survey;
}

} // namespace warpbench::device
