#pragma once

// The kernel that computes extensions: its arguments, and what one lane of a warp does, shared with the host.

#include "core/align/gapped/band.h"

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

    align::Bases reference;
    align::Bases query;
    const align::Extension* extensions;
    align::Extended* answers;
    align::Edit* edits; ///< Has room for one a step, of all the extensions.
    ExtensionCounters* counters;
    std::uint16_t* warpMoves; ///< For each warp and step, four cells' moves for each lane.
    align::Edit* warpEdits;   ///< For each warp, one a step.
    uint32_t extensionCount;
    uint32_t stepCapacity;
    int32_t breakLength;

    /// The moves of one cell, from those of its warp.
    WARPBENCH_HOST_DEVICE static uint32_t movesAt(const std::uint16_t* moves, align::Band::Place place)
    {
        const int32_t slot = place.row % align::Band::ringSize;
        return static_cast<uint32_t>(moves[(place.step - 1) * 32 + slot / 4] >> (4 * (slot % 4))) & 15;
    }
};
static_assert(sizeof(ExtendArguments) == 112);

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
                                        const align::Extension& extension)
        : m_firstSlot(static_cast<int32_t>(lane) * slotCount),
          m_reference(arguments.reference, extension.reference, extension.isBackward),
          m_query(arguments.query, extension.query, extension.isBackward)
    {
        if (lane == 0)
            m_slots[0].cell.best = 0;
    }

    WARPBENCH_HOST_DEVICE Edge edge() const
    {
        const align::Cell& last = m_slots[slotCount - 1].cell;
        return {last.best, last.deletion, m_querySymbols};
    }

    /// `before` is the edge of the lane before, as it was before this step.
    WARPBENCH_HOST_DEVICE Outcome step(const align::Band& band, Edge before)
    {
        const uint32_t differences = takeSymbols(band, before.querySymbols);
        Outcome outcome{align::Band::rank(align::Cell::unreachable, 0), 0};
        align::Cell above{before.best, align::Cell::unreachable, before.deletion};
        for (int32_t index = 0; index < slotCount; ++index) {
            Slot& slot = m_slots[index];
            const align::Cell left = slot.cell;
            const int32_t offset = (m_firstSlot + index - band.firstRow()) & (align::Band::ringSize - 1);
            const align::Cell next = align::nextCell(left.best, left.insertion, above.best, above.deletion,
                                                     slot.diagonalBest, (differences & byteOf(index)) == 0);
            slot.cell = offset < band.rowCount() ? next : align::Cell();
            outcome = {larger(outcome.highestRank, align::Band::rank(slot.cell.best, offset)),
                       outcome.moves | next.moves << (4 * index)};
            slot.diagonalBest = above.best;
            above = left;
        }
        return outcome;
    }

private:
    static constexpr int32_t slotCount = align::Band::ringSize / 32;

    struct Slot {
        align::Cell cell;
        int32_t diagonalBest = align::Cell::unreachable;
    };

    WARPBENCH_HOST_DEVICE static uint32_t byteOf(int32_t index) { return 0xffU << (8 * index); }

    /// Returns a byte for each slot, which is 0 where the two symbols are equal.
    WARPBENCH_HOST_DEVICE uint32_t takeSymbols(const align::Band& band, uint32_t querySymbolsBefore)
    {
        m_querySymbols = m_querySymbols << 8 | querySymbolsBefore >> 24;
        const int32_t lastRow = band.firstRow() + band.rowCount() - 1;
        putSymbol(m_querySymbols, band.firstRow(), m_query, band.step() - band.firstRow());
        putSymbol(m_referenceSymbols, lastRow, m_reference, lastRow);
        return m_referenceSymbols ^ m_querySymbols;
    }

    WARPBENCH_HOST_DEVICE void putSymbol(uint32_t& symbols, int32_t row, const align::Ray& text,
                                         int32_t count) const
    {
        const int32_t index = row & (slotCount - 1);
        if ((row & (align::Band::ringSize - slotCount)) == m_firstSlot && count > 0)
            symbols = (symbols & ~byteOf(index)) | text.symbol(count) << (8 * index);
    }

    int32_t m_firstSlot;
    align::Ray m_reference;
    align::Ray m_query;
    uint32_t m_referenceSymbols = 0; ///< A byte for each slot, as in the next.
    uint32_t m_querySymbols = 0;
    Slot m_slots[slotCount]; // NOLINT(modernize-avoid-c-arrays): device code cannot index a std::array.
};

/// One lane's last task. `claimEdits(count)` adds to the count of all edits, and returns what it was.
template <typename Claim>
WARPBENCH_HOST_DEVICE align::Extended answerOf(const ExtendArguments& arguments, const align::Band& band,
                                               const std::uint16_t* moves, align::Edit* edits,
                                               const Claim& claimEdits)
{
    const uint32_t count = align::traceBack(
        band.end(), [&](align::Band::Place place) { return ExtendArguments::movesAt(moves, place); }, edits);
    const uint32_t first = claimEdits(count);
    for (uint32_t index = 0; index < count; ++index)
        arguments.edits[first + index] = edits[index];
    return {first, static_cast<std::uint16_t>(count), band.reachedTarget()};
}

} // namespace warpbench::gpu
