#pragma once

#include "core/bench/results.h"
#include "core/bench/settings.h"
#include "core/job/job.h"

namespace warpbench::bench {

/// What to measure on one GPU. A child process does it, and publishes the GPU's properties under "gpu" and
/// then each Outcome under "outcome". It ends early once the driver refuses further work.
struct Suite {
    struct Task {
        QString benchmark;
        std::optional<int> peer = std::nullopt; ///< For "peer", the only other GPU.

        static void fields(auto& self, auto&& field)
        {
            field("benchmark", self.benchmark);
            field("peer", self.peer);
        }
    };

    QList<Task> tasks;
    bool isBrief = false; ///< Links are measured only with the largest copies, and pinned memory.

    static Suite of(const QStringList& benchmarks, bool isBrief = false);

    static void fields(auto& self, auto&& field)
    {
        field("tasks", self.tasks);
        field("brief", self.isBrief);
    }
};

struct SuiteResults {
    Results results;
    bool hasHung = false; ///< So the last outcome has failed, and the tasks after it were left.
};

/// What else a job measures, which decides what is worth a warning on the way.
struct Company {
    bool hasSiblings = false; ///< Then the card is not called slow, since only their figures will tell.
    QList<Outcome> earlier;   ///< Of the same GPU. What they have said of it is not said again.
};

/// After a fault it goes on in a fresh child. Throws if the GPU cannot be opened at all. After each benchmark
/// it publishes its name under "benchmark" and a few words under "gist".
SuiteResults runSuite(Settings settings, Suite suite, const JobContext& context, Company company = {});

/// The job on one GPU, or on the CPU.
Run runOnOneDevice(const Settings& settings, const JobContext& context);

} // namespace warpbench::bench
