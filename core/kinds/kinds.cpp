#include "core/kinds/kinds.h"

#include "core/align/anonymous.h"
#include "core/align/digest.h"
#include "core/align/result/describe.h"
#include "core/align/settings.h"
#include "core/align/shares.h"
#include "core/base/error.h"
#include "core/base/printable.h"
#include "core/base/secrets.h"
#include "core/base/shell.h"
#include "core/base/units.h"
#include "core/bench/anonymous.h"
#include "core/bench/describe.h"
#include "core/bench/digest.h"
#include "core/bench/settings.h"
#include "core/device/anonymous.h"
#include "core/device/describe.h"
#include "core/device/digest.h"
#include "core/doctor/anonymous.h"
#include "core/doctor/describe.h"
#include "core/doctor/digest.h"
#include "core/doctor/doctor_job.h"
#include "core/health/anonymous.h"
#include "core/health/describe.h"
#include "core/health/digest.h"
#include "core/health/settings.h"
#include "core/kinds/nodes/describe.h"
#include "core/trace/anonymous.h"
#include "core/trace/describe.h"
#include "core/trace/digest.h"
#include "core/trace/settings.h"

#include <QJsonArray>

namespace warpbench {
namespace {

Luggage machineLuggage(const QJsonObject& /*settings*/)
{
    Luggage luggage;
    luggage.isAboutMachine = true;
    return luggage;
}

struct Kind {
    const char* name;
    Description (*describe)(const Run&);
    Digest (*digest)(const Run&);
    Run (*anonymous)(const Run&, Anonymiser&);
    Repetition (*repetitionOf)(const Run&);
    Luggage (*luggageOf)(const QJsonObject&);
    std::optional<Run> (*join)(const Shares&, const JobContext&) = nullptr;
};

constexpr auto kinds = std::to_array<Kind>({
    {align::jobKind, align::describe, align::digest, align::anonymous, align::repetitionOf, align::luggageOf,
     align::join},
    {bench::jobKind, bench::describe, bench::digest, bench::anonymous, bench::repetitionOf, machineLuggage},
    {device::jobKind, device::describe, device::digest, device::anonymous, device::repetitionOf,
     device::luggageOf},
    {doctor::jobKind, doctor::describe, doctor::digest, doctor::anonymous, doctor::repetitionOf,
     doctor::luggageOf},
    {health::jobKind, health::describe, health::digest, health::anonymous, health::repetitionOf,
     machineLuggage},
    {nodes::runKind, nodes::describe, nodes::digest, nodes::anonymous, nodes::repetitionOf, machineLuggage},
    {trace::jobKind, trace::describe, trace::digest, trace::anonymous, trace::repetitionOf, trace::luggageOf},
});

const Kind& kindOf(const Run& run)
{
    const auto kind =
        std::ranges::find_if(kinds, [&](const Kind& known) { return run.request.kind == known.name; });
    if (kind == kinds.end())
        throw Error(ErrorCode::BadInput,
                    QString("Run %1 is of the kind '%2', which this version of Warpbench does not know.")
                        .arg(QString::number(run.id), run.request.kind));
    return *kind;
}

QStringList maskedWords(const QStringList& words)
{
    const QJsonValue list = QJsonArray::fromStringList(words);
    return SecretMasker(SecretMasker::Purpose::Sharing, list)(list).toVariant().toStringList();
}

Run runOf(const Request& request)
{
    Run run;
    run.request = request;
    return run;
}

/// Two processes may each load their own copy of a library. That is one trait, and no difference between
/// runs.
QList<Trait> merged(const QList<Trait>& traits)
{
    QList<Trait> unique;
    QHash<std::pair<QString, QString>, qsizetype> places;
    for (const Trait& trait : traits) {
        const qsizetype place = places.value({trait.group, trait.label}, unique.size());
        places.insert({trait.group, trait.label}, place);
        if (place == unique.size())
            unique << trait;
        else if (!unique[place].text.split(", ").contains(trait.text))
            unique[place].text += ", " + trait.text;
    }
    return unique;
}

} // namespace

Description describe(const Run& run)
{
    return kindOf(run).describe(run);
}

Digest digest(const Run& run)
{
    Digest digest = kindOf(run).digest(run);
    digest.traits = merged(digest.traits);
    digest.command = commandFor(repetitionOf(run));
    return digest;
}

Repetition repetitionOf(const Run& run)
{
    Repetition repetition = kindOf(run).repetitionOf(run);
    repetition.target = run.environment["target"].toString();
    return repetition;
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    return kindOf(run).anonymous(run, anonymiser);
}

Luggage luggageOf(const Request& request)
{
    return kindOf(runOf(request)).luggageOf(request.settings);
}

std::optional<Run> join(const Shares& shares, const JobContext& context)
{
    return kindOf(runOf(shares.request)).join(shares, context);
}

QString titleOf(const Request& request)
{
    constexpr qsizetype maxLetters = 80;
    QStringList words;
    for (const QString& word : maskedWords(repetitionOf(runOf(request)).arguments))
        words << word.section('/', -1);
    words.removeAll("--summary");
    return elided(printableLine(words.join(' ')), maxLetters);
}

QString commandFor(const Repetition& repetition)
{
    QStringList arguments = maskedWords(repetition.arguments);
    if (arguments.isEmpty())
        return {};
    if (!repetition.target.isEmpty()) {
        const qsizetype place =
            std::ranges::find_if(arguments, [](const QString& word) { return word.startsWith('-'); }) -
            arguments.begin();
        arguments = arguments.first(place) + QStringList{"--on", maskSecrets(repetition.target)} +
                    arguments.sliced(place);
    }
    return "warpbench " + commandLine(arguments);
}

} // namespace warpbench
