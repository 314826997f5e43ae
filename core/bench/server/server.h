#pragma once

// What the tests of several GPUs of one machine found. Acceptance judges it.

#include "core/bench/results.h"
#include "core/job/run.h"

namespace warpbench::bench {

struct TestedGpu {
    device::Device device;
    device::Device after;    ///< When all was over. Without properties if it was not to be had.
    QList<Outcome> outcomes; ///< Among them one for each pair with a later GPU.
    QString failure;         ///< Outside any benchmark.
    QString obstacle;
    QStringList warnings;
    QString weakness = {}; ///< More than a warning, and less than a failure.
    bool hasHung = false;

    /// Whether further tests can tell anything.
    bool isTestable() const { return failure.isEmpty() && obstacle.isEmpty() && !hasHung; }

    static void fields(auto& self, auto&& field)
    {
        field("gpu", self.device.properties);
        field("after", self.after.properties);
        field("benchmarks", self.outcomes);
        field("failure", ifAny(self.failure));
        field("did_not_run", ifAny(self.obstacle));
        field("warnings", self.warnings);
        field("weakness", ifAny(self.weakness));
        field("hung", ifAny(self.hasHung));
    }
};

struct Server {
    static constexpr const char* bulkKey = "server";

    QList<TestedGpu> gpus;
    QStringList unresponsive; ///< A sentence on each GPU that CUDA could not even list.
    double stressSeconds = 0; ///< 0 if there was no stress.

    static bool isIn(const Run& run) { return run.bulk.contains(bulkKey); }

    /// Throws if it is damaged.
    static Server of(const Run& run);

    /// Sets the run's name, environment, result and bulk. `title` is such as "Benchmarks".
    void putIn(Run& run, const QString& title) const;

    /// All texts of errors, for the doctor.
    QString errors() const;

    static void fields(auto& self, auto&& field)
    {
        field("gpus", self.gpus);
        field("unresponsive", self.unresponsive);
        field("stress_seconds", self.stressSeconds);
    }
};

} // namespace warpbench::bench
