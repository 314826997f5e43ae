#include "core/base/bulk_vector.h"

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

} // namespace

void* allocateBulk(std::size_t sizeBytes)
{
    void* memory = ::operator new(sizeBytes, alignmentFor(sizeBytes));
#ifdef __linux__
    if (sizeBytes >= hugePageBytes)
        madvise(memory, sizeBytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void freeBulk(void* memory, std::size_t sizeBytes) noexcept
{
    ::operator delete(memory, alignmentFor(sizeBytes));
}

} // namespace warpbench
