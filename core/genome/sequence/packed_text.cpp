#include "core/genome/sequence/packed_text.h"

#include "core/base/parallel.h"
#include "core/genome/sequence/repeat_finder.h"

#include <QtEndian>

#include <algorithm>
#include <array>

namespace warpbench::genome {
namespace {

constexpr std::size_t chunkSymbols = 1 << 16;
using CodeChunk = std::array<std::uint8_t, chunkSymbols>;

void packCodes(const CodeChunk& codes, uint32_t symbolShift, std::span<uint64_t> words)
{
    std::array<std::uint8_t, chunkSymbols / 2> pairs;
    const std::uint8_t* bytes = codes.data();
    if (symbolShift == 2) {
        for (std::size_t index = 0; index < words.size_bytes(); ++index)
            pairs[index] = static_cast<std::uint8_t>(codes[2 * index] << 4 | codes[2 * index + 1]);
        bytes = pairs.data();
    }
    qFromBigEndian<quint64>(bytes, std::ssize(words), words.data());
}

} // namespace

PackedText::PackedText(uint32_t size, uint32_t symbolShift, uint32_t stopCode, const CodeSource& source,
                       const std::stop_token& stop)
    : m_size(size), m_symbolShift(symbolShift), m_stopCode(stopCode)
{
    const std::size_t perWord = view().symbolsPerWord();
    m_words.resize(size / perWord + 2);
    parallelChunks(m_words.size(), chunkSymbols / perWord, stop, [&](std::size_t begin, std::size_t end) {
        CodeChunk codes;
        const std::span chunk(codes.data(), (end - begin) * perWord);
        const std::size_t first = std::min<std::size_t>(begin * perWord, size);
        const std::size_t count = std::min(chunk.size(), size - first);
        if (count > 0)
            source(static_cast<uint32_t>(first), chunk.first(count));
        std::ranges::fill(chunk.subspan(count), static_cast<std::uint8_t>(stopCode));
        packCodes(codes, symbolShift, std::span(m_words).subspan(begin, end - begin));
    });
    m_repeats = findTandemRepeats(view(), stop);
}

PackedText::PackedText(const PackedText& whole, uint32_t begin, uint32_t end, const std::stop_token& stop)
    : m_size(end - begin + 2), m_symbolShift(whole.m_symbolShift), m_stopCode(whole.m_stopCode)
{
    const TextView source = whole.view();
    const uint32_t perWord = source.symbolsPerWord();
    const uint32_t lastStop = m_size - 1;
    const uint32_t lastWord = lastStop / perWord;
    m_words.resize(m_size / perWord + 2);
    parallelChunks(lastWord + 1, chunkSymbols, stop, [&](std::size_t first, std::size_t last) {
        for (auto index = static_cast<uint32_t>(first); index < last; ++index)
            m_words[index] = source.word(begin - 1 + index * perWord);
    });

    const uint64_t stops = source.ones() * m_stopCode;
    const auto putStops = [&](uint64_t& word, uint64_t mask) { word = (word & ~mask) | (stops & mask); };
    putStops(m_words.front(), ~(~uint64_t{0} >> source.symbolBits()));
    putStops(m_words[lastWord], ~uint64_t{0} >> (lastStop % perWord << m_symbolShift));
    std::ranges::fill(std::span(m_words).subspan(lastWord + 1), stops);
    m_repeats = findTandemRepeats(view(), stop);
}

TextView PackedText::view() const
{
    return {m_words.data(), m_repeats.data(), static_cast<uint32_t>(m_repeats.size()),
            m_size,         m_symbolShift,    m_stopCode};
}

} // namespace warpbench::genome
