#include "core/genome/extend/edit_path.h"

#include <algorithm>
#include <array>

namespace warpbench::genome {
namespace {

bool isGap(Edit edit)
{
    return edit.kind() == EditKind::Insertion || edit.kind() == EditKind::Deletion;
}

/// A long gap costs little more than its opening, for as much as it shifts the diagonal. What a gap of the
/// other kind takes back of that is no indel but unrelated sequence, and is paid for.
class GapCosts {
public:
    explicit GapCosts(const TwoPieceScores& scores) : m_scores(scores) {}

    int32_t costOf(Edit gap)
    {
        constexpr uint32_t fullyPaid = 24;
        if (gap.length() <= fullyPaid)
            return m_scores.gapCost(gap.length());
        const std::int64_t before = std::abs(m_shift);
        m_shift += std::int64_t{gap.referenceLength()} - gap.queryLength();
        m_matchesSince = 0;
        const auto undone = static_cast<int32_t>(before + gap.length() - std::abs(m_shift));
        return m_scores.gapCost(fullyPaid) + undone / 2 * m_scores.longExtend;
    }

    void pass(Edit edit)
    {
        constexpr uint32_t beyondChance = 60;
        m_matchesSince += edit.kind() == EditKind::Match ? edit.length() : 0;
        m_shift = m_matchesSince < beyondChance ? m_shift : 0;
    }

private:
    const TwoPieceScores& m_scores;
    std::int64_t m_shift = 0;
    uint32_t m_matchesSince = 0;
};

} // namespace

void EditPath::append(std::span<const Edit> more)
{
    for (const Edit edit : more) {
        appendEdit(edits, edit.kind(), edit.length());
        end = end.after(edit);
    }
}

void EditPath::appendUngapped(const SequencePair& pair, uint32_t length)
{
    uint32_t done = 0;
    pair.forEachMismatchIn({end.reference, end.query, length}, {}, [&](uint32_t offset, int32_t /*score*/) {
        appendEdit(edits, EditKind::Match, offset - std::exchange(done, offset + 1));
        appendEdit(edits, EditKind::Mismatch, 1);
    });
    appendEdit(edits, EditKind::Match, length - done);
    end = {end.reference + length, end.query + length};
}

void EditPath::prependBackwards(std::span<const Edit> more)
{
    for (const Edit edit : more)
        begin = begin.before(edit);
    if (!more.empty() && !edits.empty() && edits.front().kind() == more.front().kind() &&
        edits.front().length() + more.front().length() <= Edit::maxLength) {
        edits.front() = Edit::of(edits.front().kind(), edits.front().length() + more.front().length());
        more = more.subspan(1);
    }
    edits.insert(edits.begin(), more.rbegin(), more.rend());
}

void EditPath::clipTo(uint32_t first, uint32_t last)
{
    const std::vector<Edit> all = std::exchange(edits, {});
    end = begin;
    for (const Edit edit : all) {
        const uint32_t before = std::min(edit.referenceLength(), first - std::min(first, end.reference));
        if (end.reference < first)
            begin = end = end.after(edit.referenceLength() == 0 ? edit : Edit::of(edit.kind(), before));
        if (end.reference >= first && end.reference < last)
            append(std::array{
                Edit::of(edit.kind(), std::min(edit.length() - before, edit.kind() == EditKind::Insertion
                                                                           ? edit.length()
                                                                           : last - end.reference))});
    }
    trimToMatches();
}

void EditPath::trimToMatches()
{
    for (; !edits.empty() && edits.back().kind() != EditKind::Match; edits.pop_back())
        end = end.before(edits.back());
    auto first = edits.begin();
    for (; first != edits.end() && first->kind() != EditKind::Match; ++first)
        begin = begin.after(*first);
    edits.erase(edits.begin(), first);
}

void EditPath::alignIndelsLeft(const SequencePair& pair)
{
    std::vector<Edit> moved;
    moved.reserve(edits.size() + 16);
    std::vector<Edit> passed;
    PathPoint point = begin;
    for (const Edit edit : edits) {
        const bool isDeletion = edit.kind() == EditKind::Deletion;
        const StrandView& text = isDeletion ? pair.reference : pair.query;
        uint32_t start = isDeletion ? point.reference : point.query;
        uint32_t length = edit.length();
        // Where the text repeats, the gap passes columns without changing their bases.
        while (isGap(edit) && !moved.empty()) {
            const Edit last = moved.back();
            if (isGap(last) && last.kind() != edit.kind())
                break;
            moved.pop_back();
            if (isGap(last)) { // The two go on as one.
                start -= last.length();
                length += last.length();
                continue;
            }
            const uint32_t shift = extendUngapped(text.before(start), text.before(start + length),
                                                  last.length() - (moved.empty() ? 1 : 0), {1, -1, -1}, 0)
                                       .length;
            appendEdit(moved, last.kind(), last.length() - shift);
            appendEdit(passed, last.kind(), shift);
            start -= shift;
            if (shift < last.length())
                break;
        }
        appendEdit(moved, edit.kind(), length);
        for (; !passed.empty(); passed.pop_back())
            appendEdit(moved, passed.back().kind(), passed.back().length());
        point = point.after(edit);
    }
    edits = std::move(moved);
}

bool EditPath::absorb(const EditPath& later)
{
    std::size_t own = edits.size();
    PathPoint here = end;
    while (own > 0 && here.reference > later.begin.reference)
        here = here.before(edits[--own]);

    PathPoint there = later.begin;
    for (std::size_t other = 0; own < edits.size() && other < later.edits.size();) {
        const PathPoint hereNext = here.after(edits[own]);
        const PathPoint thereNext = there.after(later.edits[other]);
        if (edits[own].kind() == EditKind::Match && later.edits[other].kind() == EditKind::Match &&
            here.diagonal() == there.diagonal() && here.query < thereNext.query &&
            there.query < hereNext.query) {
            if (later.end.query > end.query) {
                edits.resize(own);
                appendEdit(edits, EditKind::Match, thereNext.query - here.query);
                end = thereNext;
                append(std::span(later.edits).subspan(other + 1));
            }
            return true;
        }
        if (hereNext.reference <= thereNext.reference) {
            here = hereNext;
            ++own;
        } else {
            there = thereNext;
            ++other;
        }
    }
    return false;
}

std::vector<int32_t> editScoresOf(const EditPath& path, const SequencePair& pair, const AlignRules& rules)
{
    const BaseScores& bases = rules.scores.bases;
    std::vector<int32_t> scores;
    scores.reserve(path.edits.size());
    PathPoint point = path.begin;
    for (GapCosts gaps(rules.scores); const Edit edit : path.edits) {
        int32_t& score = scores.emplace_back();
        if (isGap(edit))
            score = -gaps.costOf(edit);
        else if (edit.kind() == EditKind::Match)
            score = static_cast<int32_t>(edit.length()) * bases.match;
        for (uint32_t offset = 0; edit.kind() == EditKind::Mismatch && offset < edit.length(); ++offset)
            score += bases.of(pair.reference.base(point.reference + offset),
                              pair.query.base(point.query + offset));
        gaps.pass(edit);
        point = point.after(edit);
    }
    return scores;
}

} // namespace warpbench::genome
