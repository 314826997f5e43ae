#include "core/genome/sequence/alphabet.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <mutex>

namespace warpbench::genome {
namespace {

std::uint8_t byteOf(char letter)
{
    return static_cast<std::uint8_t>(letter);
}

/// N is last however common it is: it comes in runs, which make poor buckets.
std::string lettersByFrequency(const LetterCounts& counts)
{
    std::string letters;
    for (char letter = '!'; letter <= '~'; ++letter) {
        if (letter != 'n' && counts[byteOf(letter)] > 0)
            letters += letter;
    }
    std::ranges::stable_sort(letters, std::greater(), [&](char letter) { return counts[byteOf(letter)]; });
    return counts['n'] > 0 ? letters + 'n' : letters;
}

/// The fewest bits that number nearly all of the text's letters.
uint32_t digitBitsFor(const std::string& letters, const LetterCounts& counts)
{
    const auto total = [&](std::string_view some) {
        std::uint64_t sum = 0;
        for (const char letter : some)
            sum += letter == 'n' ? 0 : counts[byteOf(letter)];
        return sum;
    };
    uint32_t bits = 2;
    while (total(letters.substr(0, std::size_t{1} << bits)) * 100 < total(letters) * 98)
        ++bits;
    return bits;
}

} // namespace

LetterCounts countLetters(std::span<const char> letters, const std::stop_token& stop)
{
    std::mutex mutex;
    LetterCounts total{};
    parallelChunks(letters.size(), 1 << 20, stop, [&](std::size_t begin, std::size_t end) {
        // Separate tallies keep a run of one letter from waiting on one counter.
        std::array<std::array<uint32_t, 256>, 4> tallies{};
        for (std::size_t index = begin; index < end; ++index)
            ++tallies[index % 4][byteOf(letters[index])];
        const std::scoped_lock lock(mutex);
        for (const auto& counts : tallies) {
            for (std::size_t byte = 0; byte < counts.size(); ++byte)
                total[byteOf(toLower(static_cast<char>(byte)))] += counts[byte];
        }
    });
    return total;
}

std::string otherStrandOf(std::string bases)
{
    std::ranges::reverse(bases);
    for (char& base : bases)
        base = toUpper(complement(base));
    return bases;
}

char complement(char letter)
{
    constexpr std::string_view letters = "acgtrykmbvdhsw";
    constexpr std::string_view complements = "tgcayrmkvbhdsw";
    const std::size_t index = letters.find(toLower(letter));
    return index == std::string_view::npos ? 'n' : complements[index];
}

Alphabet Alphabet::forReference(const LetterCounts& counts, bool onlyAcgt)
{
    const std::string letters = onlyAcgt ? "acgt" : lettersByFrequency(counts);
    Alphabet alphabet;
    alphabet.letters = letters;
    alphabet.digitBits = digitBitsFor(letters, counts);
    alphabet.symbolShift = letters.size() <= 14 && alphabet.digitBits < 4 ? 2 : 3; // A stop is never a digit.

    const auto code = [&](char letter, uint32_t stop) {
        const std::size_t index = letters.find(toLower(letter));
        return static_cast<std::uint8_t>(index == std::string::npos ? stop : index);
    };
    for (std::size_t byte = 0; byte < alphabet.queryCodes.size(); ++byte) {
        const auto letter = static_cast<char>(byte);
        alphabet.referenceCodes[byte] = code(letter, alphabet.referenceStop());
        alphabet.queryCodes[byte] = code(letter, alphabet.queryStop());
        alphabet.complementCodes[byte] = code(complement(letter), alphabet.queryStop());
    }
    return alphabet;
}

} // namespace warpbench::genome
