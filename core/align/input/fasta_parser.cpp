#include "core/align/input/fragment_writer.h"
#include "core/base/parallel.h"

namespace warpbench::align {
namespace {

/// No FASTA line depends on those before it, so blocks are parsed on all cores.
class FastaParser : public Parser {
public:
    void parse(std::span<Fragment> fragments) override
    {
        parallelFor(fragments.size(), [&](std::size_t index) {
            FragmentWriter writer(fragments[index]);
            writer.forEachLine([&](std::string_view line, bool isWhole) {
                // As in MUMmer 3, '>' begins a record anywhere. Joining files without a last line end does
                // that.
                const std::string_view header = line.starts_with('>') ? line : writer.appendLetters(line);
                if (!header.empty())
                    writer.beginRecord(header.substr(1), isWhole);
            });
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
