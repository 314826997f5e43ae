#include "core/genome/call/rearrangements.h"

#include "core/genome/call/gap_events.h"
#include "core/genome/call/junction_cycles.h"

#include <queue>
#include <set>

namespace warpbench::genome {
namespace {

using Kind = Event::Kind;

/// A change of strand near the end of a contig, which may be one end of an inversion.
struct Turn {
    Event inversion;
    Event otherwise;
    bool isAtLeftEnd;
    bool isSure; ///< Nothing else lies between its two sides.
};

class BlockReducer {
public:
    BlockReducer(const Placement& placement, const AlignmentSet& set)
        : m_placed(placement.placed),
          m_isDraft(placement.inDraft.has_value()),
          m_set(set),
          m_gaps(set, placement)
    {
        m_blocks.reserve(m_placed.size());
        for (const Segment& segment : m_placed) {
            const std::size_t index = m_blocks.size();
            Block& block = m_blocks.emplace_back(Block{segment.reference, segment.query,
                                                       set.alignments[segment.alignment].isReverse, index,
                                                       index, segment.reference.length()});
            if (index > 0 && m_blocks[index - 1].query.record == block.query.record &&
                !placement.joinsContigs(m_placed[index - 1], segment, set))
                (block.before = &m_blocks[index - 1])->after = &block;
        }
        linkRings();
    }

    std::vector<Event> reduce()
    {
        for (Block& block : m_blocks)
            settle(&block);
        forEachBySize([&](Block& block) {
            constexpr uint64_t shortBlock = 500; // It must not decide which of two long ones has moved.
            return fitsWithout(block) ? takeOut(block) : block.bases < shortBlock && turnRound(block);
        });
        for (const JunctionCycle& cycle : findJunctionCycles(m_blocks, m_set.reference))
            resolve(cycle);
        forEachBySize(
            [&](Block& block) { return joinOverContigs(block) || turnRound(block) || takeOut(block); });
        pairTurns();
        return std::move(m_events);
    }

    /// Of segments.
    const std::vector<std::size_t>& copies() const { return m_copies; }

private:
    void linkRings()
    {
        std::vector<Block*> order;
        order.reserve(m_blocks.size());
        for (Block& block : m_blocks)
            order.push_back(&block);
        std::ranges::sort(order, {}, [](const Block* block) { return startOf(block->reference); });
        for (std::size_t first = 0, index = 0; index < order.size(); ++index) {
            const bool isLast = index + 1 == order.size() ||
                                order[index + 1]->reference.record != order[index]->reference.record;
            (order[index]->right = order[isLast ? first : index + 1])->left = order[index];
            first = isLast ? index + 1 : first;
        }
    }

    /// A block for which `change` returns true, and one that has grown, gets another turn.
    void forEachBySize(const std::function<bool(Block&)>& change)
    {
        using Entry = std::pair<uint64_t, Block*>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        for (Block& block : m_blocks)
            queue.emplace(block.bases, &block);
        while (!queue.empty()) {
            const auto [bases, block] = queue.top();
            queue.pop();
            if (!block->isGone && !block->isAlone() && (bases != block->bases || change(*block)))
                queue.emplace(block->bases, block);
        }
    }

    bool areInOrder(const Block& left, const Block& right) const
    {
        return left.precedes(right, m_set.reference);
    }

    /// Whether `next` is the reference's next block in the direction of `block`.
    bool leadsTo(const Block& block, const Block& next) const
    {
        return block.isReverse ? block.left == &next && areInOrder(next, block)
                               : block.right == &next && areInOrder(block, next);
    }

    bool isReverse(const Segment& segment) const { return m_set.alignments[segment.alignment].isReverse; }

    /// Reads the gap between neighbours along the query, as if both had the strand of `flank`.
    void readGap(const Block& block, const Block& next, const Block& flank)
    {
        const Segment& last = m_placed[block.lastSegment];
        const Segment& first = m_placed[next.firstSegment];
        m_gaps.read({{block.reference.record, (flank.isReverse ? next : block).reference.end,
                      (flank.isReverse ? block : next).reference.begin},
                     {block.query.record, block.query.end, next.query.begin},
                     &flank == &block ? last : first,
                     flank.isReverse,
                     isReverse(last) == isReverse(first)},
                    m_events);
    }

    /// Its junctions are undone, as if contigs ended there.
    void resolve(const JunctionCycle& cycle)
    {
        std::ranges::copy(cycle.events, std::back_inserter(m_events));
        for (const BlockEnd end : cycle.cuts) {
            const std::optional<BlockEnd> other = end.joined();
            if (!other || !end.facing().joined()) // Nothing is known to be lost at a contig's end.
                continue;
            const Block& block = *(end.isExit() ? end : *other).block;
            const Block& next = *block.after;
            m_gaps.read({{end.record(), (end.isRight ? end : end.facing()).position(),
                          (end.isRight ? end.facing() : end).position()},
                         {block.query.record, block.query.end, next.query.begin},
                         m_placed[end.isExit() ? block.lastSegment : next.firstSegment],
                         end.block->isReverse,
                         false},
                        m_events);
        }
        for (const BlockEnd end : cycle.cuts) {
            if (const std::optional<BlockEnd> other = end.joined())
                (end.isExit() ? end : *other).block->after = (end.isExit() ? *other : end).block->before =
                    nullptr;
        }
    }

