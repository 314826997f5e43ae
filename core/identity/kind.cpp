#include "core/identity/describe.h"
#include "core/identity/identity_job.h"
#include "core/report/public_fields.h"
#include "registry.h"

namespace warpbench::identity {
namespace {

/// Each of Slurm's jobs reads all the genomes, and aligns a share of the pairs.
void completeProfile(JobProfile& profile, const QJsonObject& settings)
{
    constexpr qsizetype genomesForEachJob = 8;
    constexpr qsizetype mostJobs = 64;
    const qsizetype genomes = profile.inputsIn(settings).size();
    const qsizetype count = std::clamp<qsizetype>(genomes / genomesForEachJob, 1, mostJobs);
    QJsonArray parts;
    while (parts.size() < count)
        parts << QString("%1/%2").arg(parts.size()).arg(count);
    profile.extras[profile.sharedKey = "parts"] = parts;
    profile.output = Content::Identities;
    profile.title = QString("Identity of %1 genomes").arg(genomes);
}

Repetition repetitionOf(const Run& run)
{
    Settings settings = continuationOf(run);
    settings.earlier.clear();
    return {{jobKind, settings.toJson()}};
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter name = fields::standIn("genome"); // Files in two folders often have one name.
    const Filter leftOut = object({{"name", name}, {"reason", prose()}});
    return publicRun(
        run, "Identity",
        {{"settings", object({{"genomes against", file()}, {"threshold", number()}})},
         {"result", object({{"aligned_pairs reused_pairs peak_gpu_bytes genome_count", number()},
                            {"device", prose()},
                            {"left_out", leftOut}})},
         {"bulk", object({{"genomes", object({{"name", name}, {"bases records against", number()}})},
                          {"pairs", object({{"hex", shape("[0-9a-f]++")}})},
                          {"left_out", leftOut}})}},
        anonymiser);
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,      "Identity",      "1,8 4,8; 8,3 4,3 4,12 14,12; 14,1 8,1 8,6 14,6",
                 settingTable, describe,        digest,
                 anonymous,    completeProfile, repetitionOf,
                 join};
    kind.exitCodeOf = [](const Run& run) {
        return std::optional(run.result["left_out"].toArray().isEmpty() ? 0 : 1);
    };
    return kind;
}

} // namespace warpbench::identity
