#pragma once

#include "core/kernel/experiment/arrays.h"
#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"
#include "cuda/kernel/buffer_kernels.h"

namespace warpbench::gpu {

/// How far results may be from the expected ones.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
};

struct Difference {
    uint64_t wrongCount = 0;
    uint64_t firstWrong = 0;
    double largestError = 0;
    bool expectsValues = false; ///< And not only zeros and what is no number.
};

struct Finding : Difference {
    QString text; ///< Empty if all is within the tolerance.
};

/// What all the memory of an experiment shares.
struct Workshop {
    Gpu& gpu;
    QHash<QString, QString> arrayPaths; ///< By the name that load() has.
    std::stop_token stop;
    std::function<void()> beat; ///< Shows that the job has not hung. It throws once that is cancelled.
    Module kernels{"buffer_kernels"};
    DeviceBuffer<Tally> tallies{gpu, 2};
    DeviceBuffer<unsigned long long> octaves{gpu, CountOctavesArguments::octaveCount};

    Difference compare(const Elements& actual, const void* expected, Tolerance tolerance) const;

    /// The median, to within an octave, of the magnitudes or of the distances from `other`. Zeros are left
    /// out, and so are values far above all others, such as an attention mask's.
    double typicalMagnitude(const Elements& elements, const void* other = nullptr) const;

    /// Allows that share of each expected element, or of their typical magnitude if that is larger.
    Difference compareByShare(const Elements& actual, const void* expected, double share) const;
};

kernel::NpyArray download(const Elements& elements);

} // namespace warpbench::gpu
