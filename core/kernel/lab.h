#pragma once

#include "core/device/device.h"
#include "core/job/run.h"
#include "core/kernel/capture/capture.h"
#include "core/kernel/counters/counters.h"
#include "core/kernel/source/build.h"
#include "core/kernel/tuning/tuning.h"

namespace warpbench::kernel {

/// One build of a kernel, launched, checked and timed.
struct Measurement {
    QString kernel;         ///< Its symbol. Empty if nothing was launched.
    QString launch;         ///< Such as "4,096 blocks of 256 threads".
    QString failure;        ///< Why it did not run to its end.
    QString checkedAgainst; ///< Empty if nothing was checked.
    QString unchecked;      ///< Why some of a capture's outputs, or all, could not be checked.
    QString wrongness;
    std::optional<double> largestError;
    QStringList remarks;
    QList<double> coldMs;
    QList<double> hotMs;
    std::optional<double> bytes;
    std::optional<double> operations;
    QString operationsPeak; ///< The device's property that bounds them.
    double blocks = 0;
    Counters counters;

    bool isRight() const { return failure.isEmpty() && wrongness.isEmpty(); }
    bool isChecked() const { return !checkedAgainst.isEmpty() && unchecked.isEmpty(); }
    std::optional<double> timeMs() const;

    static void fields(auto& self, auto&& field)
    {
        field("kernel", self.kernel);
        field("launch", self.launch);
        field("failure", ifAny(self.failure));
        field("checked_against", self.checkedAgainst);
        field("unchecked", ifAny(self.unchecked));
        field("wrong", ifAny(self.wrongness));
        field("largest_error", self.largestError);
        field("remarks", self.remarks);
        field("cold_ms", self.coldMs);
        field("hot_ms", self.hotMs);
        field("bytes", self.bytes);
        field("operations", self.operations);
        field("operations_peak", self.operationsPeak);
        field("blocks", self.blocks);
        field("counters", self.counters);
    }
};

/// The bulk of a run of the lab. What its action does not make is empty.
struct Lab {
    device::Device device;
    Build build;
    Build debugBuild;
    Measurement release;
    Measurement debug;
    QString printed;   ///< By the kernel, in its first launch.
    QString sanitizer; ///< The report of compute-sanitizer.
    Tuning tuning;
    Origin origin;
    Measurement original; ///< Of the captured kernel, if the user's has taken its place.

    static Lab of(const Run& run) { return decode<Lab>(run.bulk); }

    /// Whether the captured kernel ran alone, as the release.
    bool isReplay() const { return origin.isGiven() && build.compiler.isEmpty(); }

    /// Those of the release.
    Resources resources() const { return isReplay() ? origin.resources : build.resourcesOf(release.kernel); }

    bool hasSanitizerErrors() const
    {
        return sanitizer.trimmed().contains('\n') && !sanitizer.contains("ERROR SUMMARY: 0 errors");
    }

    /// The result of its run.
    QJsonObject summary() const;

    static void fields(auto& self, auto&& field)
    {
        field("gpu", self.device.properties);
        field("build", self.build);
        field("debug_build", self.debugBuild);
        field("release", self.release);
        field("debug", self.debug);
        field("printed", self.printed);
        field("sanitizer", self.sanitizer);
        field("tuning", self.tuning);
        field("origin", self.origin);
        field("original", self.original);
    }
};

} // namespace warpbench::kernel
