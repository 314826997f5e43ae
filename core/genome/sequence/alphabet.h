#pragma once

#include "core/base/host_device.h"

#include <array>
#include <span>
#include <stop_token>
#include <string>

namespace warpbench::genome {

/// The code of each byte.
using CodeTable = std::array<std::uint8_t, 256>;

/// Fills `codes` from the letters that start at `letters`. The table is the same for both cases.
void translate(const char* letters, const CodeTable& table, std::span<std::uint8_t> codes);

/// The same from the letters before `end`, the last first.
void translateBackwards(const char* end, const CodeTable& table, std::span<std::uint8_t> codes);

/// How often each byte occurs, with upper-case letters counted as lower-case ones.
using LetterCounts = std::array<std::uint64_t, 256>;

LetterCounts countLetters(std::span<const char> letters, const std::stop_token& stop);

constexpr char toLower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr char toUpper(char letter)
{
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// A, C, G or T, or else N.
constexpr char baseOf(char letter)
{
    const char upper = toUpper(letter);
    return upper == 'A' || upper == 'C' || upper == 'G' || upper == 'T' ? upper : 'N';
}

/// Of such bases.
std::string otherStrandOf(std::string bases);

/// The IUPAC complement, in lower case. As in MUMmer 3, any other letter becomes 'n'.
char complement(char letter);

/// The codes of the letters that can match, which are the reference's letters, the commonest first.
/// Up to 14 of them fit 4 bits beside the two stops. More, as in proteins, take 8.
struct Alphabet {
    std::string letters; ///< By code, in lower case.
    CodeTable referenceCodes{};
    CodeTable queryCodes{};
    CodeTable complementCodes{}; ///< For the reverse strand of a query.
    uint32_t digitBits = 0;
    uint32_t symbolShift = 0;

    static Alphabet forReference(const LetterCounts& counts, bool onlyAcgt);

    uint32_t referenceStop() const { return (1U << (1U << symbolShift)) - 1; }
    uint32_t queryStop() const { return referenceStop() - 1; }
};

} // namespace warpbench::genome
