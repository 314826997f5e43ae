#include "core/genome/seed/strand_probe.h"

#include "core/base/parallel.h"
#include "core/genome/sequence/query_batch.h"

#include <atomic>
#include <unordered_map>

namespace warpbench::genome {
namespace {

constexpr std::size_t mostPieces = 4096;

/// Only every sixteenth position of the reference is looked up, so a piece has seeds at twice as many in a
/// row.
constexpr uint32_t step = 16;
constexpr uint32_t filterBits = 23;

uint64_t hashOf(const TextView& text, uint32_t position, uint32_t length)
{
    uint64_t hash = 0;
    for (uint32_t done = 0; done < length; done += text.symbolsPerWord()) {
        const uint32_t spare = text.symbolsPerWord() - std::min(length - done, text.symbolsPerWord());
        hash = (std::rotl(hash, 31) ^ text.word(position + done) >> (spare << text.symbolShift)) *
               0x9e3779b97f4a7c15;
    }
    return hash;
}

std::size_t filterSlot(const TextView& text, uint32_t position)
{
    return hashOf(text, position, step) >> (64 - filterBits);
}

SequenceSet asRecords(const std::vector<std::string>& pieces)
{
    SequenceSet set;
    for (const std::string& piece : pieces) {
        set.letters.push_back(recordSeparator);
        set.records.names.append("");
        set.records.starts.push_back(set.letters.size());
        set.letters.insert(set.letters.end(), piece.begin(), piece.end());
    }
    set.letters.push_back(recordSeparator);
    set.records.starts.push_back(set.letters.size());
    return set;
}

} // namespace

StrandProbe::StrandProbe(const MatchOptions& options)
    : m_strands(options.strands), m_seedLength(std::clamp(options.minLength, 20U, 1000U))
{
}

void StrandProbe::sample(const SequenceSet& queries)
{
    const RecordTable& records = queries.records;
    const uint64_t end = m_lettersBefore + queries.letters.size() - 1;
    for (uint64_t next = 0; (next = m_pieces.size() * m_stride) < end;) {
        if (m_pieces.size() == mostPieces) {
            for (std::size_t index = 0; index < mostPieces / 2; ++index)
                m_pieces[index] = m_pieces[2 * index];
            m_pieces.resize(mostPieces / 2);
            m_stride *= 2;
        }
        const uint64_t position = next - m_lettersBefore + 1;
        const uint32_t record = records.recordAt(position);
        const uint32_t length = std::min(records.length(record), m_seedLength + 2 * step - 1);
        const uint32_t offset = std::min(records.offsetIn(record, position), records.length(record) - length);
        m_pieces.emplace_back(&queries.letters[records.starts[record] + offset], length);
    }
    m_lettersBefore = end;
}

double StrandProbe::otherStrandShare(const Reference& reference, const std::stop_token& stop) const
{
    if (m_pieces.empty())
        return 0;
    const QueryBatch pieces(asRecords(m_pieces), Strands::Both, reference.alphabet, stop);
    const TextView query = pieces.text().view();
    std::vector<bool> filter(std::size_t{1} << filterBits);
    std::unordered_map<uint64_t, std::atomic<bool>> isFound;
    std::vector<std::vector<const std::atomic<bool>*>> seedsOfStrand(pieces.strandCount());
    for (uint32_t index = 0; index < pieces.strandCount(); ++index) {
        const QueryStrand strand = pieces.strand(index);
        for (uint32_t position = strand.start; position + m_seedLength <= strand.end(); ++position) {
            filter[filterSlot(query, position)] = true;
            seedsOfStrand[index].push_back(&isFound[hashOf(query, position, m_seedLength)]);
        }
    }

    for (const Volume& volume : reference.volumes) {
        const TextView text = volume.text.view();
        const uint32_t count = (text.size - std::min(text.size, m_seedLength)) / step + 1;
        parallelChunks(text.size < m_seedLength ? 0 : count, 1 << 16, stop,
                       [&](std::size_t begin, std::size_t end) {
                           for (auto position = static_cast<uint32_t>(begin * step); position < end * step;
                                position += step) {
                               if (!filter[filterSlot(text, position)])
                                   continue;
                               if (const auto seed = isFound.find(hashOf(text, position, m_seedLength));
                                   seed != isFound.end())
                                   seed->second.store(true, std::memory_order_relaxed);
                           }
                       });
    }

    const auto matches = [&](std::size_t piece, bool isReverse) {
        return std::ranges::any_of(seedsOfStrand[2 * piece + (isReverse ? 1 : 0)],
                                   [](const std::atomic<bool>* seed) { return seed->load(); });
    };
    const bool isReverseSearched = m_strands == Strands::Reverse;
    double missed = 0;
    for (std::size_t piece = 0; piece < m_pieces.size(); ++piece)
        missed += matches(piece, !isReverseSearched) && !matches(piece, isReverseSearched) ? 1 : 0;
    return missed / static_cast<double>(m_pieces.size());
}

} // namespace warpbench::genome
