#include "core/trace/exchange/import.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/output_file.h"
#include "core/base/process_limits.h"
#include "core/base/units.h"
#include "core/input/change_watch.h"
#include "core/input/text_source.h"
#include "core/project/project.h"
#include "core/trace/record/raw_file.h"
#include "core/trace/record/recording.h"

#include <QDir>
#include <QTemporaryDir>

namespace warpbench::trace {
namespace {

/// As text, so past any byte-order mark.
QByteArray startOf(const QString& path)
{
    BulkVector<char> text;
    TextSource source(path, false, {});
    source.bytes().acceptCutOff();
    source.read(text, 1024);
    return QByteArrayView(text).toByteArray().trimmed();
}

/// What to say of a profiler's own format, which is known by its name.
std::optional<InputError> refusalOf(const QString& path)
{
    struct Format {
        QStringList suffixes;
        const char* name;
        const char* remedy;
    };
    static const QList<Format> formats{{{".nsys-rep", ".qdrep", ".qdstrm"},
                                        "Nsight Systems' own format, which only it can read",
                                        "Open the file that 'nsys export --type sqlite' makes of it."},
                                       {{".xplane.pb"},
                                        "XPlane, the format of the JAX and TensorFlow profilers",
                                        "Open the .trace.json.gz beside it. JAX writes one with "
                                        "jax.profiler.trace(folder, create_perfetto_trace=True)."},
                                       {{".pftrace", ".perfetto-trace", ".perfetto_trace"},
                                        "Perfetto's binary format",
                                        "Open the file that 'traceconv json FILE trace.json' makes of it."}};
    for (const Format& format : formats) {
        if (std::ranges::any_of(format.suffixes,
                                [&](const QString& suffix) { return path.endsWith(suffix); }))
            return InputError(QString("%1 is in %2.").arg(path, format.name), format.remedy);
    }
    return std::nullopt;
}

/// An event is held twice while the trace is put in order, and its lane's list grows by doubling.
std::uint64_t mostEvents()
{
    return std::min<std::uint64_t>(maxEvents, usableMemoryBytes() / (3 * sizeof(Event)));
}

/// SQLite reads only real files.
Import importSqlite(const QString& path, const JobContext& context)
{
    const ChangeWatch watch(path);
    ByteSource source(path, context.stop);
    source.setLimit(maxImportBytes);
    const QTemporaryDir scratch;
    QString plainPath = path;
    if (source.isPacked()) {
        OutputFile plain(plainPath = scratch.filePath("unpacked.sqlite"));
        std::vector<char> bytes(1 << 20);
        while (const std::size_t count = source.read(bytes)) {
            throwIfStopped(context.stop);
            plain.write({bytes.data(), count});
        }
        plain.commit();
    }
    if (Project::isAt(plainPath))
        throw InputError(QString("%1 is a Warpbench trace, which must be unpacked first.").arg(path));
    Trace trace = importNsightSqlite(plainPath, path, context, mostEvents());
    watch.requireUnchanged();
    return {std::move(trace),
            {QFileInfo(path).absoluteFilePath(), QFileInfo(plainPath).size(), {}},
            "Nsight Systems"};
}

} // namespace

Import importTrace(const QString& path, const JobContext& context)
{
    context.progress({"Read the trace", std::nullopt});
    if (context.keepBlock && path != "-") // The run keeps its whole path.
        requireUtf8Path(path);
    if (!RawFile::allIn(path).isEmpty()) {
        Trace trace = readRecording(path, context);
        trace.isCutOff = !trace.isComplete;
        return {std::move(trace), {QFileInfo(path).absoluteFilePath(), 0, {}}, "An unfinished recording"};
    }
    const bool isPipe = !inspectInput(path);
    if (const std::optional<InputError> refusal = refusalOf(path))
        throw InputError(*refusal);
    return !isPipe && startOf(path).startsWith(Database::signature)
               ? importSqlite(path, context)
               : importChromeJson(path, context, mostEvents());
}

QStringList traceFilesAt(const QString& path)
{
    if (!QFileInfo(path).isDir() || !RawFile::allIn(path).isEmpty())
        return {path};
    QStringList files = QDir(path).entryList({"*.json", "*.json.gz", "*.sqlite", "*.sqlite.gz"}, QDir::Files);
    // Shorter first, so that rank 2 comes before rank 10.
    std::ranges::stable_sort(files, {}, &QString::size);
    for (QString& file : files)
        file = QDir(path).filePath(file);
    return files.isEmpty() ? QStringList{path} : files;
}

bool isImportable(const QString& path)
{
    if (refusalOf(path) || !RawFile::allIn(path).isEmpty())
        return true;
    try {
        const QString first = traceFilesAt(path).front();
        const QByteArray start = QFileInfo(first).isFile() ? startOf(first) : QByteArray();
        return start.startsWith('{') || start.startsWith('[') ||
               (start.startsWith(Database::signature) && !Project::isAt(first));
    } catch (const Error&) {
        return false;
    }
}

void EventLimit::require(std::uint64_t count, double share) const
{
    if (count > most / 8 && static_cast<double>(count) > static_cast<double>(most) * share)
        throw InputError(QString("%1 is too large: the limit is %2 events.").arg(fileName, formatCount(most)),
                         "Record a shorter part of the program.");
}

} // namespace warpbench::trace
