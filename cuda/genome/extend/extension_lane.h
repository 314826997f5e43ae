#pragma once

// What one lane of a warp does in an extension, shared with the host.

#include "cuda/genome/extend/extension_kernels.h"

namespace warpbench::gpu {

/// Four cells of a warp's band, whose first row is always in the first lane. In a step the band either moves
/// down a row, and each lane needs the edge of the next, or it stays, and each needs that of the one before.
///
/// The recurrence is that of the CPU's BandMatrix, in fewer instructions. Scores are held as ranks, whose low
/// bits say which move gave them. So a maximum also settles the tie and names the move.
class ExtensionLane {
public:
    static constexpr int32_t slotCount = genome::Band::ringSize / 32;

    struct Edge {
        int32_t best;
        int32_t gap;
        uint32_t symbols;
    };

    struct Outcome {
        int32_t highestRank;
        uint32_t moves;
    };

    WARPBENCH_HOST_DEVICE ExtensionLane(uint32_t lane, const ExtendArguments& arguments,
                                        const genome::Extension& extension)
        : m_firstSlot(static_cast<int32_t>(lane) * slotCount), m_arguments(arguments), m_extension(extension)
    {
        if (lane == 0) {
            m_slots[0].best = 0;
            m_slots[0].insertion = m_slots[0].deletion = tagged(arguments.scores.gapOpen, isOpened);
        }
        m_referenceSymbols = referenceSymbols(0) | referenceSymbols(ringSize) << 16;
        m_querySymbols = querySymbols(ringSize) << 16;
    }

    template <bool MovesDown>
    WARPBENCH_HOST_DEVICE Edge edge() const
    {
        const Slot& last = m_slots[slotCount - 1];
        return MovesDown ? Edge{m_slots[0].diagonal, m_slots[0].insertion, m_referenceSymbols}
                         : Edge{last.best, last.deletion, m_querySymbols};
    }

    /// `neighbour` is as it was before this step. The first lane and the last are neighbours too.
    template <bool MovesDown>
    WARPBENCH_HOST_DEVICE Outcome step(const genome::Band& band, Edge neighbour)
    {
        if (MovesDown)
            moveDown(band, neighbour);
        else
            stay(band, neighbour);

        const genome::Scores& scores = m_arguments.scores;
        const uint32_t differences = m_referenceSymbols ^ m_querySymbols;
        int32_t highest = unreachable;
        uint32_t kinds = 0;
        uint32_t deletions = 0;
        for (int32_t index = 0; index < slotCount; ++index) {
            Slot& slot = m_slots[index];
            const bool isMatch = (differences & 15U << 4 * index) == 0;
            const int32_t best = largerOfSum(
                slot.diagonal, isMatch ? tagged(scores.match, byMatch) : tagged(scores.mismatch, byMismatch),
                largerOfSum(slot.insertion, +byInsertion, slot.deletion));
            kinds = kinds >> 3 | static_cast<uint32_t>((best & ~isOpened) | (slot.insertion & isOpened))
                                     << 29;
            deletions = deletions >> 1 | static_cast<uint32_t>(slot.deletion) << 31;

            // Gaps need no such test: none leads from outside the band into it.
            slot.diagonal = slot.best;
            slot.best = m_firstSlot + index < band.rowCount() ? best & -ringSize : unreachable;
            const int32_t opened = slot.best + tagged(scores.gapOpen, isOpened);
            slot.insertion = largerOfSum(slot.insertion & ~isOpened, tagged(scores.gapExtend, 0), opened);
            slot.deletion = largerOfSum(slot.deletion & ~isOpened, tagged(scores.gapExtend, 0), opened);
            highest = largerOfSum(slot.best, index, highest);
        }
        return {highest + m_firstSlot, kinds >> 16 | deletions >> 28};
    }

    /// A cell's moves as Cell has them, from those of its step.
    WARPBENCH_HOST_DEVICE static uint32_t movesAt(const std::uint16_t* lanes, uint32_t offset)
    {
        const uint32_t moves = lanes[offset / slotCount % 32];
        const uint32_t tags = moves >> (4 + 3 * (offset % slotCount));
        return (~tags >> 1 & 3) | ((tags & isOpened) == 0 ? genome::Cell::insertionGoesOn : 0) |
               ((moves >> offset % slotCount & isOpened) == 0 ? genome::Cell::deletionGoesOn : 0);
    }

private:
    static constexpr int32_t ringSize = genome::Band::ringSize;
    static constexpr int32_t unreachable = genome::Cell::unreachable * ringSize;

    // The higher tag wins a tie. Those of the moves count EditKind's values backwards, from a deletion's 0.
    static constexpr int32_t isOpened = 1;
    static constexpr int32_t byInsertion = 2;
    static constexpr int32_t byMismatch = 4;
    static constexpr int32_t byMatch = 6;

    /// Between steps, `insertion` and `deletion` are what the cell offers to the next, and `diagonal` is the
    /// best of the cell above it.
    struct Slot {
        int32_t best = unreachable;
        int32_t insertion = unreachable;
        int32_t deletion = unreachable;
        int32_t diagonal = unreachable;
    };

