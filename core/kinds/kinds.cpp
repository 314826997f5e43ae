#include "core/kinds/kinds.h"

#include "core/align/digest.h"
#include "core/align/result/describe.h"
#include "core/align/settings.h"
#include "core/base/error.h"
#include "core/base/shell.h"
#include "core/bench/describe.h"
#include "core/bench/digest.h"
#include "core/bench/settings.h"
#include "core/device/describe.h"
#include "core/device/digest.h"
#include "core/doctor/describe.h"
#include "core/doctor/digest.h"
#include "core/doctor/doctor_job.h"
#include "core/health/describe.h"
#include "core/health/digest.h"
#include "core/health/settings.h"
#include "core/trace/describe.h"
#include "core/trace/digest.h"
#include "core/trace/settings.h"

namespace warpbench {
namespace {

struct Kind {
    const char* name;
    Description (*describe)(const Run&);
    Digest (*digest)(const Run&);
    Repetition (*repetitionOf)(const Run&);
};

constexpr auto kinds = std::to_array<Kind>({
    {align::jobKind, align::describe, align::digest, align::repetitionOf},
    {bench::jobKind, bench::describe, bench::digest, bench::repetitionOf},
    {device::jobKind, device::describe, device::digest, device::repetitionOf},
    {doctor::jobKind, doctor::describe, doctor::digest, doctor::repetitionOf},
    {health::jobKind, health::describe, health::digest, health::repetitionOf},
    {trace::jobKind, trace::describe, trace::digest, trace::repetitionOf},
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
    return kindOf(run).repetitionOf(run);
}

QString commandFor(const Repetition& repetition)
{
    return repetition.arguments.isEmpty() ? QString() : "warpbench " + commandLine(repetition.arguments);
}

} // namespace warpbench
