#include "core/bench/settings.h"

#include "core/base/error.h"
#include "core/bench/catalogue.h"

#include <QJsonArray>

#include <cmath>

namespace warpbench::bench {
namespace {

QString benchmarkNamed(const QString& name)
{
    if (const Benchmark* benchmark = named(benchmarks(), name.toLower()))
        return benchmark->name;
    if (const FigureKind* figure = named(figureKinds(), name.toLower()))
        return benchmarkOf(*figure);
    throw Error(ErrorCode::Usage, QString("There is no benchmark called '%1'.").arg(name),
                "'warpbench bench --list' lists them.");
}

} // namespace

QJsonObject Settings::toJson() const
{
    return {{"benchmarks", QJsonArray::fromStringList(benchmarks)},
            {"device", device.toString()},
            {"effort", effort},
            {"trace", isTraced}};
}

Settings Settings::fromJson(const QJsonObject& json)
{
    Settings settings{{},
                      DeviceChoice::parse(json["device"].toString("auto")),
                      json["effort"].toDouble(1),
                      json["trace"].toBool()};
    if (std::isnan(settings.effort) || settings.effort < 0.001 || settings.effort > 100)
        throw Error(ErrorCode::Usage, "--effort takes a number from 0.001 to 100.");

    QStringList wanted;
    for (const QJsonValue name : json["benchmarks"].toArray())
        wanted << benchmarkNamed(name.toString());
    if (settings.device.kind == DeviceChoice::Kind::Cpu) {
        if (wanted.count("align") != wanted.size())
            throw Error(ErrorCode::Usage, "Only the benchmark 'align' can run with --device cpu.");
        wanted = {"align"};
    }
    for (const Benchmark& benchmark : bench::benchmarks()) {
        if (wanted.isEmpty() || wanted.contains(benchmark.name))
            settings.benchmarks << benchmark.name;
    }
    return settings;
}

} // namespace warpbench::bench
