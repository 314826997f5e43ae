#include "core/base/parallel.h"
#include "core/genome/sequence/fragment_writer.h"

namespace warpbench::genome {
namespace {

/// No FASTA line depends on those before it, so blocks are parsed on all cores.
class FastaParser : public Parser {
public:
    void parse(std::span<Fragment> fragments) override
    {
        parallelFor(fragments.size(), [&](std::size_t index) {
            FragmentWriter writer(fragments[index]);
            writer.forEachLine(
                [&](std::string_view line, bool isWhole) { writer.takeFastaLine(line, isWhole); });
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
