#include "core/trace/record/recording.h"

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/system.h"
#include "core/base/traced_range.h"
#include "core/trace/record/raw_file.h"
#include "core/trace/trace_job.h"

#include <QDir>
#include <QLibrary>

#include <chrono>
#include <cmath>

namespace warpbench::trace {
namespace {

constexpr int oldestForCupti13 = 75;
constexpr const char* selfTraceVariable = "WARPBENCH_TRACES_ITSELF";

QFunctionPointer tracerFunction(const char* name)
{
    QLibrary tracer(Recording::tracerPath());
    if (!tracer.load())
        throw JobError(tracer.errorString());
    return tracer.resolve(name);
}

/// Warpbench's own copy, or else a toolkit's, or else only its name, for the loader to look for.
QString cuptiPath(int cuda)
{
    if (!qEnvironmentVariableIsEmpty(raw::cuptiVariable))
        return QFileInfo(qEnvironmentVariable(raw::cuptiVariable)).absoluteFilePath();
    QString name = isWindows ? "cupti64_*.dll" : QString("libcupti.so.%1").arg(cuda);
    QStringList folders{libraryFolder() + (cuda == 12 ? "/cuda-12" : "")};
    for (const QString& root :
         QStringList{libraryFolder() + "/../..", qEnvironmentVariable("CUDA_HOME"),
                     qEnvironmentVariable("CUDA_PATH"), qEnvironmentVariable("CONDA_PREFIX"),
                     isWindows ? "" : "/usr/local/cuda", isWindows ? "" : WARPBENCH_CUPTI_ROOT}) {
        if (!root.isEmpty())
            folders << root + "/lib" << root + "/lib64" << root + "/extras/CUPTI/lib64";
    }
    for (const QString& folder : folders) {
        if (const QFileInfoList files = QDir(folder).entryInfoList({name}, QDir::Files); !files.isEmpty())
            return files.back().absoluteFilePath();
    }
    return name;
}

} // namespace

Recording::Recording(const QString& outputPath)
    : m_folder((outputPath.isEmpty() ? QDir::temp().filePath("warpbench")
                                     : QFileInfo(outputPath).absoluteFilePath()) +
               ".recording-XXXXXX")
{
    if (!m_folder.isValid())
        throw JobError(QString("Cannot make a folder to record in: %1.").arg(m_folder.errorString()));
}

QString Recording::mark() const
{
    return raw::folderVariable + ('=' + QDir::toNativeSeparators(folder()));
}

QString Recording::tracerPath()
{
    QString path = libraryFolder() + (isWindows ? "/warpbench-tracer.dll" : "/libwarpbench-tracer.so");
    if (!QFileInfo(path).isFile())
        throw JobError(QString("The tracer, %1, is missing.").arg(path), "Reinstall Warpbench.");
    return path;
}

QMap<QString, QString> Recording::variables(const Settings& settings) const
{
    const auto timeAfter = [now = std::chrono::steady_clock::now().time_since_epoch()](double seconds) {
        return QString::number(std::chrono::nanoseconds(now).count() + std::llround(seconds * 1e9));
    };
    // CUPTI 13 has no code for GPUs before Turing, though their last driver is of CUDA 13.
    const bool hasOldGpu = oldestCapability().value_or(oldestForCupti13) < oldestForCupti13;
    const auto native = QDir::toNativeSeparators;
    const QString tracer = native(tracerPath());
    return {{"CUDA_INJECTION64_PATH", tracer},
            {"NVTX_INJECTION64_PATH", tracer},
            {raw::folderVariable, native(folder())},
            {raw::cuptiVariable, native(cuptiPath(hasOldGpu ? 12 : WARPBENCH_CUDA_MAJOR))},
            {raw::cupti12Variable, native(cuptiPath(12))},
            {raw::argumentsVariable, settings.recordsArguments ? "1" : "0"},
            {"WARPBENCH_TRACE_SHAPES", settings.recordsShapes ? "1" : "0"},
            {raw::allCallsVariable, settings.recordsAllCalls ? "1" : "0"},
            {raw::beginVariable, settings.delaySeconds > 0 ? timeAfter(settings.delaySeconds) : "0"},
            {raw::endVariable, settings.durationSeconds > 0
                                   ? timeAfter(settings.delaySeconds + settings.durationSeconds)
                                   : "never"},
            {raw::profilerVariable, settings.heedsProfilerCalls ? "1" : "0"}};
}

QString Recording::addOperatorHook() const
{
    const QString path = m_folder.filePath("python");
    if (!QDir().mkpath(path) || !QFile::copy(":/sitecustomize.py", path + "/sitecustomize.py"))
        throw JobError(QString("Cannot write to %1.").arg(path));
    return QDir::toNativeSeparators(path);
}

QJsonObject Recording::counts() const
{
    std::uint64_t calls = 0;
    raw::Header total{};
    for (const QString& path : RawFile::allIn(folder())) {
        const raw::Header header = RawFile::headerOf(path).value_or(raw::Header());
        for (const raw::Header::Count& count : header.calls)
            calls += count.value;
        for (const auto counter : {&raw::Header::kernels, &raw::Header::copies, &raw::Header::dropped})
            total.*counter += header.*counter;
    }
    return {{"calls", static_cast<qint64>(calls)},
            {"kernels", static_cast<qint64>(total.kernels)},
            {"copies", static_cast<qint64>(total.copies)},
            {"dropped", static_cast<qint64>(total.dropped)}};
}

SelfTrace::SelfTrace(const QString& outputPath) : m_recording(outputPath)
{
    Settings settings;
    settings.recordsArguments = settings.recordsAllCalls = true;
    const QMap<QString, QString> variables = m_recording.variables(settings);
    for (const auto& [name, value] : variables.asKeyValueRange())
        qputenv(qPrintable(name), QFile::encodeName(value));
    qputenv(selfTraceVariable, "1");
    markPhases();
}

void SelfTrace::markPhases()
{
    if (qEnvironmentVariableIsSet(selfTraceVariable))
        TracedRange::setMarker(reinterpret_cast<TracedRange::Marker>(tracerFunction("warpbenchMarkRange")));
}

SelfTrace::~SelfTrace()
{
    TracedRange::setMarker(nullptr);
}

Run SelfTrace::finish(const QString& subject, const JobContext& context)
{
    if (const QFunctionPointer flush = tracerFunction("warpbenchFinishTrace"))
        flush();
    context.progress({"Read the trace", std::nullopt});
    Trace trace = readRecording(m_recording.folder(), context);
    trace.isComplete = false; // The process goes on, and may yet free its memory.
    return runOf(trace, subject, context);
}

} // namespace warpbench::trace
