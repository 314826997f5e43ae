#pragma once

#include "core/device/reading.h"
#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::health {

/// Temperature, power and clocks since the first reading.
QList<Chart> sensorCharts(const QList<device::Reading>& readings);

/// Without the last reading as a caption, which says nothing about a test that is over.
QList<Chart> finishedSensorCharts(const QList<device::Reading>& readings);

Description describe(const Run& run);

Digest digest(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

} // namespace warpbench::health