    static void absorb(Block& block, Block& next)
    {
        (block.isReverse ? block.reference.begin : block.reference.end) =
            block.isReverse ? next.reference.begin : next.reference.end;
        block.query.end = next.query.end;
        block.lastSegment = next.lastSegment;
        block.bases += next.bases;
        next.leaveQuery();
        next.leaveReference();
    }

    /// Takes in what follows a block, if that follows on as it is, or once it has been turned round.
    bool grow(Block& block)
    {
        Block* next = block.after;
        if (!next || !leadsTo(block, *next))
            return false;
        if (next->isReverse == block.isReverse) {
            readGap(block, *next, block);
            absorb(block, *next);
            return true;
        }
        Block* last = next->after;
        if (!last || !(block.isReverse ? last->right == next && areInOrder(*last, *next)
                                       : last->left == next && areInOrder(*next, *last)))
            return false;
        addBlock(eventOf(Kind::Inversion, *next));
        readGap(block, *next, block);
        const bool isClosed =
            last->isReverse == block.isReverse; // Or else another inversion follows at once.
        if (isClosed)
            readGap(*next, *last, *last);
        absorb(block, *next);
        if (isClosed)
            absorb(block, *last);
        return true;
    }

    /// Joins all that can be joined around a block.
    void settle(Block* block)
    {
        while (block && !block->isGone) {
            Block* const before = block->before;
            if (before && grow(*before))
                block = before;
            else if (Block* const first = before ? before->before : nullptr; first && grow(*first))
                block = first;
            else if (!grow(*block))
                return;
        }
    }

    static Event eventOf(Kind kind, const Block& block)
    {
        return {kind, block.reference, block.query, block.isReverse};
    }

    /// It may lie across a circle's origin. But to turn one arc of a circle is to turn the other.
    void addBlock(Event event)
    {
        const auto [record, begin, end] = event.reference;
        const uint32_t length = m_set.reference.length(record);
        if (begin < end) {
            m_events.push_back(event);
            return;
        }
        std::vector<RecordRange> parts{{record, begin, length}, {record, 0, end}};
        if (event.kind == Kind::Inversion && begin > end && begin - end < length / 2)
            parts = {{record, end, begin}};
        else
            event.whole = {event.reference, event.length()};
        for (const RecordRange& part : parts) {
            event.reference = part;
            event.query.end = event.query.begin + part.length();
            m_events.push_back(event);
            event.isSecondPart = true;
        }
    }

    bool fitsWithout(const Block& block) const
    {
        return block.before != nullptr && block.after != nullptr &&
               block.before->isReverse == block.after->isReverse && leadsTo(*block.before, *block.after);
    }

    /// The reference's bases between two neighbours may be contigs of their own, as in a scaffold's gap.
    bool joinOverContigs(Block& block)
    {
        for (Block* first : {block.before, &block}) {
            const Block* next = first ? first->after : nullptr;
            if (!next || next->isReverse != first->isReverse ||
                !(first->isReverse ? areInOrder(*next, *first) : areInOrder(*first, *next)))
                continue;
            Block* Block::* const onward = first->isReverse ? &Block::left : &Block::right;
            const Block* reached = first->*onward;
            for (uint64_t bases = 0;
                 reached->isAlone() &&
                 (bases += m_explained.contains(reached) ? 0 : reached->bases) <= block.bases;)
                reached = reached->*onward;
            if (reached != next)
                continue;
            const bool isGap =
                m_set.queryGaps.areNear({first->query.record, first->query.end, next->query.begin});
            std::vector<Block*> lones;
            for (Block* lone = first->*onward; lone != next; lone = first->*onward) {
                lones.push_back(lone);
                lone->leaveReference();
            }
            if (first->isReverse)
                std::ranges::reverse(lones);
            if (!isGap)
                addMoveOf(lones);
            settle(first);
            return true;
        }
        return false;
    }

    /// Contigs that lie side by side on the reference have left it together, to a place that none shows.
    void addMoveOf(std::vector<Block*> contigs)
    {
        std::erase_if(contigs, [&](const Block* block) { return m_explained.contains(block); });
        if (contigs.empty())
            return;
        Event move = eventOf(Kind::Translocation, *contigs.front());
        move.query.end += contigs.back()->reference.end > move.reference.end
                              ? contigs.back()->reference.end - move.reference.end
                              : 0;
        move.reference.end = contigs.back()->reference.end;
        addBlock(move);
    }

