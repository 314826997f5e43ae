#include "core/bench/settings.h"

#include "core/bench/catalogue.h"

namespace warpbench::bench {
namespace {

QJsonValue benchmarkNamed(const QString& name)
{
    if (const Benchmark* benchmark = named(benchmarks(), name.toLower()))
        return QString(benchmark->name);
    if (const FigureKind* figure = named(figureKinds(), name.toLower()))
        return QString(benchmarkOf(*figure));
    throw UsageError(QString("There is no benchmark called '%1'.").arg(name),
                     "'warpbench bench --list' lists them.");
}

QJsonValue allPossible(const QJsonObject& values)
{
    QJsonArray names;
    for (const Benchmark& benchmark : benchmarks())
        names << QString(benchmark.name);
    return values["device"] == "cpu" ? QJsonArray{"align"} : names;
}

} // namespace

const SettingTable& settingTable()
{
    using enum Setting::Place;
    static const auto table = SettingTable::of<Settings>(
        jobKind, {

                     {.key = "device",
                      .member = member(&Settings::device),
                      .type = deviceValues(),
                      .flags = "--device",
                      .label = "GPU",
                      .help = "A GPU's index, or cpu to run only the CPU's half of the 'align' benchmark.",
                      .place = Page,
                      .role = Setting::Role::Device,
                      .noValue = "The first usable GPU"},
                     testedGpusSetting(member(&Settings::gpus)),
                     {.key = "benchmarks",
                      .member = member(&Settings::benchmarks),
                      .type = {.form = ValueType::Form::List, .parse = benchmarkNamed},
                      .label = "What to measure",
                      .place = Page,
                      .usual = allPossible,
                      .isPositional = true},
                     {.key = "effort",
                      .member = member(&Settings::effort),
                      .type = values::number(0.001, 100, "factor"),
                      .flags = "--effort",
                      .label = "Effort",
                      .help = "Multiply the time given to each measurement."},
                     timeoutSetting(member(&Settings::timeoutSeconds)),
                     traceSetting(member(&Settings::isTraced), "bench.wbtrace",
                                  "Adds a second run with the CUDA calls, and slows launches"),
                 });
    return table;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    requireOneChoiceOfGpus(settings.device, settings.gpus);
    const QStringList wanted = settings.benchmarks;
    if (settings.device.kind == DeviceChoice::Kind::Cpu && wanted.count("align") != wanted.size())
        throw UsageError("Only the benchmark 'align' can run with --device cpu.");
    settings.benchmarks = decode<QStringList>(allPossible(json));
    settings.benchmarks.removeIf(
        [&](const QString& name) { return !wanted.isEmpty() && !wanted.contains(name); });
    return settings;
}

} // namespace warpbench::bench
