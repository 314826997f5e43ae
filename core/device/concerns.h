#pragma once

// What a GPU's own records say of its health.

#include "core/device/device.h"
#include "core/job/run.h"

namespace warpbench::device {

/// Why the card's memory is past repair. Empty if it is not.
QString wornMemoryOf(const Device& device);

/// What is wrong with its NVLinks, or has gone wrong since it was as `earlier`. Empty if nothing.
QString nvLinkTroubleOf(const Device& device, const Device& earlier);

/// Those two, and what else its owner should know, such as memory that waits to be mapped out.
QList<Notice> concernsAbout(const Device& device, const Device& earlier);

} // namespace warpbench::device