    /// A block that lies against its neighbour on the reference too, but on the other strand, has not moved.
    bool turnRound(Block& block)
    {
        if (!block.before || !block.after)
            return false;
        const Event inversion = eventOf(Kind::Inversion, block);
        block.isReverse = !block.isReverse;
        if ((block.before->isReverse != block.isReverse || !leadsTo(*block.before, block)) &&
            (block.after->isReverse != block.isReverse || !leadsTo(block, *block.after))) {
            block.isReverse = !block.isReverse;
            return false;
        }
        addBlock(inversion);
        settle(&block);
        return true;
    }

    bool takeOut(Block& block)
    {
        Block* const before = block.before;
        Block* const after = block.after;
        const uint32_t site = before ? before->exit() : after->entry();
        Event move = eventOf(Kind::Translocation, block);
        move.other = RecordRange{(before ? before : after)->reference.record, site, site};
        move.isInverted = block.isReverse != (before ? before : after)->isReverse;
        block.leaveQuery();
        m_explained.insert(&block);
        if (!before || !after) {
            // Two contigs of a draft may well be parts of one chromosome.
            if (m_isDraft || move.other->record == move.reference.record)
                move.kind = Kind::Rearrangement;
            move.openEnd = before ? block.exit() : block.entry();
            noteContigEnd(before ? *before : block, before ? block : *after, move);
            return true;
        }
        // With contigs that end on both sides of its place, a short block is likelier a repeat's other copy.
        constexpr uint64_t longestRepeat = 10'000;
        if (block.bases < longestRepeat && block.left->query.record != block.right->query.record) {
            for (std::size_t index = block.firstSegment; index <= block.lastSegment; ++index)
                m_copies.push_back(index);
        } else {
            addBlock(move);
            m_gaps.noteMoved(block.query);
        }
        block.leaveReference();
        for (Block* neighbour : {before, after, block.left, block.right})
            settle(neighbour);
        return true;
    }

    void noteContigEnd(const Block& first, const Block& next, const Event& move)
    {
        if (first.isReverse == next.isReverse || first.reference.record != next.reference.record) {
            addBlock(move);
            return;
        }
        const uint32_t begin = std::min(first.exit(), next.entry());
        const uint32_t end = std::max(first.exit(), next.entry());
        const bool isFirstLeft = first.exit() < next.entry();
        const Block& inner = isFirstLeft != first.isReverse ? next : first;
        // Its contig may hold only a part of it.
        const RecordRange query{inner.query.record, inner.query.begin, inner.query.begin + end - begin};
        m_turns.push_back({{Kind::Inversion, {first.reference.record, begin, end}, query, inner.isReverse},
                           move,
                           !first.isReverse,
                           isFirstLeft ? first.right == &next : next.right == &first});
    }

    /// The two ends of an inversion may lie in different contigs.
    void pairTurns()
    {
        std::ranges::sort(m_turns, {}, [](const Turn& turn) { return startOf(turn.inversion.reference); });
        for (auto turn = m_turns.begin(); turn != m_turns.end(); ++turn) {
            const RecordRange& own = turn->inversion.reference;
            const uint64_t slack = std::max(1000U, own.length() / 10);
            const auto last = std::find_if(turn, m_turns.end(), [&](const Turn& other) {
                return other.inversion.reference.record != own.record ||
                       other.inversion.reference.begin > own.begin + slack;
            });
            const auto mate = std::find_if(turn + 1, last, [&](const Turn& other) {
                return other.isAtLeftEnd != turn->isAtLeftEnd &&
                       std::cmp_less_equal(std::abs(std::int64_t{other.inversion.reference.end} - own.end),
                                           slack);
            });
            if (mate != last || turn->isSure)
                m_events.push_back(turn->inversion);
            else
                addBlock(turn->otherwise);
            if (mate != last) {
                std::rotate(turn + 1, mate, mate + 1);
                ++turn;
            }
        }
    }

    std::span<const Segment> m_placed;
    bool m_isDraft;
    const AlignmentSet& m_set;
    GapReader m_gaps;
    std::vector<Block> m_blocks;
    std::set<const Block*> m_explained;
    std::vector<Turn> m_turns;
    std::vector<Event> m_events;
    std::vector<std::size_t> m_copies;
};

} // namespace

std::vector<Event> findEvents(Placement& placement, const AlignmentSet& set)
{
    BlockReducer first(placement, set);
    std::vector<Event> events = first.reduce();
    if (first.copies().empty())
        return events;
    // Once they are known as copies, the gaps that they lie in are duplications.
    std::vector<std::size_t> copies = first.copies();
    std::ranges::sort(copies);
    copies.erase(std::ranges::unique(copies).begin(), copies.end());
    placement.unplace(copies);
    return BlockReducer(placement, set).reduce();
}

} // namespace warpbench::genome
