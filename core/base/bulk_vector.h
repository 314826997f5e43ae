#pragma once

#include "core/base/host_device.h"

#include <cstddef>
#include <utility>
#include <vector>

namespace warpbench {

void* allocateBulk(std::size_t sizeBytes);
void freeBulk(void* memory, std::size_t sizeBytes) noexcept;

/// Asks for huge pages, and leaves new elements unwritten so that the threads that fill them also fault
/// them in. On arrays the size of a genome, page faults otherwise cost more than the work.
template <typename T>
struct BulkAllocator {
    using value_type = T;

    BulkAllocator() = default;
    template <typename Other>
    explicit BulkAllocator(const BulkAllocator<Other>& /*other*/)
    {
    }

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBulk(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept { freeBulk(memory, count * sizeof(T)); }

    void construct(T* place) { ::new (static_cast<void*>(place)) T; }
    template <typename Value>
    void construct(T* place, Value&& value)
    {
        ::new (static_cast<void*>(place)) T(std::forward<Value>(value));
    }

    bool operator==(const BulkAllocator&) const = default;
};

template <typename T>
using BulkVector = std::vector<T, BulkAllocator<T>>;

} // namespace warpbench
