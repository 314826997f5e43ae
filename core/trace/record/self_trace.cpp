#include "core/trace/record/self_trace.h"

#include "core/base/error.h"
#include "core/base/traced_range.h"
#include "core/trace/record/raw_reader.h"
#include "core/trace/trace_job.h"

namespace warpbench::trace {

SelfTrace::SelfTrace(const QString& outputPath) : m_recording(outputPath), m_tracer(Recording::tracerPath())
{
    const QMap<QString, QString> variables = m_recording.variables(true);
    for (const auto& [name, value] : variables.asKeyValueRange())
        qputenv(qPrintable(name), QFile::encodeName(value));
    if (!m_tracer.load())
        throw Error(ErrorCode::Failed, m_tracer.errorString());
    TracedRange::setMarker(reinterpret_cast<TracedRange::Marker>(m_tracer.resolve("warpbenchMarkRange")));
}

SelfTrace::~SelfTrace()
{
    TracedRange::setMarker(nullptr);
}

Run SelfTrace::finish(const QString& subject, const JobContext& context)
{
    if (const QFunctionPointer flush = m_tracer.resolve("warpbenchFinishTrace"))
        flush();
    context.progress({"Read the trace", std::nullopt});
    Trace trace = readRecording(m_recording.folder(), context);
    trace.isComplete = false; // The process goes on, and may yet free its memory.
    return runOf(trace, subject, context);
}

} // namespace warpbench::trace
