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

    /// The `firstEdit` of an extension that found no room for its edits.
    static constexpr uint32_t unanswered = 0xffffffff;

    align::Bases reference;
    align::Bases query;
    const align::Extension* extensions;
    align::Extended* answers;
    align::Edit* edits;
    ExtensionCounters* counters;
    std::uint16_t* warpMoves; ///< For each warp and step, four cells' moves for each lane.
    align::Edit* warpEdits;   ///< For each warp, one a step.
    uint32_t extensionCount;
    uint32_t editCapacity;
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
class ExtensionLane {
public:
    struct Outcome {
        int32_t highestRank;
        uint32_t moves;
    };

    WARPBENCH_HOST_DEVICE explicit ExtensionLane(uint32_t lane)
        : m_firstSlot(static_cast<int32_t>(lane) * slotCount)
    {
        if (lane == 0)
            m_slots[0].cell.best = 0;
    }

    /// What the next lane needs of this one.
    WARPBENCH_HOST_DEVICE align::Cell lastCell() const { return m_slots[slotCount - 1].cell; }

    /// `above` is the last cell of the lane before, as it was before this step.
    WARPBENCH_HOST_DEVICE Outcome step(const ExtendArguments& arguments, const align::Extension& extension,
                                       const align::Band& band, align::Cell above)
    {
        Outcome outcome{align::Band::rank(align::Cell::unreachable, 0), 0};
        for (int32_t index = 0; index < slotCount; ++index) {
            Slot& slot = m_slots[index];
            const align::Cell left = slot.cell;
            const int32_t offset = (m_firstSlot + index - band.firstRow()) & (align::Band::ringSize - 1);
            slot.cell = {};
            if (offset < band.rowCount()) {
                const int32_t row = band.firstRow() + offset;
                const int32_t column = band.step() - row;
                const bool isMatch = row > 0 && column > 0 &&
                                     extension.symbol(arguments.reference, extension.reference, row) ==
                                         extension.symbol(arguments.query, extension.query, column);
                slot.cell = align::nextCell(left.best, left.insertion, above.best, above.deletion,
                                            slot.diagonalBest, isMatch);
                outcome = {larger(outcome.highestRank, align::Band::rank(slot.cell.best, offset)),
                           outcome.moves | slot.cell.moves << (4 * index)};
            }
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

    int32_t m_firstSlot;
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
    if (first + count > arguments.editCapacity)
        return {ExtendArguments::unanswered, 0, false};
    for (uint32_t index = 0; index < count; ++index)
        arguments.edits[first + index] = edits[index];
    return {first, static_cast<std::uint16_t>(count), band.reachedTarget()};
}

} // namespace warpbench::gpu
