#include "core/genome/seed/page_set.h"

namespace warpbench::genome {
namespace {

/// How far two texts agree backwards from two positions, up to `limit`.
uint32_t lengthBefore(const TextView& reference, const TextView& query, uint32_t referenceStart,
                      uint32_t queryStart, uint32_t limit)
{
    uint32_t length = 0;
    for (uint32_t steps = 0; length < limit && reference.symbol(referenceStart - length - 1) ==
                                                   query.symbol(queryStart - length - 1);
         ++steps) {
        ++length;
        if (isTimeToSkip(steps))
            length += repeatedLength<true>({reference, referenceStart - length}, {query, queryStart - length},
                                           length);
    }
    return std::min(length, limit);
}

} // namespace

bool Page::isCutShort(const RawMatch& match, const TextView& query) const
{
    const bool isAtBegin = match.reference == 1;
    const bool isAtEnd = match.reference + match.length == text->size() - 1;
    return (isAtBegin && volume->text.view().symbol(begin - 1) == query.symbolBefore(match.query)) ||
           (isAtEnd && volume->text.view().symbol(end) == query.symbol(match.query + match.length));
}

PageSet::PageSet(const Reference& reference, uint32_t maxPageSize, uint32_t minLength,
                 const std::stop_token& stop)
    : m_minLength(minLength), m_seamRadius(std::clamp(minLength - 1, 1U, 63U))
{
    for (const Volume& volume : reference.volumes) {
        if (volume.text.size() <= maxPageSize)
            m_pages.push_back({&volume, 1, volume.text.size() - 1, &volume.text});
        else
            cut(volume, maxPageSize, stop);
    }
    if (!m_pagesAfterCuts.empty())
        packSeams(stop);
}

void PageSet::cut(const Volume& volume, uint32_t maxPageSize, const std::stop_token& stop)
{
    const uint64_t inner = volume.text.size() - 2;
    const uint64_t count = divideRoundingUp(inner, maxPageSize - 2);
    for (uint64_t index = 0; index < count; ++index) {
        const auto begin = static_cast<uint32_t>(1 + inner * index / count);
        const auto end = static_cast<uint32_t>(1 + inner * (index + 1) / count);
        if (index > 0)
            m_pagesAfterCuts.push_back(m_pages.size());
        m_pages.push_back({&volume, begin, end, &m_texts.emplace_back(volume.text, begin, end, stop)});
    }
}

/// As |seam|seam|, with stops where a seam would reach beyond its volume.
void PageSet::packSeams(const std::stop_token& stop)
{
    const TextView any = m_pages.front().text->view();
    const auto symbolAt = [&](uint32_t position) {
        if (position % seamStride() == 0)
            return any.stop;
        const Page& page = m_pages[m_pagesAfterCuts[position / seamStride()]];
        const std::int64_t inVolume = std::int64_t{page.begin} - m_seamRadius + position % seamStride() - 1;
        const TextView whole = page.volume->text.view();
        return inVolume >= 0 && inVolume < whole.size ? whole.symbol(static_cast<uint32_t>(inVolume))
                                                      : any.stop;
    };
    const auto source = [&](uint32_t position, std::span<std::uint8_t> codes) {
        std::ranges::generate(codes, [&] { return static_cast<std::uint8_t>(symbolAt(position++)); });
    };
    m_texts.emplace_back(static_cast<uint32_t>(m_pagesAfterCuts.size()) * seamStride() + 1, any.symbolShift,
                         any.stop, source, stop);
}

RawMatch PageSet::completed(const RawMatch& inSeams, const TextView& query) const
{
    const std::size_t pageIndex = m_pagesAfterCuts[inSeams.reference / seamStride()];
    const Page& page = m_pages[pageIndex];
    const TextView whole = page.volume->text.view();
    const uint32_t queryAtCut =
        inSeams.query + m_seamRadius + 1 - static_cast<uint32_t>(inSeams.reference % seamStride());

    const uint32_t pageBefore = page.begin - m_pages[pageIndex - 1].begin;
    const uint32_t before = lengthBefore(whole, query, page.begin, queryAtCut, pageBefore + 1);
    if (before > pageBefore)
        return {};
    const SearchView view{{whole, {}, nullptr, nullptr, nullptr}, query, 0, Selection::All};
    const uint32_t length =
        WordComparer().matchLength(view, page.begin - before, queryAtCut - before, before, unlimited);
    return {page.volume->start + page.begin - before, queryAtCut - before,
            length >= m_minLength ? length : 0};
}

} // namespace warpbench::genome
