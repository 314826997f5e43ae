#pragma once

#include "core/genome/sequence/parser.h"

#include <string>

namespace warpbench::genome {

/// Walks a fragment's lines while it writes the parsed form over those already read.
class FragmentWriter {
public:
    explicit FragmentWriter(Fragment& fragment)
        : m_fragment(fragment),
          m_unread(fragment.text.data(), fragment.text.size()),
          m_out(fragment.text.data())
    {
    }

    /// Calls `take(line, isWhole)` for each line until one is refused, then trims the fragment.
    template <typename Take>
    void forEachLine(const Take& take)
    {
        while (!m_unread.empty() && !m_fragment.problem) {
            const std::string_view line = m_unread.substr(0, m_unread.find('\n'));
            const bool isWhole = line.size() < m_unread.size();
            m_unread.remove_prefix(line.size() + (isWhole ? 1 : 0));
            take(line, isWhole);
            m_fragment.lineCount += isWhole ? 1 : 0;
        }
        m_fragment.text.resize(written());
    }

    std::size_t written() const { return static_cast<std::size_t>(m_out - m_fragment.text.data()); }

    /// `header` follows the '>' or '@'. As in MUMmer 3, the name ends at the first blank.
    void beginRecord(std::string_view header, bool isWhole)
    {
        if (!isWhole) {
            refuse(QString("the header is longer than %1 KiB").arg(blockBytes >> 10));
            return;
        }
        m_fragment.names.append({header.begin(), std::ranges::find_if(header, isBlank)});
        *m_out++ = recordSeparator;
        m_fragment.starts.push_back(static_cast<std::uint32_t>(written()));
    }

    /// Keeps the letters of `line` up to any '>', and returns the rest of it.
    std::string_view appendLetters(std::string_view line)
    {
        const char lowest = m_fragment.skipsDashes ? 'A' : '!';
        const char uracil = m_fragment.readsUAsT ? 'u' : '>';
        std::uint8_t unusual = 0; // Without branches, so that the loop is vectorised.
        for (const char byte : line)
            unusual |= static_cast<std::uint8_t>(static_cast<int>(!isLetter(byte)) |
                                                 static_cast<int>(byte < lowest) |
                                                 static_cast<int>(static_cast<char>(byte | ' ') == uracil));
        if (unusual != 0)
            return appendUnusualLetters(line);
        m_out = std::char_traits<char>::move(m_out, line.data(), line.size()) + line.size();
        return {};
    }

    void takeFastaLine(std::string_view line, bool isWhole);

    /// GenBank has a position before each line, and EMBL after it. People paste such text into FASTA too.
    static std::string_view withoutPosition(std::string_view line);

    void refuse(const QString& cause, std::size_t linesBack = 0)
    {
        m_fragment.problem = Fragment::Problem{m_fragment.lineCount, cause, linesBack};
    }

    static bool isBlank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

    /// The size of the blank at the front of `text`, or 0. Joined files and pasted text bring invisible ones.
    static std::size_t blankSize(std::string_view text);

private:
    static bool isLetter(char byte) { return byte > ' ' && byte < '\x7f' && byte != '>'; }
    std::string_view appendUnusualLetters(std::string_view line);

    Fragment& m_fragment;
    std::string_view m_unread;
    char* m_out;
};

} // namespace warpbench::genome
