#pragma once

#include "core/device/device.h"

namespace warpbench::device {

/// What NVIDIA's documents say of one model, from resources/gpu_models.tsv.
struct Model {
    /// Multiply-adds that one multiprocessor finishes in a clock. 0 where it has no such unit, and absent
    /// where the rate is not published.
    using Rate = std::optional<double>;

    Rate fp64;
    Rate tensorFp16;
    Rate tensorTf32;
    Rate tensorFp8;
    Rate tensorInt8;
    int wiredNvLinks = 0; ///< 0 if that depends on the machine.
    QString source;

    /// By its exact name and its compute capability. A MIG instance is of its card's model.
    static std::optional<Model> of(const Device& device);
};

} // namespace warpbench::device
