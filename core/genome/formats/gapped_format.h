#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/formats/text_buffer.h"
#include "core/genome/sequence/input_options.h"
#include "core/genome/sequence/query_batch.h"
#include "core/genome/sequence/reference.h"
#include "core/genome/sequence/sequence_set.h"
#include "core/job/job.h"

#include <memory>

namespace warpbench::genome {

constexpr const char* firstQueryWarning = "A delta file names only the first query file, so dnadiff and "
                                          "show-snps will look there for the records of the others.";

/// One query record with all its alignments, if it has any.
struct AlignedRecord {
    const QueryBatch& batch;
    uint32_t record;
    std::span<const Alignment> alignments;
};

/// Spells gapped alignments. Many threads may use one.
class GappedFormat {
public:
    GappedFormat() = default;
    virtual ~GappedFormat() = default;
    Q_DISABLE_COPY_MOVE(GappedFormat)

    virtual void appendHeader(TextBuffer& out) const = 0;

    /// It goes on in the last of `texts`, and may add more.
    virtual void appendRecord(std::vector<TextBuffer>& texts, const AlignedRecord& aligned) const = 0;

    /// All the records of a batch, on all threads. The alignments are by record.
    std::vector<TextBuffer> format(const QueryBatch& batch, std::span<const Alignment> alignments,
                                   const std::stop_token& stop) const;
};

/// Calls `appendRow(out, index)` as often as a record has alignments, and for a long record on all threads.
void appendRows(std::vector<TextBuffer>& texts, std::span<const Alignment> alignments,
                const std::function<void(TextBuffer&, std::size_t)>& appendRow);

std::unique_ptr<GappedFormat> makePafFormat(const Reference& reference);

/// The path by which a delta file names a file of this computer's: one without a blank, if there is one.
QString deltaNameOf(const QString& path);

/// Warns of what its readers will miss. `names` are for the reference and the first query, if they are
/// copies.
std::unique_ptr<GappedFormat> makeDeltaFormat(const InputOptions& inputs, const QStringList& names,
                                              const RecordTable& reference, const JobContext& context);

struct SamOptions {
    std::string readGroup;    ///< A whole @RG line, or nothing.
    std::string command;      ///< For the @PG line.
    bool clipsSoftly = false; ///< Supplementary alignments hold the whole query too.
};

/// Throws if it cannot name the reference's records.
std::unique_ptr<GappedFormat> makeSamFormat(const RecordTable& reference, SamOptions options = {});

/// An empty column would shift the others for readers that split on blanks.
inline std::string_view columnName(std::string_view name)
{
    return name.empty() ? "*" : name;
}

/// A PAF row, up to where its CIGAR begins.
inline void appendPafColumns(TextBuffer& out, const Alignment& alignment, const RecordTable& reference,
                             const RecordTable& query)
{
    const auto appendRange = [&](const RecordTable& records, const RecordRange& range) {
        out << columnName(records.names[range.record]) << '\t' << records.length(range.record) << '\t'
            << range.begin << '\t' << range.end << '\t';
    };
    appendRange(query, alignment.query);
    out << (alignment.isReverse ? '-' : '+') << '\t';
    appendRange(reference, alignment.reference);
    out << alignment.counts.identical << '\t' << alignment.counts.columns() << '\t'
        << uint32_t{alignment.quality} << "\tNM:i:" << alignment.counts.errors() << "\tcg:Z:";
}

/// Those that PAF and SAM share, but for NM.
void appendTags(TextBuffer& out, const Alignment& alignment);

inline void appendCigar(TextBuffer& out, std::span<const Edit> edits)
{
    out.append(edits.size() * (TextBuffer::mostLengthBytes + 1), [&](char* next) {
        for (const Edit edit : edits) {
            next = TextBuffer::writeLength(next, edit.length());
            *next++ = edit.cigarLetter();
        }
        return next;
    });
}

} // namespace warpbench::genome
