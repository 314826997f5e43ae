#include "core/trace/cupti_names.h"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

#include <array>
#include <memory>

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

std::string demangled(const std::string& name)
{
#if __has_include(<cxxabi.h>)
    // Otherwise a kernel called "f" would come out as "float".
    const std::unique_ptr<char, void (*)(void*)> text(
        name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr,
        std::free);
    return text ? text.get() : name;
#else
    return name; // MSVC has no reader for the names that kernels have.
#endif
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
