#pragma once

// Names for CUPTI's numbers. They are PyTorch's, so that a trace reads the same wherever it came from.

#include <cstdint>
#include <string>

namespace warpbench::trace {

/// As in "Memcpy HtoD (Pageable -> Device)".
std::string copyName(std::uint64_t copyKind, std::uint64_t sourceKind, std::uint64_t targetKind);
std::string memsetName(std::uint64_t memoryKind);

enum class Direction : std::uint8_t { ToGpu, FromGpu, Other };

Direction directionOf(std::string_view copyName);

inline bool isPageable(std::string_view copyName)
{
    return copyName.find("Pageable") != std::string_view::npos;
}

} // namespace warpbench::trace
