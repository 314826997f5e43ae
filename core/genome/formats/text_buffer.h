#pragma once

#include "core/base/bulk_vector.h"

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace warpbench::genome {

/// Builds output text. A job may print billions of numbers, which is too many for a stream or printf.
class TextBuffer {
public:
    std::string_view text() const { return {m_bytes.data(), m_size}; }

    void reserve(std::size_t sizeBytes) { m_bytes.resize(std::max(m_bytes.size(), sizeBytes)); }

    TextBuffer& operator<<(char letter)
    {
        *extend(1) = letter;
        return *this;
    }

    TextBuffer& operator<<(std::string_view text)
    {
        std::ranges::copy(text, extend(text.size()));
        return *this;
    }

    template <std::integral Number>
    TextBuffer& operator<<(Number number)
    {
        append(maxDigits, [=](char* first) { return std::to_chars(first, first + maxDigits, number).ptr; });
        return *this;
    }

    /// Adds `count` bytes for the caller to fill.
    char* extend(std::size_t count)
    {
        if (m_size + count > m_bytes.size())
            m_bytes.resize(2 * (m_size + count));
        m_size += count;
        return m_bytes.data() + m_size - count;
    }

    /// Calls `write(first)`, which may fill up to `mostBytes` and returns where it ended.
    template <typename Write>
    void append(std::size_t mostBytes, const Write& write)
    {
        char* first = extend(mostBytes);
        m_size -= static_cast<std::size_t>(first + mostBytes - write(first));
    }

    static constexpr std::size_t mostLengthBytes = 10;

    /// For append(). Most lengths in an alignment have one digit or two, and a branch would often guess
    /// wrong.
    static char* writeLength(char* out, std::uint32_t length)
    {
        if (length >= 100)
            return std::to_chars(out, out + mostLengthBytes, length).ptr;
        out[0] = static_cast<char>('0' + length / 10);
        out += static_cast<int>(length >= 10);
        out[0] = static_cast<char>('0' + length % 10);
        return out + 1;
    }

    void pad(std::size_t count) { std::fill_n(extend(count), count, ' '); }

    /// As printf's %8u.
    void column(std::uint32_t number)
    {
        if (number >= 10'000'000) {
            *this << number;
            return;
        }
        char* digit = static_cast<char*>(std::memset(extend(8), ' ', 8)) + 8;
        do {
            *--digit = static_cast<char>('0' + number % 10);
            number /= 10;
        } while (number > 0);
    }

private:
    static constexpr std::size_t maxDigits = 20;

    BulkVector<char> m_bytes;
    std::size_t m_size = 0;
};

} // namespace warpbench::genome
