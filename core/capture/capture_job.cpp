#include "core/capture/capture_job.h"

#include "core/base/units.h"
#include "core/capture/dump_format.h"
#include "core/capture/program_run.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/jobs.h"

#include <QDir>

namespace warpbench::capture {
namespace {

using kernel::Capture;

/// A trial may crash the kernel, as when zeros stand in for its indices. The next child leaves that one out.
Capture studied(const Capture& whole, Study& study, const Settings& settings, const JobContext& context)
{
    kernel::writeIndex(whole, study.folder);
    for (;;) {
        QString trial;
        Capture result;
        JobContext own = context;
        own.publish = [&](const QJsonObject& content) {
            trial = content[Study::trialNews].toString(trial);
            result = decode<Capture>(content[Study::resultNews]);
        };
        try {
            kernel::runPartWithRoom({jobKind, settings.toJson()}, encodeFields(study),
                                    settings.timeoutSeconds, own);
            result.source = whole.source;
            return result;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::GpuFault)
                throw;
            if (trial.isEmpty() || study.avoided.contains(trial))
                throw unrepeatable(dynamic_cast<const Silence*>(&error) != nullptr
                                       ? "Its replay does not end."
                                       : "Its replay crashes.",
                                   whole.omitted);
            study.avoided << trial;
        }
    }
}

kernel::Lab replayed(const Capture& capture, const QString& folder, const Settings& settings,
                     const JobContext& context)
{
    kernel::writeIndex(capture, folder);
    kernel::Settings replay;
    replay.capturePath = folder;
    replay.timeoutSeconds = settings.timeoutSeconds;
    return runKernel(replay, context);
}

void save(const Capture& capture, Run& run, const Settings& settings, const JobContext& context)
{
    constexpr quint64 largeBytes = 256 << 20;
    quint64 rawBytes = 0;
    for (const Capture::Piece& piece : capture.pieces)
        rawBytes += piece.before.sizeBytes + piece.after.sizeBytes;
    if (rawBytes > largeBytes)
        context.notify(
            {false,
             QString("The capture takes up to %1, which is being written now.").arg(formatBytes(rawBytes))});
    const quint64 fileBytes = writeCapture(
        capture, *destinationOf(settings).open(Content::Capture),
        [&](double share) { context.progress({"Save the capture", share}); }, context.stop);
    if (QFileInfo(settings.outputPath).isFile())
        kernel::trust(kernel::readCapture(settings.outputPath));
    run.result["file_bytes"] = static_cast<qint64>(fileBytes);
    context.notify(
        {false, QString("The file has %1. %2").arg(formatBytes(fileBytes), kernel::captureCaution)});
}

/// A value may be a password.
QJsonObject savedSettings(Settings settings)
{
    for (QString& value : settings.program.variables)
        value.clear();
    settings.program.publishesBytes = false;
    settings.program.folder = QDir(settings.program.folder).absolutePath();
    settings.outputPath = QFileInfo(settings.outputPath).absoluteFilePath();
    return settings.toJson();
}

} // namespace

Destination destinationOf(const Settings& settings)
{
    return {settings.outputPath, settings.program.namedFiles(), {}, settings.isForced};
}

Error unrepeatable(const QString& symptom, const QString& omitted)
{
    return JobError(
        QString("That launch cannot be replayed, so nothing was saved. %1").arg(symptom),
        omitted.isEmpty()
            ? "It needs something that a capture cannot hold: a texture, the host's memory, a function "
              "pointer, memory from malloc() on the GPU, the time, or another kernel that runs beside it."
            : QString("It is given %1, which a capture cannot hold.").arg(omitted));
}

Run runCaptureJob(const QJsonObject& json, const JobContext& context)
{
    const Settings settings = Settings::fromJson(json);
    destinationOf(settings).require(Content::Capture);
    const trace::Recording recording(settings.outputPath);
    const Capture whole = runAndCapture(settings, recording, context);
    JobContext own = context;
    own.finish = {};

    // A filler that changes nothing is only a hint: the maximum of an array ignores zeros, and may ignore
    // not-a-number. The proof is a replay in which those pages are not there at all.
    Study study{QDir(recording.folder()).filePath(dump::folder), {}, true, {}};
    kernel::Lab lab;
    for (const std::optional<int> filler : {std::optional(0), {0}, {0xff}, {0x7b}, {}}) {
        study.filler = filler;
        Capture capture = studied(whole, study, settings, own);
        study.looksForHoles = false;
        for (const Capture::Piece& piece : capture.pieces)
            capture.origin.keptBytes += piece.sizeBytes;
        lab = replayed(capture, study.folder, settings, own);
        if (lab.release.isRight()) {
            Run run = runOf(kernel::Settings(), lab);
            run.name.replace(0, run.name.indexOf(' '), "Capture");
            run.request.settings = savedSettings(settings);
            save(capture, run, settings, context);
            return run;
        }
        if (capture.pieces.size() == whole.pieces.size())
            break;
    }
    throw unrepeatable(lab.release.failure + lab.release.wrongness, whole.omitted);
}

} // namespace warpbench::capture
