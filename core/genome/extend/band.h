#pragma once

// Banded alignment with affine gaps: all of it that the CPU and the GPU compute alike.
//
// A cell is named by its step, which is the bases used of both sequences together, and its row, which is
// those of the reference. The cells of one step do not depend on each other.

#include "core/genome/extend/edit.h"

namespace warpbench::genome {

/// How far one extension goes along either sequence. This bounds the work in satellites.
constexpr int32_t maxExtensionLength = 10'000;
constexpr int32_t maxSteps = 2 * maxExtensionLength;

/// Part of a text that is packed at 4 bits a symbol, in host or GPU memory.
struct Bases {
    const uint64_t* words;
    uint64_t wordCount;
    uint64_t start; ///< The position of the first word's first symbol.
};

/// The symbols of a text as an extension meets them: from `origin` on, or backwards from just before it.
class DirectedBases {
public:
    WARPBENCH_HOST_DEVICE DirectedBases(const Bases& text, uint64_t origin, bool isBackward)
        : m_word(text.words + (origin - text.start) / 16),
          m_zero(static_cast<int32_t>((origin - text.start) % 16) - (isBackward ? 0 : 1)),
          m_direction(isBackward ? -1 : 1)
    {
    }

    /// `count` is 1 for the first.
    WARPBENCH_HOST_DEVICE uint32_t symbol(int32_t count) const
    {
        const int32_t offset = m_zero + m_direction * count;
        return static_cast<uint32_t>(m_word[offset >> 4] >> (4 * (~offset & 15))) & 15;
    }

private:
    const uint64_t* m_word;
    int32_t m_zero;
    int32_t m_direction;
};

/// Asks for an alignment that starts at the end of an anchor, or runs backwards from its start.
struct Extension {
    uint64_t reference; ///< Positions in the packed texts.
    uint32_t query;
    std::uint16_t referenceLength; ///< How far it may go.
    std::uint16_t queryLength;
    bool isBackward;
    bool hasTarget; ///< Whether another anchor lies at the far corner, so that it should end there.
};
static_assert(sizeof(Extension) == 24);

/// The answer to an Extension: a place in a list of edits, which run from its far end back to its origin.
struct Extended {
    uint32_t firstEdit;
    std::uint16_t editCount;
    bool reachedTarget;
    std::uint8_t padding = 0; ///< So that a kernel writes every byte that is copied back.
};
static_assert(sizeof(Extended) == 8);

/// A cell has the best scores of alignments that end in it: of any kind, in an insertion, and in a deletion.
/// Its moves are the EditKind of the best one's last column, and the flags here. On a tie a pair of bases
/// beats an insertion, that beats a deletion, and a new gap beats one that goes on.
struct Cell {
    static constexpr int32_t unreachable = -(1 << 22);
    static constexpr uint32_t insertionGoesOn = 4;
    static constexpr uint32_t deletionGoesOn = 8;
};

/// Decides which rows of each step are computed, and where an extension ends.
///
/// The band follows the diagonal of the best cell so far, and stays inside the matrix. So it covers all of a
/// matrix that is narrower than itself, and the score is then exact.
class Band {
public:
    /// One more than the band's width, so that in a warp's ring of lanes an unreachable cell parts its ends.
    static constexpr int32_t ringSize = 128;

    struct Place {
        int32_t step;
        int32_t row;
    };

    WARPBENCH_HOST_DEVICE Band(const Extension& extension, int32_t breakLength, const Scores& scores)
        : m_rows(extension.referenceLength),
          m_columns(extension.queryLength),
          m_breakLength(breakLength),
          m_mostDrop(rank(scores.match * smaller(breakLength, (1 << 22) / scores.match), 0)),
          m_hasTarget(extension.hasTarget)
    {
    }

    /// Moves to the next step, unless that is outside the matrix, or the best lies too far behind or above.
    WARPBENCH_HOST_DEVICE bool advance()
    {
        if (m_step == m_rows + m_columns || m_step - m_best.step >= m_breakLength || m_hasDropped)
            return false;
        ++m_step;
        const int32_t wanted = m_best.row + (m_step - m_best.step) / 2 - width / 2;
        const int32_t highest = smaller(m_step, m_rows) - width + 1;
        m_firstRow += smaller(wanted, highest) > m_firstRow || m_step - m_columns > m_firstRow ? 1 : 0;
        return true;
    }

    WARPBENCH_HOST_DEVICE int32_t step() const { return m_step; }
    WARPBENCH_HOST_DEVICE int32_t firstRow() const { return m_firstRow; }

    WARPBENCH_HOST_DEVICE int32_t rowCount() const
    {
        return smaller(int32_t{width}, smaller(m_step, m_rows) - m_firstRow + 1);
    }

    /// Orders the cells of a step by score, then by their offset from the first row.
    WARPBENCH_HOST_DEVICE static int32_t rank(int32_t score, int32_t offset)
    {
        return score * ringSize + offset;
    }

    WARPBENCH_HOST_DEVICE void takeHighestRank(int32_t highest)
    {
        const int32_t offset = highest & (ringSize - 1);
        if (highest - offset >= m_bestRank) {
            m_bestRank = highest - offset;
            m_best = {m_step, m_firstRow + offset};
        }
        m_hasDropped = m_bestRank - (highest - offset) > m_mostDrop;
    }

    WARPBENCH_HOST_DEVICE bool reachedTarget() const
    {
        return m_hasTarget && !m_hasDropped && m_step == m_rows + m_columns;
    }
    WARPBENCH_HOST_DEVICE Place end() const { return reachedTarget() ? Place{m_step, m_rows} : m_best; }

private:
    static constexpr int32_t width = ringSize - 1;

    int32_t m_rows;
    int32_t m_columns;
    int32_t m_breakLength;
    int32_t m_mostDrop; ///< As a rank. So a long indel ends an alignment, as in nucmer.
    bool m_hasTarget;
    bool m_hasDropped = false;
    int32_t m_step = 0;
    int32_t m_firstRow = 0;
    int32_t m_bestRank = 0;
    Place m_best{0, 0};
};

/// A cell's moves, and how many cells from it back along the diagonal are known to have the same EditKind.
struct MovesRun {
    uint32_t moves;
    int32_t length = 1;
};

/// Follows `runAt(place)` back to the origin. Fills `edits`, which has room for one a step, and returns
/// their number.
template <typename RunAt>
WARPBENCH_HOST_DEVICE uint32_t traceBack(Band::Place place, const RunAt& runAt, Edit* edits)
{
    uint32_t count = 0;
    Edit run = Edit::of(EditKind::Match, 0);
    for (bool isInGap = false; place.step > 0;) {
        const auto [moves, length] = runAt(place);
        const EditKind kind = isInGap ? run.kind() : static_cast<EditKind>(moves & 3);
        const bool isInsertion = kind == EditKind::Insertion;
        const bool isGap = isInsertion || kind == EditKind::Deletion;
        const int32_t columns = isGap ? 1 : length;
        if (kind != run.kind() && run.length() > 0)
            edits[count++] = run;
        run = Edit::of(kind, (kind == run.kind() ? run.length() : 0) + static_cast<uint32_t>(columns));

        isInGap = isGap && (moves & (isInsertion ? Cell::insertionGoesOn : Cell::deletionGoesOn)) != 0;
        place = {place.step - (isGap ? 1 : 2 * columns), place.row - (isInsertion ? 0 : columns)};
    }
    if (run.length() > 0)
        edits[count++] = run;
    return count;
}

} // namespace warpbench::genome
