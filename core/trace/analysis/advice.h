#pragma once

#include "core/trace/trace.h"

namespace warpbench::trace {

class Structure;
struct Breakdown;

struct Advice {
    QString id; ///< Of the rule.
    QString title;
    QString evidence;
    QString remedy;
    double stakeNs =
        0;        ///< The most that following it could save. Two pieces of advice may claim the same time.
    Span example; ///< Where it can be seen.
    bool isOfSteps = false;                 ///< Its stake is the sum over the regular steps.
    std::optional<int> rank = std::nullopt; ///< Of the example, in a trace of several.

    static void fields(auto& self, auto&& field)
    {
        field("id", self.id);
        field("title", self.title);
        field("evidence", self.evidence);
        field("remedy", self.remedy);
        field("stake_ns", self.stakeNs);
        field("of_steps", ifAny(self.isOfSteps));
        field("begin_ns", self.example.beginNs);
        field("end_ns", self.example.endNs);
        field("rank", ifAny(self.rank));
    }
};

/// The most time at stake first. What could save under 2% of the GPU's working period is left out.
QList<Advice> adviceFor(const Trace& trace, Span span = allTime);

/// For a whole trace. Where it has steps, their parts say why the GPU waits.
QList<Advice> adviceFor(const Structure& structure, const Breakdown& breakdown);

/// What fills most of its example: GPU work or, failing that, what the host is in.
std::optional<EventIndex> subjectOf(const Advice& advice, const Structure& structure);

} // namespace warpbench::trace
