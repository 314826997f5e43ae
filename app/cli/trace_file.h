#pragma once

#include "core/job/job.h"

namespace warpbench {
class BlockSpool;
}

namespace warpbench::cli {

/// Where a trace is saved: in a file of its own, in a project, or both. Its own file is a project with that
/// one run, unless it is named as an export is.
class TraceFile {
public:
    /// Either path may be empty. Throws now what saving would throw later, and will not replace other runs.
    TraceFile(QString path, QString projectPath);

    const QString& path() const { return m_path; }

    /// Runs a job that makes a trace, and saves its run.
    Run save(const Job& job, const Request& request, JobContext context) const;

    /// Writes only its own file, from a run that has been made. Returns its id there.
    qint64 copy(const Run& run, const BlockSpool& spool, const std::stop_token& stop) const;

private:
    QString m_path;
    QString m_projectPath;
};

} // namespace warpbench::cli
