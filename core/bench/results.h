#pragma once

#include "core/base/json_fields.h"
#include "core/base/statistics.h"
#include "core/device/links.h"
#include "core/device/throttle.h"

#include <QList>

namespace warpbench::bench {

/// All samples of one measurement, in its series' unit.
struct Point {
    double x = 0;
    QList<double> samples;
    QList<std::optional<double>> clocksMhz; ///< The multiprocessors' mean clock during each sample.
    device::Throttle throttle;              ///< Every reason seen.

    double median() const;
    double spread() const;
    std::optional<double> clockMhz() const; ///< The median.

    static void fields(auto& self, auto&& field)
    {
        field("x", self.x);
        field("samples", self.samples);
        field("clocks_mhz", self.clocksMhz);
        field("throttle", converted(
                              self.throttle, [](device::Throttle seen) { return encode(seen.keys()); },
                              [](const QJsonValue& keys) {
                                  return device::Throttle::fromKeys(decode<QStringList>(keys));
                              }));
    }

    QJsonObject toJson() const;
};

struct Series {
    QString name;
    std::optional<int> peer;    ///< The other GPU, in a series that there is one of for each.
    QList<Point> points;        ///< By rising x.
    device::PeerLink link = {}; ///< To that GPU.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("peer", ifAny(self.peer));
        field("link", ifAny(self.link));
        field("points", self.points);
    }
};

/// What came of one benchmark. One that failed has only the series that were checked before then.
struct Outcome {
    QString benchmark;
    QList<Series> series;
    std::optional<int> peer; ///< The other GPU, if it measured only the copies to one.
    QString error;           ///< A fault of the GPU.
    QString obstacle;        ///< Why it could not run, through no fault of the GPU.
    QString skipReason;
    QStringList notes;
    QStringList otherProcesses;
    std::optional<double> linkGeneration; ///< Read under load, since an idle link slows down.
    std::optional<double> linkWidth;
    double seconds = 0;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.benchmark);
        field("series", self.series);
        field("peer", ifAny(self.peer));
        field("error", ifAny(self.error));
        field("did_not_run", ifAny(self.obstacle));
        field("skipped", ifAny(self.skipReason));
        field("notes", self.notes);
        field("other_processes", self.otherProcesses);
        field("pcie_generation", ifAny(self.linkGeneration));
        field("pcie_width", ifAny(self.linkWidth));
        field("seconds", self.seconds);
    }
};

/// The bulk of a run of benchmarks.
struct Results {
    device::Device device; ///< Without properties if only the CPU ran.
    QList<Outcome> outcomes;

    /// Those of all benchmarks that failed or did not run.
    QString errors() const;

    /// The names of the benchmarks that have such a text.
    QStringList namesWith(QString Outcome::* trouble) const;

    static void fields(auto& self, auto&& field)
    {
        field("gpu", self.device.properties);
        field("benchmarks", self.outcomes);
    }

    QJsonObject toJson() const;

    /// Throws if it is damaged.
    static Results fromJson(const QJsonObject& json);
};

/// Throws if they are damaged.
void requireIntact(const QList<Outcome>& outcomes);

} // namespace warpbench::bench
