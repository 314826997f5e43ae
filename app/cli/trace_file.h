#pragma once

#include "core/job/job.h"
#include "core/output/destination.h"

namespace warpbench {
class BlockSpool;
}

namespace warpbench::cli {

/// Where a trace is saved: in a file of its own, in a project, or both. Its own file is a project with that
/// one run, unless it is named as an export is.
class TraceFile {
public:
    enum class Name : std::uint8_t {
        Given,
        Default, ///< It takes the next free one.
    };

    /// Either path may be empty. Throws now what saving would throw later.
    TraceFile(Destination destination, QString projectPath, Name name = Name::Given);

    /// A default one is settled only once the trace is saved.
    const QString& path() const { return m_destination.path; }

    /// Runs a job that makes a trace, and saves its run.
    Run save(const Job& job, const Request& request, JobContext context);

    /// Writes only its own file, from a run that has been made. Returns its id there.
    qint64 copy(const Run& run, const BlockSpool& spool, const std::stop_token& stop);

private:
    Destination m_destination;
    QString m_projectPath;
    QString m_defaultPath;
};

} // namespace warpbench::cli
