#include "core/base/bulk_vector.h"

#include "core/base/system.h"

#include <array>
#include <atomic>
#include <bit>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace warpbench {
namespace {

constexpr std::size_t hugePageBytes = std::size_t{2} << 20;

std::align_val_t alignmentFor(std::size_t sizeBytes)
{
    return std::align_val_t{sizeBytes >= hugePageBytes ? hugePageBytes : alignof(std::max_align_t)};
}

/// Windows' heap hands a large block back to the system at once, and the next one takes all its page faults
/// again. So, as glibc does, one of each size up to 32 MiB is kept. Null for a size that is not.
std::atomic<void*>* spareFor(std::size_t sizeBytes)
{
    static std::array<std::atomic<void*>, 26> spares;
    const bool isKept = isWindows && sizeBytes > (256 << 10) && sizeBytes <= (32 << 20);
    return isKept ? &spares.at(static_cast<std::size_t>(std::bit_width(sizeBytes - 1))) : nullptr;
}

std::size_t blockBytes(std::size_t sizeBytes)
{
    return spareFor(sizeBytes) ? std::bit_ceil(sizeBytes) : sizeBytes;
}

} // namespace

void* allocateBulk(std::size_t sizeBytes)
{
    sizeBytes = blockBytes(sizeBytes);
    std::atomic<void*>* spare = spareFor(sizeBytes);
    if (void* kept = spare ? spare->exchange(nullptr) : nullptr)
        return kept;
    void* memory = ::operator new(sizeBytes, alignmentFor(sizeBytes));
#ifdef __linux__
    if (sizeBytes >= hugePageBytes)
        madvise(memory, sizeBytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void freeBulk(void* memory, std::size_t sizeBytes) noexcept
{
    std::atomic<void*>* spare = spareFor(sizeBytes);
    ::operator delete(spare ? spare->exchange(memory) : memory, alignmentFor(blockBytes(sizeBytes)));
}

} // namespace warpbench
