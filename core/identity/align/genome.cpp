#include "core/identity/align/genome.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/genome/sequence/alphabet.h"
#include "core/input/checksum.h"

#include <numeric>
#include <ranges>

namespace warpbench::identity {

Genome Genome::of(const genome::SequenceSet& sequences)
{
    static const genome::CodeTable codes = [] {
        genome::CodeTable table;
        for (std::size_t letter = 0; letter < table.size(); ++letter) {
            const std::size_t place =
                std::string_view("ACGT").find(genome::toUpper(static_cast<char>(letter)));
            table[letter] = static_cast<std::uint8_t>(place < 4 ? 1U << place : unknownBase);
        }
        return table;
    }();
    const genome::RecordTable& records = sequences.records;
    const auto tilesOf = [&](uint32_t record) {
        return divideRoundingUp(uint64_t{records.length(record)} + blankBases, tileBases);
    };
    uint64_t tiles = 2;
    for (uint32_t record = 0; record < records.count(); ++record)
        tiles += tilesOf(record);
    if (tiles * tileBases > mostBases)
        throw InputError(
            QString("It is too large: the limit for one genome is %1.").arg(formatBases(mostBases)));

    Genome genome;
    genome.words.resize(tiles * tileBases / wordBases);
    for (uint64_t start = tileBases, record = 0; record < records.count();
         start += tilesOf(record++) * tileBases) {
        const char* letters = sequences.letters.data() + records.starts[record];
        for (uint64_t offset = 0, length = records.length(record); offset < length; offset += wordBases) {
            uint64_t word = 0;
            for (uint64_t place = std::min<uint64_t>(wordBases, length - offset); place-- > 0;)
                word = word << 4 | codes[static_cast<std::uint8_t>(letters[offset + place])];
            genome.words[(start + offset) / wordBases] = word;
            genome.knownBases += countMarks(matchesOf(word, word) & ~unknownsOf(word, word));
        }
    }
    Checksum checksum;
    checksum.add(
        {reinterpret_cast<const char*>(genome.words.data()), genome.words.size() * sizeof(uint64_t)});
    genome.hash = checksum.text().right(16).toULongLong(nullptr, 16);
    return genome;
}

SeedIndex::SeedIndex(const Genome& indexed)
    : genome(indexed),
      bucketShift(32 - std::clamp<uint32_t>(std::bit_width(indexed.knownBases / 4), 4, 28)),
      bucketStarts((std::size_t{1} << (32 - bucketShift)) + 1)
{
    std::vector<std::pair<uint32_t, uint32_t>> seeds; // The bucket and the entry.
    seeds.reserve(genome.knownBases / 4 + genome.knownBases / 64);
    SeedRoller seed;
    genome.forEachBase([&](uint32_t position, uint32_t base) {
        if (seed.take(base))
            seeds.emplace_back(seed.hash() >> bucketShift,
                               2 * (position + 1 - seedBases) + (seed.isReverse() ? 1 : 0));
    });
    for (const auto& [bucket, entry] : seeds)
        ++bucketStarts[bucket];
    std::partial_sum(bucketStarts.begin(), bucketStarts.end(), bucketStarts.begin());
    entries.resize(seeds.size());
    for (const auto& [bucket, entry] : std::views::reverse(seeds))
        entries[--bucketStarts[bucket]] = entry;
}

} // namespace warpbench::identity
