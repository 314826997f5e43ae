#include "core/align/index/reference.h"

namespace warpbench::align {

Reference::Reference(SequenceSet sequences, const MatchOptions& options, const std::stop_token& stop)
    : records(std::move(sequences.records))
{
    const std::span<const char> letters = sequences.letters;
    const LetterCounts counts = options.onlyAcgt ? LetterCounts{} : countLetters(letters, stop);
    matchableNs = counts['n'];
    alphabet = Alphabet::forReference(counts, options.onlyAcgt);

    const auto source = [&](uint32_t begin, std::span<std::uint8_t> codes) {
        translate(letters.begin() + begin, alphabet.referenceCodes, codes);
    };
    text = PackedText(records.starts.back(), alphabet.symbolShift, alphabet.referenceStop(), source, stop);
    shape = alphabet.indexShape(text.size(), options.minLength);
}

} // namespace warpbench::align
