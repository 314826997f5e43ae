#pragma once

#include "core/job/job.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

constexpr qint64 maxImportBytes = qint64{64} << 30;

struct Import {
    Trace trace;
    InputFile input;
    QString source; ///< What made the file, in words.
};

/// Reads Chrome JSON or a database of Nsight Systems or nvprof, plain or gzip, or the folder of an unfinished
/// recording. The content decides which.
Import importTrace(const QString& path, const JobContext& context);

/// The traces in a folder, in order of their names. Any other path stands for itself.
QStringList traceFilesAt(const QString& path);
QStringList traceFilesIn(const QStringList& paths);

/// One trace from files and folders, which are the ranks of one job if there are several.
struct JobImport {
    Trace trace;
    QList<InputFile> inputs;
    QString source;
};

JobImport importJob(const QStringList& paths, const JobContext& context);

/// Whether it looks like one of those, and not like a project or a sequence. It reads only the start.
bool isImportable(const QString& path);

// The two formats. `name` is the file as messages call it.
Import importChromeJson(const QString& path, const JobContext& context, std::uint64_t mostEvents = maxEvents);
Import importProfileDatabase(const QString& path, const QString& name, const JobContext& context,
                             std::uint64_t mostEvents = maxEvents);

/// Refuses a file with more events than a trace keeps, before they have filled the memory.
struct EventLimit {
    QString fileName;
    std::uint64_t most = maxEvents;

    /// `share` is how much of the file those events took up. Once they are an eighth of the limit, the rest
    /// is taken to be as dense.
    void require(std::uint64_t count, double share = 1) const;
};

} // namespace warpbench::trace
