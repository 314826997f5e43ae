#include "core/align/output/gapped_format.h"

#include "core/align/output/paf.h"

namespace warpbench::align {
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

std::unique_ptr<GappedFormat> makeGappedFormat(const Settings& settings, const RecordTable& reference,
                                               const JobContext& context)
{
    if (settings.format.format == OutputFormat::Paf)
        return std::make_unique<PafFormat>(reference);
    return settings.format.format == OutputFormat::Sam ? makeSamFormat(reference)
                                                       : makeDeltaFormat(settings, reference, context);
}

} // namespace warpbench::align