    /// One DPX instruction on a card that has them.
    WARPBENCH_HOST_DEVICE static int32_t largerOfSum(int32_t a, int32_t b, int32_t other)
    {
#ifdef __CUDA_ARCH__
        return __viaddmax_s32(a, b, other);
#else
        return larger(a + b, other);
#endif
    }

    WARPBENCH_HOST_DEVICE static int32_t tagged(int32_t score, int32_t tag)
    {
        return genome::Band::rank(score, tag);
    }

    WARPBENCH_HOST_DEVICE void moveDown(const genome::Band& band, Edge next)
    {
        const bool isLast = m_firstSlot == ringSize - slotCount;
        for (int32_t index = 0; index + 1 < slotCount; ++index) {
            m_slots[index].diagonal = m_slots[index + 1].diagonal;
            m_slots[index].insertion = m_slots[index + 1].insertion;
        }
        m_slots[slotCount - 1].diagonal = next.best;
        m_slots[slotCount - 1].insertion = isLast ? unreachable : next.gap;
        m_referenceSymbols =
            (m_referenceSymbols >> 4 & 0x0fff0fff) | (next.symbols >> (isLast ? 16 : 0) << 12 & 0xf000f000);
        if (band.firstRow() % ringSize == 0)
            m_referenceSymbols = (m_referenceSymbols & 0xffff) | referenceSymbols(band.firstRow() + ringSize)
                                                                     << 16;
    }

    WARPBENCH_HOST_DEVICE void stay(const genome::Band& band, Edge before)
    {
        const bool isFirst = m_firstSlot == 0;
        for (int32_t index = slotCount - 1; index > 0; --index) {
            m_slots[index].best = m_slots[index - 1].best;
            m_slots[index].deletion = m_slots[index - 1].deletion;
        }
        m_slots[0].best = before.best;
        m_slots[0].deletion = isFirst ? unreachable : before.gap;
        m_querySymbols =
            (m_querySymbols << 4 & 0xfff0fff0) | (before.symbols >> (isFirst ? 28 : 12) & 0x000f000f);
        if (const int32_t column = band.step() - band.firstRow(); column % ringSize == 0)
            m_querySymbols = (m_querySymbols & 0xffff) | querySymbols(column + ringSize) << 16;
    }

    /// This lane's, of a band whose first cell has this row or column.
    WARPBENCH_HOST_DEVICE uint32_t referenceSymbols(int32_t row) const
    {
        return symbolsOf({m_arguments.reference, m_extension.reference, m_extension.isBackward},
                         m_extension.referenceLength, row + m_firstSlot, 1);
    }

    WARPBENCH_HOST_DEVICE uint32_t querySymbols(int32_t column) const
    {
        return symbolsOf({m_arguments.query, m_extension.query, m_extension.isBackward},
                         m_extension.queryLength, column - m_firstSlot, -1);
    }

    WARPBENCH_HOST_DEVICE static uint32_t symbolsOf(const genome::DirectedBases& text, int32_t length,
                                                    int32_t count, int32_t direction)
    {
        uint32_t symbols = 0;
        for (int32_t index = 0; index < slotCount; ++index, count += direction)
            symbols |= count > 0 && count <= length ? text.symbol(count) << 4 * index : 0;
        return symbols;
    }

    int32_t m_firstSlot;
    const ExtendArguments& m_arguments;
    genome::Extension m_extension;

    /// Four bits for each slot. The upper half is a second band of the symbols that come next.
    uint32_t m_referenceSymbols = 0;
    uint32_t m_querySymbols = 0;
    Slot m_slots[slotCount]; // NOLINT(modernize-avoid-c-arrays): device code cannot index a std::array.
};

/// The memory in which one warp keeps an extension's matrix.
struct WarpMatrix {
    std::uint16_t* moves;
    std::uint16_t* firstRows;
    genome::Edit* edits;

    WARPBENCH_HOST_DEVICE WarpMatrix(const ExtendArguments& arguments, uint64_t warp)
        : moves(arguments.warpMoves + warp * arguments.stepCapacity * 32),
          firstRows(arguments.warpFirstRows + warp * arguments.stepCapacity),
          edits(arguments.warpEdits + warp * arguments.stepCapacity)
    {
    }

    WARPBENCH_HOST_DEVICE void store(const genome::Band& band, uint32_t lane, uint32_t laneMoves) const
    {
        const auto index = static_cast<uint32_t>(band.step() - 1);
        moves[index * 32 + lane] = static_cast<std::uint16_t>(laneMoves);
        firstRows[index] = static_cast<std::uint16_t>(band.firstRow());
    }

    /// Safe for any row of a step that has been stored.
    WARPBENCH_HOST_DEVICE uint32_t movesAt(genome::Band::Place place) const
    {
        const auto index = static_cast<std::size_t>(place.step - 1);
        return ExtensionLane::movesAt(&moves[index * 32],
                                      static_cast<uint32_t>(place.row - firstRows[index]));
    }
};

} // namespace warpbench::gpu
