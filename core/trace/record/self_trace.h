#pragma once

#include "core/job/job.h"
#include "core/trace/record/recording.h"

#include <QLibrary>

namespace warpbench::trace {

/// Traces this very process, with its phases as ranges. It must be made before the driver starts, and only
/// once.
class SelfTrace {
public:
    explicit SelfTrace(const QString& outputPath);
    ~SelfTrace();
    Q_DISABLE_COPY_MOVE(SelfTrace)

    /// Ends the recording, and makes a run of it.
    Run finish(const QString& subject, const JobContext& context);

private:
    Recording m_recording;
    QLibrary m_tracer;
};

} // namespace warpbench::trace
