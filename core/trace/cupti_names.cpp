#include "core/trace/cupti_names.h"

#include <array>

namespace warpbench::trace {
namespace {

/// The first name stands for any unknown number too.
template <std::size_t Count>
const char* nameIn(const std::array<const char*, Count>& names, std::uint64_t number)
{
    return names[number < Count ? number : 0];
}

std::string memoryName(std::uint64_t kind)
{
    return nameIn(std::array{"Unknown", "Pageable", "Pinned", "Device", "Array", "Managed", "Device Static",
                             "Managed Static"},
                  kind);
}

} // namespace

std::string copyName(std::uint64_t copyKind, std::uint64_t sourceKind, std::uint64_t targetKind)
{
    // The last three are Nsight Systems' own, for pages of managed memory.
    constexpr std::array kinds{"Unknown", "HtoD",         "DtoH",         "HtoA",        "AtoH",
                               "AtoA",    "AtoD",         "DtoA",         "DtoD",        "HtoH",
                               "PtoP",    "HtoD Unified", "DtoH Unified", "DtoD Unified"};
    return std::string("Memcpy ") + nameIn(kinds, copyKind) + " (" + memoryName(sourceKind) + " -> " +
           memoryName(targetKind) + ')';
}

std::string memsetName(std::uint64_t memoryKind)
{
    return "Memset (" + memoryName(memoryKind) + ')';
}

Direction directionOf(std::string_view copyName)
{
    const std::size_t to = copyName.find("to");
    if (to == 0 || to == std::string_view::npos)
        return Direction::Other;
    const bool isFromHost = copyName[to - 1] == 'H';
    if (isFromHost == copyName.substr(to).starts_with("toH"))
        return Direction::Other;
    return isFromHost ? Direction::ToGpu : Direction::FromGpu;
}

} // namespace warpbench::trace
