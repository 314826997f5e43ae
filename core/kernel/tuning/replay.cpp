#include "core/kernel/tuning/replay.h"

#include "core/base/error.h"
#include "core/input/text_source.h"
#include "core/kernel/tuning/search.h"

#include <simdjson.h>

namespace warpbench::kernel {
namespace {

struct Recorded {
    Space space{{}};
    QList<Trial> trials; ///< One for each variant.
};

QString textOf(simdjson::dom::element json)
{
    std::string_view text;
    if (json.get(text) == simdjson::SUCCESS)
        return QString::fromUtf8(QByteArrayView(text));
    return Value::typed(QString::fromStdString(simdjson::minify(json))).toString();
}

/// The file of an interrupted search ends in a comma, two braces short.
std::string wholeJson(TextSource& source)
{
    BulkVector<char> bytes;
    source.bytes().setLimit(qint64{1} << 30);
    while (source.read(bytes, 1 << 24))
        ;
    std::string text(bytes.begin(), bytes.end());
    text.erase(text.find_last_not_of(" \n") + 1);
    if (text.ends_with(','))
        text.replace(text.size() - 1, 1, "}}");
    return text;
}

/// Older files give a failure the time 1e20.
void readOutcome(Trial& trial, simdjson::dom::element entry)
{
    static const QHash<QString, const char*> failures{{"CompilationFailedConfig", Trial::notBuilt},
                                                      {"InvalidConfig", Trial::tooLarge}};
    double timeMs = 0;
    auto error = entry["__error__"].error() == simdjson::SUCCESS ? entry["__error__"] : entry["time"];
    if (error.get(timeMs) == simdjson::SUCCESS && timeMs > 0 && timeMs < 1e19) {
        trial.state = Trial::correct;
        trial.timesMs = {timeMs};
    } else {
        trial.state = failures.value(textOf(error.value()), Trial::faulted);
    }
}

Recorded recordedIn(simdjson::dom::element root)
{
    QList<Experiment::Parameter> parameters;
    QList<QHash<QString, int>> places;
    std::vector<std::string_view> keys;
    for (const std::string_view key : root["tune_params_keys"]) {
        keys.push_back(key);
        Experiment::Parameter& parameter =
            parameters.emplaceBack(Experiment::Parameter{QString::fromUtf8(QByteArrayView(key)), {}});
        places.emplaceBack();
        for (const simdjson::dom::element value : root["tune_params"][key]) {
            places.back()[textOf(value)] = static_cast<int>(parameter.values.size());
            parameter.values.push_back(Value::typed(textOf(value)));
        }
    }
    Recorded recorded{Space(parameters), {}};
    for (const auto [key, entry] : root["cache"].get_object()) {
        std::vector<std::uint16_t> coordinates;
        for (const std::string_view name : keys) {
            const int place = places[std::ssize(coordinates)].value(textOf(entry[name].value()), -1);
            if (place < 0 || place > UINT16_MAX)
                throw simdjson::simdjson_error(simdjson::NUMBER_OUT_OF_RANGE);
            coordinates.push_back(static_cast<std::uint16_t>(place));
        }
        recorded.space.add(coordinates);
        readOutcome(recorded.trials.emplaceBack(Trial::of(recorded.space, recorded.space.size() - 1)), entry);
    }
    return recorded;
}

Recorded readCache(TextSource& source)
{
    try {
        simdjson::dom::parser parser;
        Recorded recorded = recordedIn(parser.parse(wholeJson(source)));
        if (recorded.trials.isEmpty())
            throw InputError(QString("%1 has recorded no variant.").arg(source.name()));
        return recorded;
    } catch (const simdjson::simdjson_error&) {
        throw InputError(QString("%1 is not a cache file of Kernel Tuner, or is damaged.").arg(source.name()),
                         "Such a file is JSON with tune_params_keys, tune_params and cache.");
    }
}

} // namespace

Tuning replay(const QString& cachePath, std::size_t budget, unsigned seed, QList<InputFile>& inputs,
              const JobContext& context)
{
    context.progress({"Read the recorded space", std::nullopt});
    TextSource source(cachePath, true, context.stop);
    const auto [space, recorded] = readCache(source);
    inputs << source.describe();

    Tuning tuning = Tuning::of(space, budget > 0 ? budget : Search::usualBudget(space.size()));
    Search search(space, static_cast<std::size_t>(tuning.budget), seed);
    while (const std::optional<std::size_t> variant = search.next()) {
        throwIfStopped(context.stop);
        context.progress(
            {"Search", static_cast<double>(tuning.trials.size()) / static_cast<double>(tuning.budget)});
        search.tell(*variant, tuning.trials.emplaceBack(recorded[static_cast<qsizetype>(*variant)]).timeMs());
    }
    for (const Trial& trial : recorded) {
        if (const std::optional<double> time = trial.timeMs();
            time && (!tuning.optimumMs || time < tuning.optimumMs))
            tuning.optimumMs = time;
    }
    tuning.isComplete = true;
    return tuning;
}

} // namespace warpbench::kernel
