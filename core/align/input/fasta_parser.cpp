#include "core/align/input/fragment_writer.h"
#include "core/base/parallel.h"

namespace warpbench::align {
namespace {

void takeLine(std::string_view line, bool isWhole, FragmentWriter& writer)
{
    if (line.starts_with(';') && isWhole) // A comment.
        return;
    if (line.starts_with('@')) {
        writer.refuse("a FASTQ record has no place in a FASTA file");
        return;
    }
    // As in MUMmer 3, '>' begins a record anywhere. Joining files that lack a last line end does that.
    const std::string_view header = line.starts_with('>') ? line : writer.appendLetters(line);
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

} // namespace warpbench::align
