#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

Reference::Reference(SequenceSet sequences, bool onlyAcgt, const std::stop_token& stop,
                     uint32_t maxVolumeSize)
    : records(std::move(sequences.records)), letters(std::move(sequences.letters))
{
    const LetterCounts counts = onlyAcgt ? LetterCounts{} : countLetters(letters, stop);
    matchableNs = counts['n'];
    alphabet = Alphabet::forReference(counts, onlyAcgt);

    for (auto first = records.starts.begin(), last = first; first + 1 != records.starts.end(); first = last) {
        const uint64_t start = *first - 1;
        last = std::upper_bound(first + 2, records.starts.end(), start + maxVolumeSize) - 1;
        const auto source = [&](uint32_t begin, std::span<std::uint8_t> codes) {
            translate(&letters[start + begin], alphabet.referenceCodes, codes);
        };
        volumes.push_back({start, PackedText(static_cast<uint32_t>(*last - start), alphabet.symbolShift,
                                             alphabet.referenceStop(), source, stop)});
    }
}

const Volume& Reference::volumeAt(uint64_t position) const
{
    return *std::prev(std::ranges::upper_bound(volumes, position, {}, &Volume::start));
}

} // namespace warpbench::genome
