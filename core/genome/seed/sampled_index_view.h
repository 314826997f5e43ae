#pragma once

#include "core/genome/seed/seed_shape.h"

namespace warpbench::genome {

/// Where a reference's seeds lie, in host or GPU memory. It keeps no keys: a bucket may hold several seeds,
/// and the text tells them apart.
struct SampledIndexView {
    /// A bucket with more positions than this is too repetitive to place anything, and is never read.
    static constexpr uint32_t maxBucketSize = 1024;

    const uint64_t* text;
    uint32_t* starts; ///< Of each bucket in `positions`, and then of their end.
    uint32_t* positions;
    uint32_t bucketCount;
    SeedShape shape;

    /// As many buckets as there are likely to be seeds.
    static uint32_t bucketCountFor(uint32_t textSize, const SeedShape& shape)
    {
        return static_cast<uint32_t>(uint64_t{textSize} * shape.highestSampled >> 32) + 1024;
    }

    WARPBENCH_HOST_DEVICE uint32_t bucketOf(uint64_t hash) const
    {
        return static_cast<uint32_t>((((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9) >> 32) * bucketCount >> 32);
    }

    /// Threads fill a bucket in any order, and results must not depend on that. A Shell sort.
    WARPBENCH_HOST_DEVICE void sortBucket(uint32_t bucket) const
    {
        uint32_t* first = positions + starts[bucket];
        const uint32_t size = starts[bucket + 1] - starts[bucket];
        if (size > maxBucketSize)
            return;
        for (uint32_t stride = size; stride > 1;) {
            stride = stride < 8 ? 1 : stride * 3 / 8 | 1;
            for (uint32_t next = stride; next < size; ++next) {
                const uint32_t position = first[next];
                uint32_t place = next;
                for (; place >= stride && first[place - stride] > position; place -= stride)
                    first[place] = first[place - stride];
                first[place] = position;
            }
        }
    }
};

} // namespace warpbench::genome
