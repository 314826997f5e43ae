#include "core/genome/call/rearrangements.h"

#include "core/genome/call/gap_events.h"

#include <queue>
#include <set>

namespace warpbench::genome {
namespace {

using Kind = Event::Kind;

/// Segments that lie in the same order in both genomes, but for events that are already known. Blocks form a
/// list along each query record, and a ring around each reference record.
struct Block {
    RecordRange reference; ///< It ends before it begins, if it lies across a circle's origin.
    RecordRange query;
    bool isReverse;
    std::size_t firstSegment;
    std::size_t lastSegment;
    uint64_t bases;
    bool isGone = false;
    Block* before = nullptr; ///< Along the query.
    Block* after = nullptr;
    Block* left = nullptr; ///< Along the reference.
    Block* right = nullptr;

    bool isAlone() const { return before == nullptr && after == nullptr; }
    uint32_t entry() const { return isReverse ? reference.end : reference.begin; }
    uint32_t exit() const { return isReverse ? reference.begin : reference.end; }

    void leaveQuery()
    {
        if (before)
            before->after = after;
        if (after)
            after->before = before;
        before = after = nullptr;
    }

    void leaveReference()
    {
        left->right = right;
        right->left = left;
        isGone = true;
    }
};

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
        : m_placed(placement.placed), m_set(set), m_gaps(set, placement)
    {
        m_blocks.reserve(m_placed.size());
        for (const Segment& segment : m_placed) {
            const std::size_t index = m_blocks.size();
            Block& block = m_blocks.emplace_back(Block{segment.reference, segment.query,
                                                       set.alignments[segment.alignment].isReverse, index,
                                                       index, segment.reference.length()});
            if (index > 0 && m_blocks[index - 1].query.record == block.query.record)
                (block.before = &m_blocks[index - 1])->after = &block;
        }
        linkRings();
    }

    std::vector<Event> reduce()
    {
        for (Block& block : m_blocks)
            settle(&block);
        forEachBySize([&](Block& block) { return fitsWithout(block) && takeOut(block); });
        forEachBySize([&](Block& block) { return joinOverContigs(block) || takeOut(block); });
        pairTurns();
        pairMoves();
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

    /// Whether one may follow the other along the reference, perhaps around the origin of a circle.
    bool areInOrder(const Block& left, const Block& right) const
    {
        const uint32_t length = m_set.reference.length(left.reference.record);
        return left.reference.record == right.reference.record &&
               (left.reference.end <= right.reference.begin ||
                length - left.reference.end + right.reference.begin <= std::min(length / 10, 100'000U));
    }

    /// Whether `next` is the reference's next block in the direction of `block`.
    bool leadsTo(const Block& block, const Block& next) const
    {
        return block.isReverse ? block.left == &next && areInOrder(next, block)
                               : block.right == &next && areInOrder(block, next);
    }

    /// Reads the gap between neighbours along the query, as if both had the strand of `flank`.
    void readGap(const Block& block, const Block& next, const Block& flank)
    {
        const uint32_t begin = (flank.isReverse ? next : block).reference.end;
        const uint32_t end = (flank.isReverse ? block : next).reference.begin;
        const uint32_t record = block.reference.record;
        const RecordRange query{block.query.record, block.query.end, next.query.begin};
        const Segment& segment = m_placed[&flank == &block ? block.lastSegment : next.firstSegment];
        if (begin <= end) {
            // An inversion's ends are not exact to the base.
            if (block.isReverse == next.isReverse || std::max(end - begin, query.length()) >= shortestEvent)
                m_gaps.read({record, begin, end}, query, segment, flank.isReverse, m_events);
            return;
        }
        const RecordRange point{query.record, query.end, query.end};
        m_events.push_back({Kind::Origin, {record, 0, 1}, point});
        const RecordRange tail{record, begin, m_set.reference.length(record)};
        if (std::max(tail.length() + end, query.length()) < shortestEvent)
            return;
        // What the query has there may begin with a few bases of the reference, on the side that lacks some.
        m_gaps.read(tail, tail.length() >= end ? query : point, segment, flank.isReverse, m_events);
        m_gaps.read({record, 0, end}, tail.length() >= end ? point : query, segment, flank.isReverse,
                    m_events);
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

    /// VCF cannot run across a circle's origin, so such a block has a part on each side. But to turn one arc
    /// of a circle is to turn the other.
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
        for (const RecordRange& part : parts) {
            event.reference = part;
            event.query.end = event.query.begin + part.length();
            m_events.push_back(event);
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
            for (Block* lone = first->*onward; lone != next; lone = first->*onward) {
                if (!isGap && !m_explained.contains(lone))
                    addBlock(eventOf(Kind::Translocation, *lone));
                lone->leaveReference();
            }
            settle(first);
            return true;
        }
        return false;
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
            m_loose.push_back(move);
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
                m_loose.push_back(turn->otherwise);
            if (mate != last) {
                std::rotate(turn + 1, mate, mate + 1);
                ++turn;
            }
        }
    }

    /// So may those of a moved block. Then both went to the same place.
    void pairMoves()
    {
        constexpr uint32_t slack = 1000;
        const auto targetOf = [](const Event& move) { return startOf(move.other.value_or(move.reference)); };
        std::ranges::stable_sort(m_loose, {}, targetOf);
        for (auto move = m_loose.begin(); move != m_loose.end(); ++move) {
            if (const auto next = move + 1;
                next != m_loose.end() &&
                targetOf(*next) <= std::pair(targetOf(*move).first, targetOf(*move).second + slack) &&
                next->reference.record == move->reference.record && next->isInverted == move->isInverted) {
                const auto [left, right] =
                    std::minmax({move->reference, next->reference},
                                [](const RecordRange& a, const RecordRange& b) { return a.begin < b.begin; });
                if (const std::set ends{move->openEnd, next->openEnd};
                    left.begin < left.end && left.end <= right.begin && ends.contains(left.end) &&
                    ends.contains(right.begin)) {
                    next->reference = {left.record, left.begin, right.end};
                    next->query.end = next->query.begin + right.end - left.begin;
                    next->openEnd.reset();
                    continue;
                }
            }
            addBlock(*move);
        }
    }

    std::span<const Segment> m_placed;
    const AlignmentSet& m_set;
    GapReader m_gaps;
    std::vector<Block> m_blocks;
    std::set<const Block*> m_explained;
    std::vector<Turn> m_turns;
    std::vector<Event> m_loose; ///< Moved blocks at the end of a contig.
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
