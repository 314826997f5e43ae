#include "core/kernel/jobs.h"

#include "core/base/file_names.h"
#include "core/job/path_marks.h"
#include "core/job/supervision.h"
#include "core/kernel/toolkit.h"
#include "core/kernel/tuning/journal.h"
#include "core/output/destination.h"

#include <QDir>
#include <QTemporaryDir>

namespace warpbench::kernel {
namespace {

constexpr qsizetype mostPrintedBytes = 20'000;

Destination destinationOf(const Settings& settings)
{
    QStringList inputs = settings.arrayPaths + QStringList{settings.path, settings.replayPath,
                                                           settings.launchPath, settings.capturePath};
    for (const QString& name : settings.sources.keys())
        inputs << QFileInfo(settings.path).dir().filePath(name);
    inputs.removeAll(QString());
    return {settings.outputPath, inputs, {}, settings.isForced};
}

/// For a kernel that is not the user's.
QString blamed(const QString& launching)
{
    return QHash<QString, QString>{{"reference", "The reference kernel failed. "},
                                   {"original", "The captured kernel failed. "}}
        .value(launching);
}

PartOptions sanitizing(const QString& logPath)
{
    const QString program = toolkitProgram("compute-sanitizer");
    if (program.isEmpty())
        throw JobError("compute-sanitizer is not installed.",
                       "It comes with the CUDA Toolkit. Put it on the PATH, or set CUDA_HOME.");
    return {{program, "--log-file", logPath, "--print-limit", "10", "--show-backtrace", "no",
             "--report-api-errors", "no"}};
}

void copyArray(const QString& path, const Settings& settings)
{
    QFile file(path);
    const std::unique_ptr<OutputFile> output = destinationOf(settings).open(Content::Array);
    if (!file.open(QIODevice::ReadOnly))
        throw JobError(QString("Cannot read %1.").arg(path));
    while (!file.atEnd())
        output->write(file.read(1 << 24).toStdString());
    output->commit();
}

} // namespace

QString failureOf(const Error& error, double timeoutSeconds)
{
    if (dynamic_cast<const Silence*>(&error) != nullptr)
        return QString("It had not ended after %1, and was stopped. Look for a loop without an end, or for a "
                       "barrier that not all "
                       "threads reach. If it is only slow, raise --timeout.")
            .arg(formatSeconds(timeoutSeconds));
    return error.code() == ErrorCode::GpuFault ? error.message() : QString();
}

void runPartWithRoom(const Request& request, const QJsonObject& details, double patienceSeconds,
                     const JobContext& context, const PartOptions& options)
{
    for (int triesLeft = 6;; --triesLeft) {
        try {
            runPart(request, details, patienceSeconds, context, options);
            return;
        } catch (const Error& error) {
            if (error.message() != addressesTaken || triesLeft == 0)
                throw;
        }
    }
}

Lab runKernel(const Settings& settings, const JobContext& context)
{
    const QTemporaryDir folder;
    QJsonObject parts;
    QString launching;
    QString arrayPath;
    QByteArray printed;
    JobContext own = context;
    own.publish = [&](const QJsonObject& content) {
        launching = content[news::launching].toString(launching);
        arrayPath = content[news::array].toString(arrayPath);
        for (const QString& key : content.keys())
            parts[key] = content[key];
    };
    PartOptions options = settings.isSanitized ? sanitizing(folder.filePath("log")) : PartOptions();
    options.overhear = [&](const QByteArray& line) {
        if (launching == "release" && !settings.path.isEmpty() && !parts.contains(news::checked))
            printed += line.left(std::max<qsizetype>(0, mostPrintedBytes - printed.size()));
    };
    QString failure;
    try {
        runPartWithRoom({jobKind, settings.toJson()}, {{folderKey, folder.path()}},
                        settings.timeoutSeconds * (settings.isSanitized ? 30 : 1), own, options);
    } catch (const Error& error) {
        failure = failureOf(error, settings.timeoutSeconds);
        if (failure.isEmpty() || launching.isEmpty())
            throw;
    }

    auto lab = decode<Lab>(parts);
    lab.printed = QString::fromUtf8(printed).trimmed();
    lab.sanitizer =
        QString::fromUtf8(readFileStart(folder.filePath("log"), mostPrintedBytes)).remove("========= ");
    Measurement& last = launching == "debug" ? lab.debug : lab.release;
    if (!failure.isEmpty() && !last.coldMs.isEmpty())
        last.remarks << "There is no hot time, since it failed when launched again on its own output. " +
                            failure;
    else if (!failure.isEmpty())
        last.failure = blamed(launching) + failure;
    const bool hasBadAccess = !lab.release.failure.isEmpty() || lab.release.wrongness.contains("It wrote");
    if (hasBadAccess && !settings.isSanitized && !toolkitProgram("compute-sanitizer").isEmpty())
        context.notify({false, "compute-sanitizer is installed, and can name the line of a bad access. Add "
                               "--sanitize, or tick it under Launch."});
    if (!arrayPath.isEmpty())
        copyArray(arrayPath, settings);
    return lab;
}

Lab tuneKernel(const Settings& settings, const JobContext& context)
{
    Lab lab;
    std::optional<Journal> journal;
    QList<Trial> trials;
    QJsonValue launching;
    const auto add = [&](const Trial& trial) {
        putTrial(trials, trial);
        if (journal)
            journal->add(trial);
    };
    std::stop_source stop;
    const std::stop_callback onStop(context.stop, [&] { stop.request_stop(); });
    const std::stop_callback onFinish(context.finish, [&] { stop.request_stop(); });
    JobContext own = context;
    own.stop = stop.get_token();
    own.finish = {};
    own.publish = [&](const QJsonObject& content) {
        launching = content[news::launching];
        if (content.contains(news::trial))
            add(decode<Trial>(content[news::trial]));
        if (content.contains("gpu")) {
            lab = decode<Lab>(content);
            journal.emplace(settings, lab.device);
            trials = lab.tuning.trials;
        }
    };
    try {
        while (!lab.tuning.isComplete) {
            try {
                runPartWithRoom({jobKind, settings.toJson()}, {{isRestartKey, journal.has_value()}},
                                settings.timeoutSeconds, own);
                lab.tuning.isComplete = true;
            } catch (const Error& error) {
                const QString failure = failureOf(error, settings.timeoutSeconds);
                if (failure.isEmpty() || launching.isUndefined())
                    throw;
                if (!launching.isObject())
                    throw InputError(blamed(launching.toString()) + failure);
                auto trial = decode<Trial>(std::exchange(launching, QJsonValue(QJsonValue::Undefined)));
                trial.state = dynamic_cast<const Silence*>(&error) != nullptr ? Trial::hung : Trial::faulted;
                trial.message = failure;
                add(trial);
            }
        }
        if (journal)
            journal->remove();
    } catch (const Cancelled&) {
        if (trials.isEmpty())
            throw;
    }
    lab.tuning.trials = trials;
    return lab;
}

void requireOutput(const Settings& settings)
{
    if (settings.outputPath.isEmpty() || settings.outputPath.startsWith(remoteMark))
        return;
    const bool isTuning = settings.action == Settings::Action::Tune;
    destinationOf(settings).require(isTuning ? Content::Tuning : Content::Array);
}

void writeTuning(const Settings& settings, const Tuning& tuning)
{
    const QString suffix = settings.outputSuffix.toLower();
    QByteArray bytes = suffix == "csv" ? toCsv(tuning) : toT4(tuning);
    if (suffix == "h" || suffix == "cuh" || suffix == "hpp")
        bytes = definesStart + toDefines(tuning).toUtf8();
    destinationOf(settings).write(Content::Tuning, bytes);
}

Run runOf(const Settings& settings, const Lab& lab)
{
    const QString file =
        QFileInfo(settings.path.isEmpty() ? settings.replayPath + settings.capturePath : settings.path)
            .fileName();
    Run run;
    run.name =
        QStringList{"Build of ", "Run of ", settings.replayPath.isEmpty() ? "Tuning of " : "Replay of "}.at(
            static_cast<int>(settings.action)) +
        (lab.release.kernel.isEmpty()
             ? file
             : elided(kernelNameOf(lab.release.kernel).section('<', 0, lab.isReplay() ? 0 : -1), 80));
    run.request.settings = settings.toJson();
    run.environment = lab.device.properties.isEmpty() ? QJsonObject() : lab.device.versions();
    run.result = lab.summary();
    run.bulk = encodeFields(lab);
    return run;
}

} // namespace warpbench::kernel
