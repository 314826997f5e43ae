#pragma once

#include <cstdint>

namespace warpbench::kernel {

/// What the numbers of a buffer are. resources/kernels/prelude.cuh gives these codes.
enum class ElementType : std::uint8_t {
    Opaque, ///< A struct, or void. It counts as bytes.
    Bool,
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float16,
    BFloat16,
    Float32,
    Float64,
};

} // namespace warpbench::kernel
