#include "core/genome/formats/gapped_format.h"
#include "core/genome/sequence/strand_view.h"

namespace warpbench::genome {
namespace {

class PafFormat : public GappedFormat {
public:
    explicit PafFormat(const Reference& reference) : m_reference(reference) {}

    void appendHeader(TextBuffer& /*out*/) const override {}

    void appendRecord(std::vector<TextBuffer>& texts, const AlignedRecord& aligned) const override
    {
        appendRows(texts, aligned.alignments, [&](TextBuffer& out, std::size_t row) {
            const Alignment& alignment = aligned.alignments[row];
            appendPafColumns(out, alignment, m_reference.records, aligned.batch.records());
            appendCigar(out, alignment.edits);
            appendTags(out, alignment);
            appendDifferences(out << "\tcs:Z:", alignment, aligned.batch);
            out << '\n';
        });
    }

private:
    /// minimap2's short form, along the reference's strand.
    void appendDifferences(TextBuffer& out, const Alignment& alignment, const QueryBatch& batch) const
    {
        const uint64_t start =
            m_reference.records.starts[alignment.reference.record] + alignment.reference.begin;
        const Volume& volume = m_reference.volumeAt(start);
        const StrandView reference{volume.text.words().data(), volume.offsetOf(start)};
        const std::string_view query = batch.lettersOf(alignment.query.record);
        const CodeTable& codes =
            alignment.isReverse ? m_reference.alphabet.complementCodes : m_reference.alphabet.queryCodes;
        const auto letterOf = [](uint32_t code) { return "acgtn"[std::min(code, 4U)]; };

        uint32_t inReference = 0;
        uint32_t inQuery = 0;
        const auto nextOfReference = [&] { return letterOf(reference.base(inReference++)); };
        const auto nextOfQuery = [&] {
            return letterOf(
                codes[static_cast<std::uint8_t>(query[alignment.queryPositionAt(inQuery++) - 1])]);
        };
        const EditCounts counts = EditCounts::of(alignment.edits);
        out.append(alignment.edits.size() * (TextBuffer::mostLengthBytes + 1) + 3 * counts.errors(),
                   [&](char* next) {
                       for (const Edit edit : alignment.edits) {
                           if (edit.kind() == EditKind::Match) {
                               *next = ':';
                               next = TextBuffer::writeLength(next + 1, edit.length());
                               inReference += edit.length();
                               inQuery += edit.length();
                           } else if (edit.kind() == EditKind::Mismatch) {
                               for (uint32_t column = 0; column < edit.length(); ++column) {
                                   *next++ = '*';
                                   *next++ = nextOfReference();
                                   *next++ = nextOfQuery();
                               }
                           } else if (edit.kind() == EditKind::Insertion) {
                               *next = '+';
                               next = std::generate_n(next + 1, edit.length(), nextOfQuery);
                           } else {
                               *next = '-';
                               next = std::generate_n(next + 1, edit.length(), nextOfReference);
                           }
                       }
                       return next;
                   });
    }

    const Reference& m_reference;
};

} // namespace

std::unique_ptr<GappedFormat> makePafFormat(const Reference& reference)
{
    return std::make_unique<PafFormat>(reference);
}

} // namespace warpbench::genome
