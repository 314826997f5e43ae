#pragma once

#include "core/device/throttle.h"

#include <QDateTime>
#include <QJsonObject>

#include <array>
#include <optional>

namespace warpbench::device {

enum class Metric : std::uint8_t {
    Utilisation,
    MemoryActivity,
    MemoryUsed,
    MemoryTotal,
    Clock,
    MemoryClock,
    Power,
    PowerLimit,
    Temperature,
    MemoryTemperature,
    Fan,
    PcieReceived,
    PcieSent,
    PcieGeneration,
    PcieWidth,
    PcieReplays,
    EccCorrected,
    EccUncorrected,
    PerformanceState,
};

/// In the order of Metric.
inline constexpr std::array metricKeys{"utilisation_percent",
                                       "memory_activity_percent",
                                       "memory_used_bytes",
                                       "memory_total_bytes",
                                       "clock_mhz",
                                       "memory_clock_mhz",
                                       "power_watts",
                                       "power_limit_watts",
                                       "temperature_celsius",
                                       "memory_temperature_celsius",
                                       "fan_percent",
                                       "pcie_received_bytes_per_second",
                                       "pcie_sent_bytes_per_second",
                                       "pcie_generation",
                                       "pcie_width",
                                       "pcie_replays",
                                       "ecc_corrected",
                                       "ecc_uncorrected",
                                       "performance_state"};

struct Process {
    qint64 pid = 0;
    QString name; ///< Empty where the system hides it, as from inside a container.
    bool isCompute = false;
    std::optional<double> memoryBytes;
    bool draws = false; ///< It is not saved.

    QString label() const; ///< python (PID 4242)
};

/// What one GPU was doing at a moment. What it does not report is absent, never zero.
struct Reading {
    QDateTime time;
    int gpu = 0;
    std::array<std::optional<double>, metricKeys.size()> values;
    std::optional<Throttle> throttle;
    std::optional<QList<Process>> processes;

    std::optional<double>& operator[](Metric metric) { return values.at(static_cast<std::size_t>(metric)); }
    std::optional<double> operator[](Metric metric) const
    {
        return values.at(static_cast<std::size_t>(metric));
    }

    QJsonObject toJson() const;
    static Reading fromJson(const QJsonObject& json);

    static QString csvHeader();
    QString toCsv() const;
};

/// For storing: one array for each key.
QJsonObject toColumns(const QList<Reading>& readings);
QList<Reading> readingsFromColumns(const QJsonObject& columns);

std::optional<double> highestOf(Metric metric, const QList<Reading>& readings);

/// The lasting signs of poor cooling or power in one GPU's readings.
struct Distress {
    Throttle causes;
    qint64 readings = 0; ///< How many show any.

    static Distress in(const QList<Reading>& readings);
};

/// The processes that compute or draw heavily, other than `ownPid`, which must itself be using the GPU. On a
/// desktop, where most programs are listed as computing, only those that hold much memory count.
QStringList otherProcesses(const QList<Process>& processes, qint64 ownPid, bool isDesktop);

} // namespace warpbench::device
