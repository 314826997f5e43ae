#include "core/align/shares.h"

#include "core/align/result/match_store.h"
#include "core/job/path_marks.h"
#include "core/map/collector.h"
#include "core/map/map_job.h"
#include "core/project/project.h"

namespace warpbench::map {

using namespace genome;

void completeProfile(JobProfile& profile, const QJsonObject& json)
{
    const Settings settings = Settings::fromJson(json);
    profile.isAboutFiles = !settings.importPath.isEmpty();
    if (!profile.isAboutFiles)
        profile.title = settings.runName().remove(remoteMark).remove(localMark);
    profile.keepsInput = !profile.isAboutFiles;
    const bool joinsReadGroups = settings.format == Settings::Format::Sam && settings.readGroup.isEmpty() &&
                                 std::ranges::any_of(settings.queryPaths, [](const QString& path) {
                                     return path.endsWith("bam", Qt::CaseInsensitive);
                                 });
    // Each of these is about all the queries at once.
    if (profile.isAboutFiles || settings.isTraced || joinsReadGroups ||
        (settings.format == Settings::Format::Bam && !settings.outputPath.isEmpty()))
        profile.sharedKey.clear();
}

std::optional<Run> join(const PartialResults& shares, const JobContext& context)
{
    const Settings settings = Settings::fromJson(shares.request.settings);
    if (!settings.outputPath.isEmpty())
        align::joinOutputs(shares.outputPaths, settings.destination(),
                           settings.format == Settings::Format::Sam ? OutputFormat::Sam : OutputFormat::Paf);
    if (shares.projectPaths.isEmpty())
        return std::nullopt;

    const auto runIn = [](const Project& project) { return project.run(project.runs().value(0).id); };
    const bool haveEdits = std::ranges::all_of(shares.projectPaths, [&](const QString& path) {
        return align::Summary::fromJson(runIn(Project::open(path)).result).kept == align::Kept::Edits;
    });
    align::JoinedShares joined;
    RecordTable reference;
    std::unique_ptr<Collector> collector;
    QList<FileMethod> files;
    for (const QString& path : shares.projectPaths) {
        const Project project = Project::open(path);
        const Run run = runIn(project);
        const auto mapping = decode<Mapping>(run.result["mapping"]);
        align::MatchSet set = align::loadWholeMatchSet(project, run, context.stop);
        joined.add(run, set);
        if (!collector) {
            reference = set.reference;
            collector = std::make_unique<Collector>(reference, set.referenceGaps,
                                                    haveEdits ? align::Kept::Edits : align::Kept::Counts,
                                                    mapping.isOfReads, context);
        }
        collector->add(set.query, set.alignments, set.queryGaps);
        files << mapping.files;
    }
    Run run = joined.run();
    collector->finish(files, joined.slowest(), joined.referenceBlocks(), run);
    run.name = settings.runName();
    run.request = shares.request;
    return run;
}

} // namespace warpbench::map
