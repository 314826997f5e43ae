#pragma once

#include <QString>

#include <cstdint>
#include <optional>

namespace warpbench {

/// What a container or a scheduler allows this process: the lowest limits of its control group and of those
/// above it, in versions 1 and 2.
struct CgroupLimits {
    std::optional<std::uint64_t> memoryBytes;
    std::optional<double> cores; ///< A quota of time, so not always a whole number.

    /// `root` is put before every path, so that a folder can stand for a machine.
    static CgroupLimits read(const QString& root = {});
};

} // namespace warpbench
