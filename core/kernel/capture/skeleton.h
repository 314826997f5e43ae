#pragma once

#include "core/kernel/capture/capture.h"

#include <stop_token>

namespace warpbench::kernel {

/// The source of an empty kernel with the captured one's parameters, and the lines that run it on the capture
/// at `path`.
QString skeletonOf(const Capture& capture, const QString& path);

/// The captured kernel's. Throws if nvdisasm is not installed.
Listing sassOf(const Capture& capture, const std::stop_token& stop);

} // namespace warpbench::kernel
