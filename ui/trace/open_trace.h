#pragma once

#include "core/trace/analysis/summary.h"
#include "core/trace/structure/structure.h"

#include <memory>

namespace warpbench::ui {

/// A trace with what its views need again and again. It is made in the background, and never changes.
struct OpenTrace {
    explicit OpenTrace(trace::Trace loaded) : trace(std::move(loaded)), memory(trace.memory), structure(trace)
    {
        for (const trace::Event& event : trace.events) {
            if (event.status == trace::Status::Failed)
                failures.push_back(trace.indexOf(event));
        }
    }
    ~OpenTrace() = default;
    Q_DISABLE_COPY_MOVE(OpenTrace)

    trace::Span whole() const { return {0, trace.durationNs}; }

    trace::Trace trace;
    trace::MemoryUse memory;
    trace::Structure structure;
    std::vector<trace::EventIndex> failures; ///< Row after row.
};

using SharedTrace = std::shared_ptr<const OpenTrace>;

} // namespace warpbench::ui
