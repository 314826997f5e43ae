#include "cuda/wine/call.h"

#include <unistd.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

namespace warpbench::wine {
namespace {

/// Those that name files are left as Linux has them.
bool isPassedOn(const std::string& name)
{
    return name.starts_with("CUDA_") && name.find("PATH") == std::string::npos && !name.ends_with("_FILE") &&
           !name.ends_with("_DIRECTORY") && !name.ends_with("_PIPE");
}

using Variables = std::map<std::string, std::string>;

Variables variablesIn(const std::vector<std::string>& pairs)
{
    Variables variables;
    for (const std::string& pair : pairs) {
        if (const std::string name = pair.substr(0, pair.find('=')); isPassedOn(name))
            variables[name] = pair.substr(pair.find('=') + 1);
    }
    return variables;
}

std::vector<std::string> linuxEnvironment()
{
    std::vector<std::string> pairs;
    for (char** pair = environ; *pair; ++pair)
        pairs.emplace_back(*pair);
    return pairs;
}

/// A program may change CUDA_VISIBLE_DEVICES and the like for itself, at any time before CUDA starts.
void passOnCudaVariables()
{
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const Variables onWindows = variablesIn(windowsEnvironment());
    const Variables onLinux = variablesIn(linuxEnvironment());
    static auto* const programs = new Variables(onLinux); // CUDA may set others for itself.
    for (const auto& [name, value] : std::exchange(*programs, onWindows)) {
        if (!onWindows.contains(name))
            unsetenv(name.c_str());
    }
    for (const auto& [name, value] : onWindows) {
        if (!onLinux.contains(name) || onLinux.at(name) != value)
            setenv(name.c_str(), value.c_str(), 1);
    }
}

void spell(std::span<const Argument> arguments, tracer::ArgumentText& text)
{
    for (const Argument& argument : arguments)
        argument.spell(text, argument);
}

} // namespace

void Call::refuse(std::string_view reason) const
{
    if (!m_function.wasRefused.exchange(true))
        sayOnce(std::string(m_function.name).append(" is not supported: ").append(reason) + '.');
}

void* Call::resolve() const
{
    if (m_function.wasRefused)
        return nullptr;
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
