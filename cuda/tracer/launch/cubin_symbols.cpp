#include "cuda/tracer/launch/cubin_symbols.h"

#include <algorithm>
#include <cstring>

namespace warpbench::tracer {
namespace {

/// 0 beyond the end.
template <typename T>
std::uint64_t numberAt(std::string_view bytes, std::uint64_t offset)
{
    T number = 0;
    if (offset <= bytes.size() && bytes.size() - offset >= sizeof number)
        std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

std::string_view part(std::string_view bytes, std::uint64_t offset, std::uint64_t size = UINT64_MAX)
{
    return bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size);
}

} // namespace

std::vector<Symbol> symbolsIn(std::string_view cubin)
{
    constexpr std::uint64_t sectionBytes = 64;
    constexpr std::uint64_t symbolBytes = 24;
    constexpr std::uint64_t symbolTable = 2;
    constexpr std::uint64_t object = 1;
    constexpr std::uint64_t cudaObject = 13; // NVIDIA's own type, in code that is yet to be linked.
    const std::string_view headers = part(cubin, numberAt<std::uint64_t>(cubin, 40));
    const auto header = [&](std::uint64_t index) {
        return part(headers, index * sectionBytes, sectionBytes);
    };
    const auto content = [&](std::string_view section) {
        return part(cubin, numberAt<std::uint64_t>(section, 24), numberAt<std::uint64_t>(section, 32));
    };
    std::vector<Symbol> symbols;
    for (std::uint64_t index = 0; cubin.starts_with("\177ELF\2") && !header(index).empty(); ++index) {
        if (numberAt<std::uint32_t>(header(index), 4) != symbolTable)
            continue;
        const std::string_view names = content(header(numberAt<std::uint32_t>(header(index), 40)));
        for (std::string_view rest = content(header(index)); rest.size() >= symbolBytes;
             rest.remove_prefix(symbolBytes)) {
            const std::string_view name = part(names, numberAt<std::uint32_t>(rest, 0));
            const std::uint64_t type = numberAt<std::uint8_t>(rest, 4) & 15;
            symbols.push_back({name.substr(0, name.find('\0')), type == object || type == cudaObject});
        }
        break;
    }
    return symbols;
}

} // namespace warpbench::tracer
