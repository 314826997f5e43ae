#include "cuda/wine/call.h"

#include <cstdlib>

namespace warpbench::wine {
namespace {

/// A program may set CUDA_VISIBLE_DEVICES and the like for itself, at any time before CUDA starts. Those that
/// name files are left as Linux has them.
void passOnCudaVariables()
{
    for (const auto& [name, value] : windowsVariables()) {
        const bool namesFile = name.find("PATH") != std::string::npos || name.ends_with("_FILE") ||
                               name.ends_with("_DIRECTORY") || name.ends_with("_PIPE");
        const char* before = std::getenv(name.c_str());
        if (name.starts_with("CUDA_") && !namesFile && (!before || before != value))
            setenv(name.c_str(), value.c_str(), 1);
    }
}

void spell(std::span<const Argument> arguments, tracer::ArgumentText& text)
{
    for (const Argument& argument : arguments)
        argument.spell(text, argument);
}

} // namespace

void Call::refuse(const std::string& reason) const
{
    sayOnce(std::string(m_function.name) + " is not supported: " + reason + '.');
}

void* Call::resolve() const
{
    passOnCudaVariables();
    void* address = linuxFunction(m_function.name);
    if (!address)
        refuse(std::string("this machine's ") + library.linuxName + " lacks it, and a newer one may have it");
    m_function.linuxAddress.store(address, std::memory_order_release);
    return address;
}

void Call::recordStart() const
{
    if (m_function.traceId == 0)
        m_function.traceId = recorder->define(m_function.name, library.isDrivers);
    tracer::ArgumentText text(false);
    spell(m_arguments, text);
    recorder->enter(m_function.traceId, text.text());
}

void Call::recordEnd(std::uint32_t status, std::span<const Argument> returned) const
{
    const std::uint64_t timeNs = recorder->nowNs();
    tracer::ArgumentText text(true);
    if (status == 0) {
        spell(m_arguments, text);
        spell(returned, text);
    }
    recorder->leave(timeNs, status, text.hasOutputs() || !returned.empty() ? text.text() : "");
}

} // namespace warpbench::wine
