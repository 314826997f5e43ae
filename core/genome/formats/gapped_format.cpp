#include "core/genome/formats/gapped_format.h"

namespace warpbench::genome {
namespace {

class PafFormat : public GappedFormat {
public:
    explicit PafFormat(const RecordTable& reference) : m_reference(reference) {}

    void appendHeader(TextBuffer& /*out*/) const override {}

    void appendRecord(TextBuffer& out, const AlignedRecord& aligned) const override
    {
        for (const Alignment& alignment : aligned.alignments) {
            appendPafColumns(out, alignment, m_reference, aligned.batch.records());
            appendCigar(out, alignment.edits);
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
