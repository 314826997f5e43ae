#include "core/identity/align/pair_aligner.h"

#include "core/base/parallel.h"

namespace warpbench::identity {

std::vector<Tally> alignOnCpu(const SeedIndex& index, std::span<const Genome* const> queries,
                              const std::stop_token& stop)
{
    constexpr std::size_t chunkTiles = 2048;
    std::vector<Tally> tallies(queries.size());
    parallelFor(queries.size(), [&](std::size_t place) {
        const Genome& query = *queries[place];
        std::vector<Tile> tiles(query.tileCount());
        const PairView pair{query.words.data(), tiles.data(), query.tileCount()};
        for (int step = 0; step < PairView::stepCount; ++step) {
            parallelChunks(tiles.size(), chunkTiles, stop, [&](std::size_t begin, std::size_t end) {
                const IndexView view = index.view();
                for (std::size_t tile = begin; tile < end; ++tile)
                    pair.take(step, view, static_cast<uint32_t>(tile));
            });
        }
        tallies[place] = tallyOf(index, query, tiles);
    });
    return tallies;
}

} // namespace warpbench::identity
