#pragma once

#include "core/trace/analysis/summary.h"
#include "core/trace/structure/breakdown_parts.h"
#include "core/trace/structure/structure.h"

#include <future>
#include <memory>

namespace warpbench::ui {

/// A trace with what its views need again and again. It is made in the background, and never changes.
struct OpenTrace {
    explicit OpenTrace(trace::Trace loaded)
        : trace(std::move(loaded)),
          memory(trace.memory),
          isCollective(trace::collectiveActions(trace)),
          m_structure(std::async([this] { return trace::Structure(trace); }))
    {
        for (const trace::Event& event : trace.events) {
            if (event.status == trace::Status::Failed)
                failures.push_back(trace.indexOf(event));
        }
    }
    ~OpenTrace() = default;
    Q_DISABLE_COPY_MOVE(OpenTrace)

    trace::Span whole() const { return {0, trace.durationNs}; }

    /// It is worked out while the timeline is already on show.
    const trace::Structure& structure() const { return m_structure.get(); }

    trace::Trace trace;
    trace::MemoryUse memory;
    std::vector<bool> isCollective;          ///< By action.
    std::vector<trace::EventIndex> failures; ///< Row after row.

private:
    std::shared_future<trace::Structure> m_structure;
};

using SharedTrace = std::shared_ptr<const OpenTrace>;

} // namespace warpbench::ui
