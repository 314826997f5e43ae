#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace warpbench::tracer {

struct Symbol {
    std::string_view name;
    bool isVariable = false;
};

/// In the order of its table. There are none if it is no 64-bit ELF file.
std::vector<Symbol> symbolsIn(std::string_view cubin);

} // namespace warpbench::tracer
