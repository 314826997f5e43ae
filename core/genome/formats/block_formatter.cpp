#include "core/genome/formats/block_formatter.h"

#include "core/base/parallel.h"

namespace warpbench::genome {
namespace {

constexpr std::size_t sliceBytes = 1 << 19;
constexpr std::size_t slicesAtOnce = 32;
constexpr std::size_t likelyHeaderBytes = 24;

} // namespace

void BlockFormatter::format(const MatchBlock& block, const TextSink& sink, const std::stop_token& stop)
{
    const std::vector<Slice> slices = slice(block);
    for (std::size_t first = 0; first < slices.size(); first += slicesAtOnce) {
        std::vector<TextBuffer> texts(std::min(slicesAtOnce, slices.size() - first));
        parallelChunks(texts.size(), 1, stop, [&](std::size_t index, std::size_t /*end*/) {
            texts[index] = formatSlice(*block.batch, slices[first + index]);
        });
        sink(std::move(texts));
    }
}

std::vector<BlockFormatter::Slice> BlockFormatter::slice(const MatchBlock& block)
{
    std::vector<Slice> slices;
    const auto add = [&](std::span<const RawMatch> matches, uint32_t lastPosition, std::size_t rowBytes) {
        const uint32_t endHeader = block.batch->strandsUpTo(lastPosition);
        slices.push_back(
            {matches, m_headersDone, endHeader, rowBytes + (endHeader - m_headersDone) * likelyHeaderBytes});
        m_headersDone = endHeader;
    };

    auto begin = block.matches.begin();
    std::size_t bytes = 0;
    for (auto match = begin; match != block.matches.end(); ++match) {
        bytes += m_format.rowBytes(*match);
        if (bytes >= sliceBytes) {
            add({begin, match + 1}, match->query, std::exchange(bytes, 0));
            begin = match + 1;
        }
    }
    add({begin, block.matches.end()}, block.searchedTo, bytes);
    if (block.endsBatch())
        m_headersDone = 0;
    return slices;
}

TextBuffer BlockFormatter::formatSlice(const QueryBatch& batch, const Slice& slice) const
{
    TextBuffer out;
    out.reserve(slice.likelyBytes);
    uint32_t header = slice.firstHeader;
    const auto appendHeadersUpTo = [&](uint32_t end) {
        for (; header < end; ++header)
            m_format.appendHeader(out, batch, batch.strand(header));
    };
    if (!slice.matches.empty()) {
        StrandCursor cursor(batch, slice.matches.front().query);
        for (const RawMatch& match : slice.matches) {
            const QueryStrand& strand = cursor.advanceTo(match.query);
            appendHeadersUpTo(cursor.index() + 1);
            m_format.appendRow(out, batch, strand, match);
        }
    }
    appendHeadersUpTo(slice.endHeader);
    return out;
}

} // namespace warpbench::genome
