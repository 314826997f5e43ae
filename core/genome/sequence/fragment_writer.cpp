#include "core/genome/sequence/fragment_writer.h"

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

std::string_view FragmentWriter::appendUnusualLetters(std::string_view line)
{
    while (!line.empty() && line.front() != '>') {
        if (isLetter(line.front())) {
            *m_out++ = line.front();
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
