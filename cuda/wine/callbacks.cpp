#include "cuda/wine/callbacks.h"

#include "cuda/wine/callback_threads.h"
#include "cuda/wine/wine_api.h"

#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>

namespace warpbench::wine {
namespace {

using Word = std::uintptr_t;
using WindowsFunction = Word(WARPBENCH_WINDOWS_CALL*)(Word, Word, Word, Word);

/// Registers that a callback does not use carry rubbish, which does no harm.
Word callWindows(Word first, Word second, Word third, Word fourth, WindowsFunction function)
{
    Word result = 0;
    runOnWineThread([&] { result = function(first, second, third, fourth); });
    return result;
}

/// Machine code that adds the program's function as a fifth argument. It is per function, not per call, so
/// the program's own data passes untouched, and nothing has to be freed once a graph has run for the last
/// time.
struct [[gnu::packed]] Trampoline {
    std::array<std::uint8_t, 2> moveToR8{0x49, 0xb8};
    void* windowsFunction = nullptr;
    std::array<std::uint8_t, 2> moveToRax{0x48, 0xb8};
    decltype(&callWindows) next = callWindows;
    std::array<std::uint8_t, 2> jumpToRax{0xff, 0xe0};
};

class Trampolines {
public:
    /// Null if there is no memory for it, which CUDA then refuses.
    void* forLinux(void* windowsFunction)
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto known = m_forLinux.find(windowsFunction); known != m_forLinux.end())
            return known->second;
        if (m_unused.empty() && !addPage())
            return nullptr;
        void* trampoline = new (m_unused.data()) Trampoline{.windowsFunction = windowsFunction};
        m_unused = m_unused.subspan(1);
        m_forWindows[trampoline] = windowsFunction;
        return m_forLinux[windowsFunction] = trampoline;
    }

    void* forWindows(void* linuxFunction)
    {
        const std::scoped_lock lock(m_mutex);
        const auto known = m_forWindows.find(linuxFunction);
        return known == m_forWindows.end() ? linuxFunction : known->second;
    }

private:
    bool addPage()
    {
        constexpr std::size_t pageBytes = 4096;
        void* page =
            mmap(nullptr, pageBytes, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (page != MAP_FAILED)
            m_unused = {static_cast<Trampoline*>(page), pageBytes / sizeof(Trampoline)};
        return page != MAP_FAILED;
    }

    std::mutex m_mutex;
    std::map<void*, void*> m_forLinux;
    std::map<void*, void*> m_forWindows;
    std::span<Trampoline> m_unused;
};

Trampolines& trampolines()
{
    static auto* const all = new Trampolines; // Programs call CUDA from their destructors.
    return *all;
}

} // namespace

void* callbackForLinux(void* windowsFunction)
{
    if (!windowsFunction)
        return nullptr;
    prepareForCallbacks();
    return trampolines().forLinux(windowsFunction);
}

void* callbackForWindows(void* linuxFunction)
{
    return trampolines().forWindows(linuxFunction);
}

} // namespace warpbench::wine
