#include "core/genome/formats/gapped_format.h"

#include "core/genome/formats/paf.h"

namespace warpbench::genome {
namespace {

class PafFormat : public GappedFormat {
public:
    explicit PafFormat(const RecordTable& reference) : m_reference(reference) {}

    void appendHeader(TextBuffer& /*out*/) const override {}

    void appendRecord(TextBuffer& out, const AlignedRecord& aligned) const override
    {
        for (std::size_t index = 0; index < aligned.paths.size(); ++index) {
            appendPafColumns(out, aligned.placements[index], m_reference, aligned.batch.records());
            appendCigar(out, aligned.paths[index].edits);
            out << '\n';
        }
    }

private:
    const RecordTable& m_reference;
};

} // namespace

std::unique_ptr<GappedFormat> makePafFormat(const RecordTable& reference)
{
    return std::make_unique<PafFormat>(reference);
}

} // namespace warpbench::genome
