#pragma once

// The kernel that computes extensions: its arguments, and what one lane of a warp does, shared with the host.

#include "core/genome/extend/band.h"

namespace warpbench::gpu {

struct ExtensionCounters {
    uint32_t nextExtension;
    uint32_t editCount;
};

/// An item is a warp, which takes one extension after another.
struct ExtendArguments {
    static constexpr const char* kernel = "extend";
    static constexpr uint32_t blockThreads = 128;
    static constexpr uint32_t blockItems = blockThreads / 32;

    genome::Bases reference;
    genome::Bases query;
    const genome::Extension* extensions;
    genome::Extended* answers;
    genome::Edit* edits; ///< Has room for one a step, of all the extensions.
    ExtensionCounters* counters;
    std::uint16_t* warpMoves; ///< For each warp and step, four cells' moves for each lane.
    genome::Edit* warpEdits;  ///< For each warp, one a step.
    uint32_t extensionCount;
    uint32_t stepCapacity;
    int32_t breakLength;
    genome::Scores scores;

    /// The moves of one cell, from those of its warp.
    WARPBENCH_HOST_DEVICE static uint32_t movesAt(const std::uint16_t* moves, genome::Band::Place place)
    {
        const int32_t slot = place.row % genome::Band::ringSize;
        return static_cast<uint32_t>(moves[(place.step - 1) * 32 + slot / 4] >> (4 * (slot % 4))) & 15;
    }
};
static_assert(sizeof(ExtendArguments) == 128);

/// Four cells of a warp's band. The warp is a ring in which a row's slot is its number modulo the ring's
/// size, so a cell's neighbours are always in its own slot and the one before, wherever the band has moved.
///
/// A reference symbol stays in its row's slot, and a query symbol moves on by a slot each step. So a step
/// reads only one of each from memory, at the two ends of the band.
class ExtensionLane {
public:
    /// What a lane needs of the one before.
    struct Edge {
        int32_t best;
        int32_t deletion;
        uint32_t querySymbols;
    };

    struct Outcome {
        int32_t highestRank;
        uint32_t moves;
    };

    WARPBENCH_HOST_DEVICE ExtensionLane(uint32_t lane, const ExtendArguments& arguments,
                                        const genome::Extension& extension)
        : m_firstSlot(static_cast<int32_t>(lane) * slotCount),
          m_reference(arguments.reference, extension.reference, extension.isBackward),
          m_query(arguments.query, extension.query, extension.isBackward)
    {
        if (lane == 0)
            m_slots[0].cell.best = 0;
    }

    WARPBENCH_HOST_DEVICE Edge edge() const
    {
        const genome::Cell& last = m_slots[slotCount - 1].cell;
        return {last.best, last.deletion, m_querySymbols};
    }

    /// `before` is the edge of the lane before, as it was before this step.
    WARPBENCH_HOST_DEVICE Outcome step(const genome::Band& band, Edge before, const genome::Scores& scores)
    {
        const uint32_t differences = takeSymbols(band, before.querySymbols);
        Outcome outcome{genome::Band::rank(genome::Cell::unreachable, 0), 0};
        genome::Cell above{before.best, genome::Cell::unreachable, before.deletion};
        for (int32_t index = 0; index < slotCount; ++index) {
            Slot& slot = m_slots[index];
            const genome::Cell left = slot.cell;
            const int32_t offset = (m_firstSlot + index - band.firstRow()) & (genome::Band::ringSize - 1);
            const genome::Cell next =
                genome::nextCell(left.best, left.insertion, above.best, above.deletion, slot.diagonalBest,
                                 (differences & byteOf(index)) == 0, scores);
            slot.cell = offset < band.rowCount() ? next : genome::Cell();
            outcome = {larger(outcome.highestRank, genome::Band::rank(slot.cell.best, offset)),
                       outcome.moves | next.moves << (4 * index)};
            slot.diagonalBest = above.best;
            above = left;
        }
        return outcome;
    }

private:
    static constexpr int32_t slotCount = genome::Band::ringSize / 32;

    struct Slot {
        genome::Cell cell;
        int32_t diagonalBest = genome::Cell::unreachable;
    };

    WARPBENCH_HOST_DEVICE static uint32_t byteOf(int32_t index) { return 0xffU << (8 * index); }

    /// Returns a byte for each slot, which is 0 where the two symbols are equal.
    WARPBENCH_HOST_DEVICE uint32_t takeSymbols(const genome::Band& band, uint32_t querySymbolsBefore)
    {
        m_querySymbols = m_querySymbols << 8 | querySymbolsBefore >> 24;
        const int32_t lastRow = band.firstRow() + band.rowCount() - 1;
        putSymbol(m_querySymbols, band.firstRow(), m_query, band.step() - band.firstRow());
        putSymbol(m_referenceSymbols, lastRow, m_reference, lastRow);
        return m_referenceSymbols ^ m_querySymbols;
    }

    WARPBENCH_HOST_DEVICE void putSymbol(uint32_t& symbols, int32_t row, const genome::DirectedBases& text,
                                         int32_t count) const
    {
        const int32_t index = row & (slotCount - 1);
        if ((row & (genome::Band::ringSize - slotCount)) == m_firstSlot && count > 0)
            symbols = (symbols & ~byteOf(index)) | text.symbol(count) << (8 * index);
    }

    int32_t m_firstSlot;
    genome::DirectedBases m_reference;
    genome::DirectedBases m_query;
    uint32_t m_referenceSymbols = 0; ///< A byte for each slot, as in the next.
    uint32_t m_querySymbols = 0;
    Slot m_slots[slotCount]; // NOLINT(modernize-avoid-c-arrays): device code cannot index a std::array.
};

/// One lane's last task. `claimEdits(count)` adds to the count of all edits, and returns what it was.
template <typename Claim>
WARPBENCH_HOST_DEVICE genome::Extended answerOf(const ExtendArguments& arguments, const genome::Band& band,
                                                const std::uint16_t* moves, genome::Edit* edits,
                                                const Claim& claimEdits)
{
    const uint32_t count = genome::traceBack(
        band.end(), [&](genome::Band::Place place) { return ExtendArguments::movesAt(moves, place); }, edits);
    const uint32_t first = claimEdits(count);
    for (uint32_t index = 0; index < count; ++index)
        arguments.edits[first + index] = edits[index];
    return {first, static_cast<std::uint16_t>(count), band.reachedTarget()};
}

} // namespace warpbench::gpu
