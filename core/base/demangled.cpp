// SPDX-License-Identifier: MIT
#include "core/base/demangled.h"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

#include <memory>

namespace warpbench {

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

} // namespace warpbench
