#include "core/map/map_job.h"

#include "core/base/parallel.h"
#include "core/genome/formats/bam_writer.h"

#include <QFileInfo>

namespace warpbench::map {

namespace {

/// A stream gets none.
bool getsIndex(const Settings& settings)
{
    const QFileInfo file(settings.outputPath);
    return settings.format == Settings::Format::Bam && !settings.outputPath.isEmpty() &&
           settings.outputPath != "-" && settings.outputPath != "/dev/stdout" &&
           (file.isFile() || !file.exists());
}

} // namespace

Run runMapping(const Settings& settings, const GpuAccess& gpu, const JobContext& context)
{
    if (!settings.importPath.isEmpty())
        return importAlignments(settings.importPath, context);
    setThreadCount(settings.threads);
    if (settings.outputPath.isEmpty())
        return runPipeline(settings, {}, gpu, context);

    if (getsIndex(settings))
        genome::requireIndexWritable(settings.destination());
    const std::unique_ptr<OutputFile> output = settings.destination().open(Content::JobOutput);
    std::optional<genome::BamWriter> bam;
    if (settings.format == Settings::Format::Bam)
        bam.emplace(settings.outputPath);
    Run run = runPipeline(
        settings, [&](std::string_view text) { bam ? bam->add(text) : output->write(text); }, gpu, context);
    if (bam) {
        context.progress({"Sort and compress the alignments", std::nullopt});
        bam->writeSorted(*output, context.stop);
    }
    output->commit();
    if (getsIndex(settings))
        genome::writeBamIndex(settings.destination());
    return run;
}

} // namespace warpbench::map
