#include "core/trace/exchange/import.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/output_file.h"
#include "core/base/process_limits.h"
#include "core/base/units.h"
#include "core/input/change_watch.h"
#include "core/input/text_source.h"
#include "core/project/project.h"
#include "core/trace/exchange/foreign_formats.h"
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
        throw InputError(QString("%1 is a Warpbench trace, which must be decompressed first.").arg(path));
    Import found = importProfileDatabase(plainPath, path, context, mostEvents());
    watch.requireUnchanged();
    found.input = {QFileInfo(path).absoluteFilePath(), QFileInfo(plainPath).size(), {}};
    return found;
}

Import importForeign(const QString& path, const InputError& refusal, const JobContext& context)
{
    const QTemporaryDir scratch;
    const QString exported = scratch.filePath("report.sqlite");
    if (!scratch.isValid() || !exportWithNsys(path, exported, context))
        throw InputError(refusal);
    Import found = importProfileDatabase(exported, path, context, mostEvents());
    found.input = {QFileInfo(path).absoluteFilePath(), QFileInfo(path).size(), {}};
    return found;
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
        return importForeign(path, *refusal, context);
    const QByteArray start = isPipe ? QByteArray() : startOf(path);
    if (start.startsWith("<?xml") && start.contains("<session"))
        throw InputError(QString("%1 is a session of NVIDIA's Visual Profiler.").arg(path),
                         "Open the file that 'nvprof --export-profile FILE PROGRAM' writes.");
    if (start.startsWith("version https://git-lfs"))
        throw InputError(QString("%1 is only Git's pointer to a large file.").arg(path),
                         "Fetch that with 'git lfs pull'.");
    return start.startsWith(Database::signature) ? importSqlite(path, context)
                                                 : importChromeJson(path, context, mostEvents());
}

QStringList traceFilesAt(const QString& path)
{
    if (!QFileInfo(path).isDir() || !RawFile::allIn(path).isEmpty())
        return {path};
    QStringList files = QDir(path).entryList(
        {"*.json", "*.json.gz", "*.sqlite", "*.sqlite.gz", "*.nvvp", "*.nvprof"}, QDir::Files);
    if (files.isEmpty())
        files = QDir(path).entryList({"*.nsys-rep"}, QDir::Files);
    // Shorter first, so that rank 2 comes before rank 10.
    std::ranges::stable_sort(files, {}, &QString::size);
    for (QString& file : files)
        file = QDir(path).filePath(file);
    return files.isEmpty() ? QStringList{path} : files;
}

QStringList traceFilesIn(const QStringList& paths)
{
    QStringList files;
    for (const QString& path : paths)
        files << traceFilesAt(path);
    return files;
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
