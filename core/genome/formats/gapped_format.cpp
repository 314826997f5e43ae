#include "core/genome/formats/gapped_format.h"

#include "core/base/parallel.h"

#include <array>
#include <charconv>

namespace warpbench::genome {

std::vector<TextBuffer> GappedFormat::format(const QueryBatch& batch, std::span<const Alignment> alignments,
                                             const std::stop_token& stop) const
{
    const uint32_t recordCount = batch.records().count();
    const std::size_t chunkSize = recordCount / 64 + 1;
    std::vector<std::vector<TextBuffer>> chunks(divideRoundingUp(recordCount, chunkSize));
    parallelChunks(recordCount, chunkSize, stop, [&](std::size_t begin, std::size_t end) {
        const auto recordOf = [](const Alignment& alignment) { return alignment.query.record; };
        chunks[begin / chunkSize].emplace_back();
        for (auto record = static_cast<uint32_t>(begin); record < end; ++record)
            appendRecord(chunks[begin / chunkSize],
                         {batch, record, std::ranges::equal_range(alignments, record, {}, recordOf)});
    });
    std::vector<TextBuffer> texts;
    for (std::vector<TextBuffer>& chunk : chunks)
        std::ranges::move(chunk, std::back_inserter(texts));
    return texts;
}

void appendRows(std::vector<TextBuffer>& texts, std::span<const Alignment> alignments,
                const std::function<void(TextBuffer&, std::size_t)>& appendRow)
{
    constexpr std::size_t editsPerText = 1 << 17;
    std::size_t edits = 0;
    for (const Alignment& alignment : alignments)
        edits += alignment.edits.size();
    const std::size_t count = std::min(alignments.size(), edits / editsPerText + 1);
    const std::size_t first = texts.size() - 1;
    const auto fill = [&](std::size_t text) {
        for (std::size_t row = alignments.size() * text / count; row < alignments.size() * (text + 1) / count;
             ++row)
            appendRow(texts[first + text], row);
    };
    if (count > 1) {
        texts.resize(first + count);
        parallelFor(count, [&](std::size_t text) {
            texts[first + text].reserve(editsPerText * 7);
            fill(text);
        });
    } else if (count == 1) {
        fill(0);
    }
}

void appendTags(TextBuffer& out, const Alignment& alignment)
{
    // Enough digits for one difference in a chromosome.
    std::array<char, 32> divergence{};
    const char* end =
        std::to_chars(divergence.data(), divergence.data() + divergence.size(),
                      1 - alignment.counts.gapCompressedIdentity(), std::chars_format::general, 4)
            .ptr;
    out << "\ttp:A:" << "PIS"[static_cast<int>(alignment.role)]
        << "\tde:f:" << std::string_view(divergence.data(), end)
        << "\tAS:i:" << std::min<std::int64_t>(alignment.score, std::numeric_limits<int32_t>::max());
}

} // namespace warpbench::genome
