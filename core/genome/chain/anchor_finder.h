#pragma once

#include "core/genome/chain/anchor_links.h"
#include "core/genome/seed/sampled_index.h"

#include <QtGlobal>

#include <memory>
#include <mutex>

namespace warpbench::genome {

/// The parts of a batch of queries that are searched, cut into tiles.
struct Tiling {
    std::vector<QueryTile> tiles;
    std::vector<TileRun> runs;

    /// Positions are those of the batch's text, and rise from call to call.
    void add(uint32_t begin, uint32_t end);
};

struct AnchorSearch {
    const PackedText& reference;
    const PackedText& query;
    const Tiling& tiling;
    SeedRules seeds;
    LinkRules links;
};

/// The anchors of each run of tiles, with their links.
using AnchorRuns = std::vector<BulkVector<Anchor>>;

/// Seeds and chains on one device. It builds each index when that is first needed. Any thread may call it.
class AnchorFinder {
public:
    AnchorFinder() = default;
    virtual ~AnchorFinder() = default;
    Q_DISABLE_COPY_MOVE(AnchorFinder)

    virtual AnchorRuns find(const AnchorSearch& search, const std::stop_token& stop) = 0;

    /// Frees the indexes of all other shapes.
    virtual void keepIndexes(std::span<const SeedShape> shapes) = 0;
};

class CpuAnchorFinder : public AnchorFinder {
public:
    AnchorRuns find(const AnchorSearch& search, const std::stop_token& stop) override;
    void keepIndexes(std::span<const SeedShape> shapes) override;

private:
    std::shared_ptr<const SampledIndex> indexFor(const AnchorSearch& search, const std::stop_token& stop);

    std::mutex m_mutex;
    std::vector<std::shared_ptr<const SampledIndex>> m_indexes;
};

} // namespace warpbench::genome
