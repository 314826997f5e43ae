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
    std::vector<TextBuffer> texts(divideRoundingUp(recordCount, chunkSize));
    parallelChunks(recordCount, chunkSize, stop, [&](std::size_t begin, std::size_t end) {
        const auto recordOf = [](const Alignment& alignment) { return alignment.query.record; };
        for (auto record = static_cast<uint32_t>(begin); record < end; ++record)
            appendRecord(texts[begin / chunkSize],
                         {batch, record, std::ranges::equal_range(alignments, record, {}, recordOf)});
    });
    return texts;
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
