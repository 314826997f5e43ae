#pragma once

#include "core/base/bulk_vector.h"
#include "core/genome/call/regions.h"

#include <functional>

namespace warpbench::genome {

/// Other bases in the place of some of the reference's. Either may be none.
struct Variant {
    static constexpr uint32_t noEvent = ~0U;

    uint32_t begin;
    uint32_t end;
    std::size_t firstLetter; ///< Among those of its list.
    uint32_t letterCount;
    uint32_t event = noEvent; ///< Among its haplotype's.

    uint32_t length() const { return end - begin; }
    bool isSnp() const { return length() == 1 && letterCount == 1; }
    bool isIndel() const { return length() == 0 || letterCount == 0; }
};

/// Changes to one record of the reference, in their order.
class VariantList {
public:
    std::span<const Variant> all() const { return m_variants; }

    std::string_view lettersOf(const Variant& variant) const
    {
        return std::string_view(m_letters).substr(variant.firstLetter, variant.letterCount);
    }

    /// Those that begin from `begin` up to `end`.
    std::span<const Variant> beginningIn(uint32_t begin, uint32_t end) const;

    /// The same, with one that reaches in from before, and an insertion at `end`. None may overlap another.
    std::span<const Variant> touching(uint32_t begin, uint32_t end) const;

    /// As it is.
    void append(uint32_t begin, uint32_t end, std::string_view letters, uint32_t event = Variant::noEvent);

    /// As short and as far left as it can be. If that runs into the one before, the two become one, so that
    /// together they still give the query. `reference` is the whole record.
    void appendNormalised(std::string_view reference, uint32_t begin, uint32_t end, std::string letters,
                          uint32_t event = Variant::noEvent);

    /// Appends a list that was made by itself, unless one of its indels might have run into these.
    bool tryAppend(const VariantList& later);

    void reserve(std::size_t count) { m_variants.reserve(count); }

    /// Moves those that `isTaken` picks to another list.
    void moveTo(VariantList& other, const std::function<bool(const Variant&)>& isTaken);

    /// Gives those that have an event the one that `numberOf` returns.
    void renumberEvents(const std::function<uint32_t(const Variant&)>& numberOf);

    void sort();

private:
    BulkVector<Variant> m_variants;
    std::string m_letters;
    uint32_t m_leftmost = ~0U; ///< That any indel has reached.
};

} // namespace warpbench::genome
