#pragma once

#include "core/genome/seed/search.h"
#include "core/genome/sequence/reference.h"

#include <list>

namespace warpbench::genome {

/// A part of the reference that is indexed by itself.
struct Page {
    const Volume* volume;
    uint32_t begin; ///< In the volume.
    uint32_t end;
    const PackedText* text; ///< Those symbols between two stops.

    /// From a position in its text to one in the whole reference.
    uint64_t wholePosition(uint64_t position) const { return volume->start + begin + position - 1; }

    /// Whether a match found in its text would grow beyond it. Such a match belongs to the seams.
    bool isCutShort(const RawMatch& match, const TextView& query) const;
};

/// A reference cut into pages, wherever the cuts may fall.
///
/// A match that crosses a cut is in no page. Those come from one more index, of the seams: the few symbols on
/// both sides of every cut.
class PageSet {
public:
    PageSet(const Reference& reference, uint32_t maxPageSize, uint32_t minLength,
            const std::stop_token& stop);

    /// Its pages point into it, so it may be moved but not copied.
    PageSet(PageSet&&) = default;

    const std::vector<Page>& pages() const { return m_pages; }

    /// Null if there is no cut.
    const PackedText* seams() const { return m_pagesAfterCuts.empty() ? nullptr : &m_texts.back(); }

    /// To find every match across a cut in the seams.
    SearchOptions seamOptions() const { return {m_seamRadius + 1, Selection::All}; }

    /// The whole match that one in the seams is part of. Its length is 0 if it is too short, or if it also
    /// crosses an earlier cut, whose seam gives it too.
    RawMatch completed(const RawMatch& inSeams, const TextView& query) const;

private:
    uint32_t seamStride() const { return 2 * m_seamRadius + 1; }
    void cut(const Volume& volume, uint32_t maxPageSize, const std::stop_token& stop);
    void packSeams(const std::stop_token& stop);

    uint32_t m_minLength;
    uint32_t m_seamRadius;
    std::vector<Page> m_pages;
    std::vector<std::size_t> m_pagesAfterCuts;
    std::list<PackedText> m_texts;
};

} // namespace warpbench::genome
