#include "core/genome/sequence/fragment_writer.h"

#include "core/genome/sequence/alphabet.h"

namespace warpbench::genome {

std::size_t FragmentWriter::blankSize(std::string_view text)
{
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    constexpr std::string_view dosEndOfFile = "\x1a";
    if (!text.empty() && isBlank(text.front()))
        return 1;
    for (const std::string_view blank : {byteOrderMark, noBreakSpace, dosEndOfFile}) {
        if (text.starts_with(blank))
            return blank.size();
    }
    return 0;
}

std::string_view FragmentWriter::withoutPosition(std::string_view line)
{
    constexpr std::string_view blanks = " \t\r\xc2\xa0"; // With the bytes of a no-break space.
    constexpr std::string_view digits = "0123456789";
    const auto isSpace = [&](char byte) { return blanks.find(byte) != std::string_view::npos; };
    const auto isPlain = [](char byte) { return byte > '9'; };
    if (line.empty() || (isPlain(line.front()) && isPlain(line.back())) ||
        line.find('>') != std::string_view::npos)
        return line;
    std::string_view text = line.substr(0, line.find_last_not_of(blanks) + 1);
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    if (text == "//") // The end of such a record.
        return {};
    if (const std::size_t end = text.find_first_not_of(digits); end != std::string_view::npos && end > 0)
        return isSpace(text[end]) ? text.substr(end) : line;
    const std::size_t last = text.find_last_not_of(digits);
    return last != std::string_view::npos && isSpace(text[last]) ? text.substr(0, last + 1) : line;
}

void FragmentWriter::takeFastaLine(std::string_view line, bool isWhole)
{
    if (line.starts_with(';') && isWhole) // A comment.
        return;
    if (line.starts_with('@')) {
        refuse("a FASTQ record is not allowed in a FASTA file");
        return;
    }
    if (line.starts_with("LOCUS  ") || line.starts_with("ID   ")) {
        refuse("a GenBank or EMBL record is not allowed in a FASTA file");
        return;
    }
    // As in MUMmer 3, '>' begins a record anywhere. Joining files that lack a last line end does that.
    const std::string_view header = line.starts_with('>') ? line : appendLetters(withoutPosition(line));
    if (!header.empty())
        beginRecord(header.substr(1), isWhole);
}

std::string_view FragmentWriter::appendUnusualLetters(std::string_view line)
{
    while (!line.empty() && line.front() != '>') {
        if ((line.front() == '-' || line.front() == '.') && m_fragment.skipsDashes) {
            m_fragment.hasDashes = true;
            line.remove_prefix(1);
        } else if (m_fragment.skipsDashes && line.front() >= '0' && line.front() <= '9') {
            refuse("the sequence contains a number");
            return {};
        } else if (isLetter(line.front())) {
            *m_out++ = m_fragment.readsUAsT && toLower(line.front()) == 'u' ? 'T' : line.front();
            line.remove_prefix(1);
        } else if (const std::size_t size = blankSize(line); size > 0) {
            line.remove_prefix(size);
        } else {
            refuse(QString::asprintf("the byte 0x%02X is not a sequence letter",
                                     static_cast<unsigned char>(line.front())));
            return {};
        }
    }
    return line;
}

} // namespace warpbench::genome
