#pragma once

#include <cupti.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace warpbench::tracer {

/// What any of the driver's functions that launch a kernel is given.
struct LaunchCall {
    using Sides = std::array<unsigned, 3>;

    /// Nothing for any other function.
    static std::optional<LaunchCall> of(CUpti_CallbackId id, const void* parameters);

    /// The bytes of each. `loaded` is the function, as against a handle that stands for it in any context.
    std::vector<std::string> arguments(CUfunction loaded) const;

    CUfunction function = nullptr;
    Sides grid{};
    Sides block{};
    unsigned sharedBytes = 0;
    CUstream stream = nullptr;
    void** pointers = nullptr; ///< To each argument.
    void** extra = nullptr;    ///< Or else this leads to a buffer with all of them.
    Sides cluster{};           ///< Zeros for none.
    bool isCooperative = false;
};

} // namespace warpbench::tracer
