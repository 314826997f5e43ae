#include "core/genome/sequence/alphabet.h"

#include "core/base/parallel.h"

#include <QtEndian>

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

/// Comparisons are vectorised, and a table's lookups are not. So the table is only for parts that are not
/// plain DNA.
void translate(const char* letters, const CodeTable& table, std::span<std::uint8_t> codes)
{
    constexpr std::size_t partSize = 1024;
    const auto [a, c, g, t] = std::tuple(table['a'], table['c'], table['g'], table['t']);
    for (std::size_t begin = 0; begin < codes.size(); begin += partSize) {
        const std::span part = codes.subspan(begin, std::min(partSize, codes.size() - begin));
        std::uint8_t areAllBases = 0xff;
        for (std::size_t index = 0; index < part.size(); ++index) {
            const auto lower = static_cast<char>(letters[begin + index] | ' ');
            const auto maskOf = [=](char base) {
                return static_cast<std::uint8_t>(-static_cast<int>(lower == base));
            };
            part[index] = (maskOf('a') & a) | (maskOf('c') & c) | (maskOf('g') & g) | (maskOf('t') & t);
            areAllBases &= maskOf('a') | maskOf('c') | maskOf('g') | maskOf('t');
        }
        if (areAllBases == 0)
            std::ranges::transform(std::span(letters + begin, part.size()), part.begin(),
                                   [&](char letter) { return table[byteOf(letter)]; });
    }
}

void translateBackwards(const char* end, const CodeTable& table, std::span<std::uint8_t> codes)
{
    translate(end - codes.size(), table, codes);
    for (; codes.size() >= 16; codes = codes.subspan(8, codes.size() - 16)) {
        const auto first = qFromLittleEndian<quint64>(codes.data());
        qToBigEndian(qFromLittleEndian<quint64>(codes.last(8).data()), codes.data());
        qToBigEndian(first, codes.last(8).data());
    }
    std::ranges::reverse(codes);
}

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
