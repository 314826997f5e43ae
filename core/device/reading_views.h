#pragma once

// Readings in words and charts. Each function takes those of one GPU, oldest first.

#include "core/device/reading.h"
#include "core/report/description.h"

namespace warpbench::device {

enum class Gauge : std::uint8_t { Utilisation, Memory, Clocks, Power, Temperature, Pcie };

inline constexpr std::array allGauges{Gauge::Utilisation, Gauge::Memory,      Gauge::Clocks,
                                      Gauge::Power,       Gauge::Temperature, Gauge::Pcie};

/// The horizontal axis counts seconds from `origin`. The caption gives the last reading.
Chart gaugeChart(Gauge gauge, const QList<Reading>& readings, const QDateTime& origin);

/// The same for the readings of several GPUs, with the highest and the lowest of them.
Chart gaugeRangeChart(Gauge gauge, const QList<Reading>& readings, const QDateTime& origin);

/// The last reading of a gauge, such as "117 W of 700 W".
Fact gaugeFact(Gauge gauge, const Reading& reading);

/// What has no gauge: throttling, the link, ECC errors and the fan.
QList<Fact> stateFacts(const Reading& reading);

Table processTable(const Reading& reading);

} // namespace warpbench::device
