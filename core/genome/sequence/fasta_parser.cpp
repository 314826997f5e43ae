#include "core/base/parallel.h"
#include "core/genome/sequence/fragment_writer.h"

namespace warpbench::genome {
namespace {

/// Text that is pasted from GenBank has a position before each line, and from EMBL after it.
std::string_view withoutPosition(std::string_view line)
{
    constexpr std::string_view blanks = " \t\r";
    constexpr std::string_view digits = "0123456789";
    const auto isPlain = [](char byte) { return byte > '9'; };
    if (line.empty() || (isPlain(line.front()) && isPlain(line.back())) ||
        line.find('>') != std::string_view::npos)
        return line;
    std::string_view text = line.substr(0, line.find_last_not_of(blanks) + 1);
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    if (text == "//") // The end of such a record.
        return {};
    if (const std::size_t end = text.find_first_not_of(digits); end != std::string_view::npos && end > 0)
        return FragmentWriter::isBlank(text[end]) ? text.substr(end) : line;
    const std::size_t last = text.find_last_not_of(digits);
    return last != std::string_view::npos && FragmentWriter::isBlank(text[last]) ? text.substr(0, last)
                                                                                 : line;
}

void takeLine(std::string_view line, bool isWhole, FragmentWriter& writer)
{
    if (line.starts_with(';') && isWhole) // A comment.
        return;
    if (line.starts_with('@')) {
        writer.refuse("a FASTQ record has no place in a FASTA file");
        return;
    }
    // As in MUMmer 3, '>' begins a record anywhere. Joining files that lack a last line end does that.
    const std::string_view header =
        line.starts_with('>') ? line : writer.appendLetters(withoutPosition(line));
    if (!header.empty())
        writer.beginRecord(header.substr(1), isWhole);
}

/// No FASTA line depends on those before it, so blocks are parsed on all cores.
class FastaParser : public Parser {
public:
    void parse(std::span<Fragment> fragments) override
    {
        parallelFor(fragments.size(), [&](std::size_t index) {
            FragmentWriter writer(fragments[index]);
            writer.forEachLine([&](std::string_view line, bool isWhole) { takeLine(line, isWhole, writer); });
        });
    }

    std::size_t parsablePart(std::string_view text) const override
    {
        const std::size_t header = text.find('>');
        return header == 0 || header == std::string_view::npos ? text.size() : header;
    }

    QString missingAtEnd() const override { return {}; }
};

} // namespace

std::unique_ptr<Parser> makeFastaParser()
{
    return std::make_unique<FastaParser>();
}

} // namespace warpbench::genome
