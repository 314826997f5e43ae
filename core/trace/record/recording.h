#pragma once

#include "core/job/job.h"
#include "core/trace/settings.h"
#include "core/trace/trace.h"

#include <QMap>
#include <QTemporaryDir>

namespace warpbench::trace {

/// The folder that traced processes write to, and the environment that makes them do so.
class Recording {
public:
    /// The folder is made beside `outputPath`, where it can be found if the recorder itself is killed.
    /// With an empty path it is a temporary one.
    explicit Recording(const QString& outputPath);

    QString folder() const { return m_folder.path(); }

    /// Leaves the folder behind.
    void keep() { m_folder.setAutoRemove(false); }

    /// The NAME=VALUE that only the traced processes have in their environment.
    QString mark() const;

    /// Throws if it is missing.
    static QString tracerPath();

    /// Gives the lowest compute capability of the machine's GPUs, which decides on the CUPTI. Only a program
    /// that may load the driver can tell, and its main() sets this.
    static inline std::optional<int> (*oldestCapability)() = [] { return std::optional<int>(); };

    /// For a program that starts now.
    QMap<QString, QString> variables(const Settings& settings) const;

    /// A folder for PYTHONPATH, from which Python loads what switches PyTorch's operators on.
    QString addOperatorHook() const;

    /// The `calls`, `kernels`, `copies` and `dropped` so far.
    QJsonObject counts() const;

private:
    QTemporaryDir m_folder;
};

/// Makes a trace of the files that the tracer left in a folder, and tells `context` what is missing and why.
Trace readRecording(const QString& folder, const JobContext& context);

/// Traces this very process, with its phases as ranges. It must be made before the driver starts, and only
/// once.
class SelfTrace {
public:
    explicit SelfTrace(const QString& outputPath);
    ~SelfTrace();
    Q_DISABLE_COPY_MOVE(SelfTrace)

    /// Makes phases ranges, if this process or its parent is traced so.
    static void markPhases();

    /// Ends the recording, and makes a run of it.
    Run finish(const QString& subject, const JobContext& context);

private:
    Recording m_recording;
};

} // namespace warpbench::trace
