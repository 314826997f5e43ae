#include "core/kernel/tuning/tuning.h"

#include "core/base/statistics.h"
#include "core/output/file_content.h"
#include "core/report/csv.h"

#include <QJsonDocument>

#include <cmath>

namespace warpbench::kernel {
namespace {

QString valueAt(const Tuning& tuning, const Trial& trial, qsizetype parameter)
{
    return tuning.parameters[parameter].values.value(trial.values.value(parameter));
}

/// Timings in turns agree to a fraction of a percent, and no difference below that would last.
bool isTied(const Trial& best, const Trial& other)
{
    constexpr double leastShare = 0.005;
    if (best.finalTimesMs.isEmpty() || other.finalTimesMs.isEmpty())
        return false;
    const double noise = std::hypot(noiseOf(best.finalTimesMs), noiseOf(other.finalTimesMs));
    return medianOf(other.finalTimesMs) / medianOf(best.finalTimesMs) - 1 <= std::max(leastShare, 3 * noise);
}

} // namespace

Trial Trial::of(const Space& space, std::size_t variant)
{
    const Space::Coordinates values = space.at(variant);
    return {static_cast<qint64>(variant), {values.begin(), values.end()}, {}};
}

std::optional<double> Trial::timeMs() const
{
    if (state != correct || timesMs.isEmpty())
        return std::nullopt;
    return medianOf(finalTimesMs.isEmpty() ? timesMs : finalTimesMs);
}

void putTrial(QList<Trial>& trials, const Trial& trial)
{
    const auto earlier = std::ranges::find(trials, trial.variant, &Trial::variant);
    (earlier != trials.end() ? *earlier : trials.emplaceBack()) = trial;
}

Tuning Tuning::of(const Space& space, std::size_t budget)
{
    Tuning tuning;
    for (const auto& [name, values] : space.parameters()) {
        QStringList& texts = tuning.parameters.emplaceBack(Parameter{name, {}}).values;
        std::ranges::transform(values, std::back_inserter(texts), &Value::toString);
    }
    tuning.spaceSize = static_cast<qint64>(space.size());
    tuning.budget = static_cast<qint64>(std::min(budget, space.size()));
    return tuning;
}

bool Tuning::isDisputed() const
{
    return trustsFirstVariant &&
           std::ranges::count(trials, QString(Trial::wrong), &Trial::state) >=
               std::max<qsizetype>(1, std::ranges::count(trials, QString(Trial::correct), &Trial::state));
}

QList<Trial> Tuning::ranking() const
{
    QList<Trial> ranked = trials;
    ranked.removeIf([](const Trial& trial) { return !trial.timeMs(); });
    std::ranges::stable_sort(ranked, {}, [](const Trial& trial) {
        return std::pair(trial.finalTimesMs.isEmpty(), trial.timeMs());
    });
    return ranked;
}

QList<Trial> Tuning::winners() const
{
    QList<Trial> ranked = isDisputed() ? QList<Trial>() : ranking();
    const Trial best = ranked.value(0);
    ranked.removeIf(
        [&](const Trial& trial) { return trial.variant != best.variant && !isTied(best, trial); });
    return ranked;
}

QString Tuning::textOf(const Trial& trial) const
{
    QStringList parts;
    for (qsizetype index = 0; index < parameters.size(); ++index) {
        if (parameters[index].values.size() > 1 || spaceSize == 1)
            parts << parameters[index].name + '=' + valueAt(*this, trial, index);
    }
    return parts.join(' ');
}

QJsonObject Tuning::valuesOf(const Trial& trial) const
{
    QJsonObject json;
    for (qsizetype index = 0; index < parameters.size(); ++index) {
        const Value value = Value::typed(valueAt(*this, trial, index));
        json[parameters[index].name] = value.isNumber() ? QJsonValue(value.number) : value.text;
    }
    return json;
}

QByteArray toT4(const Tuning& tuning)
{
    QJsonArray results;
    for (const Trial& trial : tuning.trials) {
        QJsonArray measurements;
        if (const std::optional<double> time = trial.timeMs())
            measurements << QJsonObject{{"name", "time"}, {"value", *time}, {"unit", "ms"}};
        results << QJsonObject{
            {"configuration", tuning.valuesOf(trial)},
            {"times", QJsonObject{{"compilation", trial.compileMs},
                                  {"compilation_time", trial.compileMs},
                                  {"runtimes", encode(trial.timesMs + trial.finalTimesMs)}}},
            {"invalidity", trial.state},
            {"correctness", trial.state == Trial::correct ? 1 : 0},
            {"measurements", measurements},
            {"objectives", QJsonArray{"time"}}};
    }
    return QJsonDocument(QJsonObject{{"metadata",
                                      QJsonObject{{"autotuner", "Warpbench"}, {"timeunit", "milliseconds"}}},
                                     {"results", results},
                                     {"schema_version", "1.0.0"}})
        .toJson();
}

QByteArray toCsv(const Tuning& tuning)
{
    const auto cell = [](const QString& text) {
        return Value::typed(text).isNumber() ? text.toUtf8()
                                             : QByteArray::fromStdString(csvText(text.toStdString()));
    };
    QByteArray text = csvHeader::tuning;
    for (const Tuning::Parameter& parameter : tuning.parameters)
        text += cell(parameter.name) + ',';
    text += "message\r\n";
    for (int number = 1; const Trial& trial : tuning.trials) {
        const std::optional<double> time = trial.timeMs();
        QByteArrayList cells{QByteArray::number(number++), trial.state.toUtf8(),
                             time ? QByteArray::number(*time) : "",
                             trial.registers > 0 ? QByteArray::number(trial.registers) : ""};
        for (qsizetype index = 0; index < tuning.parameters.size(); ++index)
            cells << cell(valueAt(tuning, trial, index));
        text += cells.join(',') + ',' + cell(trial.message) + "\r\n";
    }
    return text;
}

QString toDefines(const Tuning& tuning)
{
    const QList<Trial> winners = tuning.winners();
    QString text;
    for (qsizetype index = 0; !winners.isEmpty() && index < tuning.parameters.size(); ++index)
        text += QString("#define %1 %2\n")
                    .arg(tuning.parameters[index].name, valueAt(tuning, winners.front(), index));
    return text;
}

} // namespace warpbench::kernel
