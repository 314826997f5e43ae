#include "core/genome/call/alleles.h"

#include "core/genome/sequence/alphabet.h"

namespace warpbench::genome {
namespace {

struct Allele {
    uint32_t begin;
    uint32_t end;
    std::string letters;

    bool isIndel() const { return (begin == end) != letters.empty(); }

    void trim(std::string_view reference)
    {
        for (; begin < end && !letters.empty() && letters.back() == baseOf(reference[end - 1]); --end)
            letters.pop_back();
        std::size_t same = 0;
        for (; begin < end && same < letters.size() && letters[same] == baseOf(reference[begin]); ++begin)
            ++same;
        letters.erase(0, same);
    }

    /// How far an indel can slide to the left.
    uint32_t slack(std::string_view reference) const
    {
        const auto fromEnd = [&](uint32_t back) {
            return letters.empty() ? baseOf(reference[end - 1 - back])
                                   : letters[letters.size() - 1 - back % letters.size()];
        };
        uint32_t count = 0;
        while (isIndel() && count < begin && fromEnd(count) == baseOf(reference[begin - 1 - count]))
            ++count;
        return count;
    }
};

} // namespace

std::span<const Variant> VariantList::beginningIn(uint32_t begin, uint32_t end) const
{
    return {std::ranges::lower_bound(m_variants, begin, {}, &Variant::begin),
            std::ranges::lower_bound(m_variants, end, {}, &Variant::begin)};
}

std::span<const Variant> VariantList::touching(uint32_t begin, uint32_t end) const
{
    return {std::ranges::lower_bound(m_variants, begin, {}, &Variant::end),
            std::ranges::upper_bound(m_variants, end, {}, &Variant::begin)};
}

void VariantList::append(uint32_t begin, uint32_t end, std::string_view letters, uint32_t event)
{
    m_variants.push_back({begin, end, m_letters.size(), static_cast<uint32_t>(letters.size()), event});
    m_letters += letters;
}

void VariantList::appendNormalised(std::string_view reference, uint32_t begin, uint32_t end,
                                   std::string letters, uint32_t event)
{
    Allele allele{begin, end, std::move(letters)};
    allele.trim(reference);
    uint32_t slack = allele.slack(reference);
    // An indel is written with the base before it, which only a SNP may change.
    while (!m_variants.empty() && allele.isIndel() &&
           allele.begin - slack < m_variants.back().end + (m_variants.back().isSnp() ? 0 : 1)) {
        const Variant last = m_variants.back();
        m_variants.pop_back();
        allele.letters.insert(0, std::string(lettersOf(last)) +
                                     orientedLetters(reference, {0, last.end, allele.begin}, false));
        allele.begin = last.begin;
        event = event == Variant::noEvent ? last.event : event;
        allele.trim(reference);
        slack = allele.slack(reference);
    }
    if (allele.isIndel())
        m_leftmost = std::min(m_leftmost, allele.begin - slack);
    if (const std::size_t size = allele.letters.size(); size > 0)
        std::ranges::rotate(allele.letters, allele.letters.end() - static_cast<std::ptrdiff_t>(slack % size));

    constexpr uint32_t longestSplit = 10; // Neighbouring SNPs are commoner than such a replacement.
    if (const uint32_t length = allele.end - allele.begin;
        length != allele.letters.size() || length > longestSplit) {
        append(allele.begin - slack, allele.end - slack, allele.letters, event);
        return;
    }
    for (uint32_t position = allele.begin; const char& letter : allele.letters) {
        if (letter != baseOf(reference[position]))
            append(position, position + 1, {&letter, 1});
        ++position;
    }
}

bool VariantList::tryAppend(const VariantList& later)
{
    if (!m_variants.empty() && later.m_leftmost <= m_variants.back().end)
        return false;
    for (const Variant& variant : later.m_variants)
        m_variants.emplace_back(variant).firstLetter += m_letters.size();
    m_letters += later.m_letters;
    m_leftmost = std::min(m_leftmost, later.m_leftmost);
    return true;
}

void VariantList::moveTo(VariantList& other, const std::function<bool(const Variant&)>& isTaken)
{
    std::erase_if(m_variants, [&](const Variant& variant) {
        const bool goes = isTaken(variant);
        if (goes)
            other.append(variant.begin, variant.end, lettersOf(variant), variant.event);
        return goes;
    });
}

void VariantList::renumberEvents(const std::function<uint32_t(const Variant&)>& numberOf)
{
    for (Variant& variant : m_variants) {
        if (variant.event != Variant::noEvent)
            variant.event = numberOf(variant);
    }
}

void VariantList::sort()
{
    std::ranges::stable_sort(m_variants, {}, &Variant::begin);
}

} // namespace warpbench::genome
