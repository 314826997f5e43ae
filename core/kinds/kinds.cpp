#include "core/kinds/kinds.h"

#include "core/base/printable.h"
#include "core/base/units.h"
#include "core/job/command_line.h"
#include "core/kinds/nodes/describe.h"
#include "registry.h"

namespace warpbench {
namespace {

const JobKind& kindNamed(const QString& name)
{
    if (const JobKind* kind = findKind(name))
        return *kind;
    throw InputError(QString("This version of Warpbench does not know jobs of the kind '%1'.").arg(name));
}

QStringList argumentsOf(const Repetition& repetition)
{
    const Request& request = repetition.request;
    return repetition.arguments ? *repetition.arguments
                                : argumentsOf(kindNamed(request.kind).settingTable(), request.settings);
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

const JobKind* findKind(const QString& name)
{
    static const QList<JobKind> kinds = [] {
        QList<JobKind> all{nodes::kind()};
        forEachKind([&]<typename Kind>(Kind) { all << Kind::kind(); });
        return all;
    }();
    const auto found = std::ranges::find_if(kinds, [&](const JobKind& kind) { return name == kind.name; });
    return found == kinds.end() ? nullptr : &*found;
}

Description describe(const Run& run)
{
    return kindNamed(run.request.kind).describe(run);
}

Digest digest(const Run& run)
{
    Digest digest = kindNamed(run.request.kind).digest(run);
    digest.traits = merged(digest.traits);
    digest.command = commandFor(repetitionOf(run));
    return digest;
}

Repetition repetitionOf(const Run& run)
{
    const auto repeat = kindNamed(run.request.kind).repetitionOf;
    Repetition repetition = repeat ? repeat(run) : Repetition{run.request};
    repetition.target = run.environment["target"].toString();
    return repetition;
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    return kindNamed(run.request.kind).anonymous(run, anonymiser);
}

JobProfile profileOf(const Request& request)
{
    const JobKind& kind = kindNamed(request.kind);
    JobProfile profile =
        kind.settingTable ? JobProfile::of(kind.settingTable(), request.settings) : JobProfile();
    kind.completeProfile(profile, request.settings);
    return profile;
}

std::optional<Run> join(const PartialResults& shares, const JobContext& context)
{
    return kindNamed(shares.request.kind).join(shares, context);
}

QString titleOf(const Request& request)
{
    constexpr qsizetype maxLetters = 80;
    Run run;
    run.request = request;
    QStringList words;
    for (const QString& word : maskedWords(argumentsOf(repetitionOf(run))))
        words << word.section('/', -1);
    words.removeAll("--summary");
    return elided(printableLine(words.join(' ')), maxLetters);
}

QString commandFor(const Repetition& repetition)
{
    const QStringList arguments = argumentsOf(repetition);
    return arguments.isEmpty() ? QString() : commandText(arguments, repetition.target);
}

int exitCodeOf(const Run& run)
{
    const auto own = kindNamed(run.request.kind).exitCodeOf;
    if (const std::optional<int> code = own ? own(run) : std::nullopt)
        return *code;
    return digest(run).description.verdict.value_or(Verdict()).tone == Verdict::Tone::Bad ? 1 : 0;
}

} // namespace warpbench
