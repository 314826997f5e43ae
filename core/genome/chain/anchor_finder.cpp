#include "core/genome/chain/anchor_finder.h"

#include "core/base/parallel.h"
#include "core/base/vector_width.h"

#include <algorithm>
#include <array>

namespace warpbench::genome {
namespace {

void linkAnchors(std::span<Anchor> anchors, const LinkRules rules)
{
    for (uint32_t index = 0; index < anchors.size(); ++index) {
        Anchor& anchor = anchors[index];
        uint32_t rank = 0;
        for (uint32_t link = 1; link <= std::min(index, LinkRules::lookBack); ++link) {
            if (rules.isTooFarBack(anchors[index - link], anchor))
                break;
            rank = std::max(rank, rules.rankOf(anchors[index - link], anchor, link));
        }
        LinkRules::applyRank(anchor, rank);
    }
}

} // namespace

void Tiling::add(uint32_t begin, uint32_t end)
{
    for (uint32_t position = begin; position < end; position += QueryTile::length) {
        const auto tile = static_cast<uint32_t>(tiles.size());
        if (position == begin || tile - runs.back().firstTile == TileRun::maxTiles)
            runs.push_back({tile, tile});
        tiles.push_back({position, end});
        ++runs.back().endTile;
    }
}

AnchorRuns CpuAnchorFinder::find(const AnchorSearch& search, const std::stop_token& stop)
{
    const std::shared_ptr<const SampledIndex> index = indexFor(search, stop);
    const Tiling& tiling = search.tiling;
    AnchorRuns found(tiling.runs.size());
    parallelChunks(found.size(), found.size() / 1024 + 1, stop, [&](std::size_t begin, std::size_t end) {
        TileMemory memory{};
        for (std::size_t run = begin; run < end; ++run) {
            for (uint32_t tile = tiling.runs[run].firstTile; tile < tiling.runs[run].endTile; ++tile) {
                withWidestVectors([&]<unsigned> {
                    TileSearch<OneThread>(index->view(), search.seeds, search.query.words().data(),
                                          tiling.tiles[tile], memory)
                        .run();
                });
                std::copy_n(std::begin(memory.anchors), memory.count, std::back_inserter(found[run]));
            }
            withWidestVectors([&]<unsigned> { linkAnchors(found[run], search.links); });
        }
    });
    return found;
}

void CpuAnchorFinder::keepIndexes(std::span<const SeedShape> shapes)
{
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_indexes,
                  [&](const auto& index) { return std::ranges::count(shapes, index->view().shape) == 0; });
}

std::shared_ptr<const SampledIndex> CpuAnchorFinder::indexFor(const AnchorSearch& search,
                                                              const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& index : m_indexes) {
        if (index->view().text == search.reference.words().data() &&
            index->view().shape == search.seeds.shape)
            return index;
    }
    return m_indexes.emplace_back(std::make_shared<SampledIndex>(search.reference, search.seeds.shape, stop));
}

} // namespace warpbench::genome
