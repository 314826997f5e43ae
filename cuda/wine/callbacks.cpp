#include "cuda/wine/callbacks.h"

#include "cuda/wine/wine_api.h"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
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

/// A hash table by the program's function. It has no lock, because ExitProcess may end a thread anywhere, and
/// a DLL may still call CUDA after that. Its pages take memory only once they are used.
constexpr std::size_t slotCount = 1 << 16;
std::array<std::atomic<void*>, slotCount> owners;

std::span<Trampoline> trampolines()
{
    static void* const memory = mmap(nullptr, slotCount * sizeof(Trampoline),
                                     PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? std::span<Trampoline>()
                                : std::span(static_cast<Trampoline*>(memory), slotCount);
}

} // namespace

void* callbackForLinux(void* windowsFunction)
{
    if (!windowsFunction)
        return nullptr;
    prepareForCallbacks();
    for (std::size_t step = 0; step < trampolines().size(); ++step) {
        const std::size_t slot = (reinterpret_cast<Word>(windowsFunction) / 16 + step) % slotCount;
        if (void* owner = nullptr;
            !owners[slot].compare_exchange_strong(owner, windowsFunction) && owner != windowsFunction)
            continue;
        // Threads that get here together write the same bytes.
        const Trampoline code{.windowsFunction = windowsFunction};
        if (std::memcmp(&trampolines()[slot], &code, sizeof(code)) != 0)
            trampolines()[slot] = code;
        return &trampolines()[slot];
    }
    return nullptr;
}

void* callbackForWindows(void* linuxFunction)
{
    const std::size_t slot =
        (reinterpret_cast<Word>(linuxFunction) - reinterpret_cast<Word>(trampolines().data())) /
        sizeof(Trampoline);
    return slot < trampolines().size() ? owners[slot].load() : linuxFunction;
}

} // namespace warpbench::wine
