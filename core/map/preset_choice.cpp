#include "core/map/preset_choice.h"

#include "core/base/error.h"

#include <algorithm>
#include <cmath>

namespace warpbench::map {

using namespace genome;

namespace {

constexpr uint64_t sampledBases = 4'000'000;
constexpr uint32_t pieceLength = 2000;
constexpr std::size_t mostPieces = 128;

/// What the best alignments of a sample's pieces come to.
struct Likeness {
    double alignedShare = 0;
    std::vector<double> divergences; ///< Sorted.
    EditCounts counts;

    double divergenceAt(double share) const
    {
        return divergences[static_cast<std::size_t>(share * static_cast<double>(divergences.size()))];
    }

    /// Genomes differ mostly by substitutions, and a sequencer's errors are largely gaps.
    bool hasSequencingErrors() const
    {
        return 2 * (counts.insertions + counts.deletions) > counts.mismatched;
    }
};

Likeness likenessOf(const QueryBatch& sample, const Mapper& mapper, const Preset& preset, Seeding seeding,
                    bool areReads)
{
    std::vector<RecordRange> ranges;
    ranges.reserve(sample.records().count());
    for (uint32_t record = 0; record < sample.records().count(); ++record)
        ranges.push_back({record, 0, sample.records().length(record)});
    std::vector<Alignment> best;
    uint64_t alignedBases = 0;
    for (std::vector<Alignment>& found : mapper.mapRanges(sample, ranges, preset, seeding, 0)) {
        if (!found.empty())
            alignedBases += best.emplace_back(std::move(found.front())).query.length();
    }
    // A piece from outside the reference aligns only in its repeats, and says nothing about the rest.
    const auto isPartial = [&](const Alignment& one) {
        return 5 * one.query.length() < 4 * sample.records().length(one.query.record);
    };
    if (areReads && std::ssize(best) - std::ranges::count_if(best, isPartial) >= 8)
        std::erase_if(best, isPartial);

    Likeness likeness;
    for (const Alignment& alignment : best) {
        likeness.divergences.push_back(1 - alignment.counts.gapCompressedIdentity());
        for (const Edit edit : alignment.edits)
            likeness.counts.add(edit);
    }
    std::ranges::sort(likeness.divergences);
    likeness.alignedShare =
        static_cast<double>(alignedBases) / static_cast<double>(sample.records().totalLength());
    return likeness;
}

} // namespace

bool QuerySample::add(const SequenceSet& batch)
{
    m_hasQualities = batch.hasQualities;
    const RecordTable& records = batch.records;
    for (uint32_t record = 0; record < records.count() && m_sizes.bases < sampledBases; ++record) {
        const std::string_view letters(&batch.letters[records.starts[record]], records.length(record));
        const std::size_t stride =
            std::max<std::size_t>(2UL * pieceLength, letters.size() / (4 * mostPieces));
        for (std::size_t offset = 0; offset < letters.size(); offset += stride) {
            const std::string_view piece = letters.substr(offset, pieceLength);
            if (std::ranges::count(piece, 'n', toLower) <= std::ssize(piece) / 10)
                m_pieces.emplace_back(piece);
        }
        m_sizes.add(records.length(record));
    }
    return m_sizes.bases >= sampledBases;
}

double QuerySample::weakShare(const Reference& reference) const
{
    const auto shareOf = [](const auto& forEachBase) {
        double weak = 50; // So that a few bases say little.
        double all = 100;
        forEachBase([&](uint32_t base) {
            weak += base == 0 || base == 3 ? 1 : 0;
            all += base < unknownBit ? 1 : 0;
        });
        return weak / all;
    };
    const double inQuery = shareOf([&](const auto& count) {
        for (const std::string_view piece : m_pieces) {
            for (const char letter : piece.substr(0, pieceLength / 4))
                count(reference.alphabet.queryCodes[static_cast<std::uint8_t>(letter)]);
        }
    });
    const double inReference = shareOf([&](const auto& count) {
        const PackedText& text = reference.volumes.front().text;
        for (uint32_t position = 0; position < text.size(); position += text.size() / 20'000 + 1)
            count(StrandView{text.words().data()}.base(position));
    });
    return std::abs(inQuery - 0.5) > std::abs(inReference - 0.5) ? inQuery : inReference;
}

QuerySample::Choice QuerySample::choosePreset(const Mapper& mapper, const Reference& reference,
                                              const std::stop_token& stop) const
{
    if (m_isAssembly && m_hasQualities && m_sizes.records >= fewestReads)
        throw InputError("A query is FASTQ with many records, so it holds reads, not an assembly.",
                         "Give a BAM file from 'warpbench map' to a variant caller.");
    const Preset& unknown = presetNamed(m_hasQualities ? "map-ont" : "distant");
    if (m_pieces.empty())
        return {unknown, std::nullopt};
    SequenceSet pieces{{}, {recordSeparator}};
    for (std::size_t index = 0; index < m_pieces.size(); index += m_pieces.size() / (2 * mostPieces) + 1) {
        pieces.records.append({}, static_cast<uint32_t>(m_pieces[index].size()));
        pieces.letters.insert(pieces.letters.end(), m_pieces[index].begin(), m_pieces[index].end());
        pieces.letters.push_back(recordSeparator);
    }
    const QueryBatch sample(std::move(pieces), Strands::Forward, reference.alphabet, stop);

    // Most queries are close, and need only the smallest index.
    const Preset& noisy = presetNamed("map-ont");
    const bool areReads = !m_isAssembly && (m_hasQualities || m_sizes.looksLikeReads());
    Likeness likeness = likenessOf(sample, mapper, noisy, Seeding::Accurate, areReads);
    if (likeness.alignedShare < 0.5)
        likeness = likenessOf(sample, mapper, m_hasQualities ? noisy : unknown.suitedTo(weakShare(reference)),
                              Seeding::Sensitive, areReads);
    if (likeness.divergences.empty())
        return {unknown, std::nullopt};

    // Strains are mosaics, and the scores must suit their less alike parts too.
    const double usual = likeness.divergenceAt(0.5);
    const double high = likeness.divergenceAt(0.95);
    const char* name = "distant";
    if (usual > 0.02 && likeness.hasSequencingErrors())
        name = "map-ont";
    else if (usual > 0.02 && m_hasQualities) // Accurate reads of something else than the reference.
        name = "map-hifi";
    else if (usual <= 0.02 && areReads)
        name = usual > 0.006 ? "lr:hq" : "map-hifi";
    else if (high <= 0.005)
        name = "asm5";
    else if (high <= 0.016)
        name = "asm10";
    else if (usual <= 0.08)
        name = "asm20";
    Preset preset = presetNamed(name);
    if (const uint64_t usualLength = m_sizes.bases / m_sizes.records;
        m_sizes.longest < 1000) // Short reads, or genes.
        preset.align.minScore =
            std::min(preset.align.minScore, static_cast<int32_t>(std::max<uint64_t>(40, usualLength / 3)) *
                                                preset.align.scores.bases.match);
    return {preset, usual};
}

} // namespace warpbench::map
