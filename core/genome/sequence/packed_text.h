#pragma once

#include "core/base/bulk_vector.h"
#include "core/genome/sequence/text_view.h"

#include <functional>
#include <span>
#include <stop_token>

namespace warpbench::genome {

/// Below 2^32 by enough for any look-ahead.
constexpr uint32_t maxTextSize = 4'100'000'000;

/// Owns the host memory behind a TextView.
class PackedText {
public:
    /// Writes the codes of consecutive positions, the first of which is `begin`. Called from many threads.
    using CodeSource = std::function<void(uint32_t begin, std::span<std::uint8_t> codes)>;

    PackedText() = default;
    PackedText(uint32_t size, uint32_t symbolShift, uint32_t stopCode, const CodeSource& source,
               const std::stop_token& stop);

    /// The symbols of `whole` from `begin`, which is not 0, up to `end`, between two stops.
    PackedText(const PackedText& whole, uint32_t begin, uint32_t end, const std::stop_token& stop);

    uint32_t size() const { return m_size; }
    std::span<const uint64_t> words() const { return m_words; }
    std::span<const TandemRepeat> repeats() const { return m_repeats; }
    TextView view() const;

private:
    BulkVector<uint64_t> m_words;
    std::vector<TandemRepeat> m_repeats;
    uint32_t m_size = 0;
    uint32_t m_symbolShift = 0;
    uint32_t m_stopCode = 0;
};

} // namespace warpbench::genome
