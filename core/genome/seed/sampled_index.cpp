#include "core/genome/seed/sampled_index.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

namespace warpbench::genome {
namespace {

struct Seed {
    uint32_t position;
    uint32_t bucket;
};

/// Hands out a few seeds at a time, whose buckets are on their way into the cache.
void forAllSeeds(const PackedText& text, const SampledIndexView& index, const std::stop_token& stop,
                 const std::function<void(std::span<Seed>)>& take)
{
    parallelChunks(text.size(), 1 << 18, stop, [&](std::size_t begin, std::size_t end) {
        std::array<Seed, 128> seeds{};
        std::size_t count = 0;
        const auto last =
            static_cast<uint32_t>(std::min<std::size_t>(text.size(), end + index.shape.span - 1));
        forEachSeed(index.text, static_cast<uint32_t>(begin), last, index.shape,
                    [&](uint32_t position, uint64_t hash) {
                        seeds[count] = {position, index.bucketOf(hash)};
                        prefetch(index.starts + seeds[count].bucket + 1);
                        if (++count == seeds.size())
                            take(std::span(seeds).first(std::exchange(count, 0)));
                    });
        take(std::span(seeds).first(count));
    });
}

} // namespace

SeedShape seedShapeOf(std::string_view pattern, double density)
{
    uint64_t mask = 0;
    for (const char base : pattern) // A transition changes only the higher bit.
        mask = mask << 2 | std::string_view("0T 1").find(base);
    return {mask, static_cast<uint32_t>(pattern.size()), static_cast<uint32_t>(density * 0xffffffff)};
}

SampledIndex::SampledIndex(const PackedText& text, const SeedShape& shape, const std::stop_token& stop)
    : m_starts(SampledIndexView::bucketCountFor(text.size(), shape) + std::size_t{1}, 0),
      m_view{text.words().data(), m_starts.data(), nullptr, static_cast<uint32_t>(m_starts.size() - 1), shape}
{
    // Each bucket's count, and then its next free place, is kept where its end will be.
    const auto claimPlace = [this](const Seed& seed) {
        return std::atomic_ref(m_starts[seed.bucket + 1]).fetch_add(1, std::memory_order_relaxed);
    };
    forAllSeeds(text, m_view, stop, [&](std::span<Seed> seeds) { std::ranges::for_each(seeds, claimPlace); });
    uint32_t total = 0;
    for (uint32_t& start : m_starts)
        total += std::exchange(start, total);

    m_positions.resize(total);
    m_view.positions = m_positions.data();
    forAllSeeds(text, m_view, stop, [&](std::span<Seed> seeds) {
        for (Seed& seed : seeds) // A store between two atomic steps would wait for memory.
            seed.bucket = claimPlace(seed);
        for (const Seed& seed : seeds)
            m_positions[seed.bucket] = seed.position;
    });
    parallelChunks(m_view.bucketCount, 1 << 16, stop, [&](std::size_t begin, std::size_t end) {
        for (auto bucket = static_cast<uint32_t>(begin); bucket < end; ++bucket)
            m_view.sortBucket(bucket);
    });
}

} // namespace warpbench::genome
