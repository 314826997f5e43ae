#pragma once

#include "core/genome/extend/placement.h"
#include "core/genome/formats/text_buffer.h"
#include "core/genome/sequence/input_options.h"
#include "core/job/job.h"

#include <memory>

namespace warpbench::genome {

constexpr const char* firstQueryWarning = "A delta file names only the first query file, so dnadiff and "
                                          "show-snps will look there for the records of the others.";

/// One query record with all its alignments, if it has any, by reference position.
struct AlignedRecord {
    const QueryBatch& batch;
    uint32_t record;
    std::span<const Path> paths;
    std::span<const Placement> placements;
};

/// Spells gapped alignments. Many threads may use one.
class GappedFormat {
public:
    GappedFormat() = default;
    virtual ~GappedFormat() = default;
    Q_DISABLE_COPY_MOVE(GappedFormat)

    virtual void appendHeader(TextBuffer& out) const = 0;
    virtual void appendRecord(TextBuffer& out, const AlignedRecord& aligned) const = 0;
};

std::unique_ptr<GappedFormat> makePafFormat(const RecordTable& reference);

/// The path by which a delta file names a file of this computer's: one without a blank, if there is one.
QString deltaNameOf(const QString& path);

/// Warns of what its readers will miss. `names` are for the reference and the first query, if they are
/// copies.
std::unique_ptr<GappedFormat> makeDeltaFormat(const InputOptions& inputs, const QStringList& names,
                                              const RecordTable& reference, const JobContext& context);

/// Throws if it cannot name the reference's records.
std::unique_ptr<GappedFormat> makeSamFormat(const RecordTable& reference);

} // namespace warpbench::genome
