#pragma once

#include "core/device/device.h"
#include "core/report/digest.h"

namespace warpbench::device {

/// The machine of a run on one GPU, with those of the card's settings that can change a result.
QList<Trait> machineTraits(const Run& run, const Device& device);

} // namespace warpbench::device
