#pragma once

#include "core/align/result/summary.h"
#include "core/align/settings.h"
#include "core/genome/extend/batch_aligner.h"
#include "core/genome/formats/text_buffer.h"
#include "core/genome/sequence/reference.h"
#include "core/job/job.h"

namespace warpbench::align {

/// The last stage of a job: it filters the blocks, spells them and sums them up.
class OutputStage {
public:
    struct Context {
        const Settings& settings;
        const genome::Reference& reference;
        const JobContext& context;
        PhaseLog& log;
        std::function<void(std::vector<genome::TextBuffer>)> write; ///< Empty if no text is wanted.
    };

    OutputStage() = default;
    virtual ~OutputStage() = default;
    Q_DISABLE_COPY_MOVE(OutputStage)

    /// They come in the order of the output.
    virtual void add(genome::AlignedBlock block) = 0;

    /// Returns all but the timings, if the job wants a result.
    virtual Summary finish() = 0;
};

constexpr const char* formatPhase = "Format the rows";
constexpr const char* collectPhase = "Collect the result";

std::unique_ptr<OutputStage> makeExactOutput(const OutputStage::Context& job);
std::unique_ptr<OutputStage> makeGappedOutput(const OutputStage::Context& job);

} // namespace warpbench::align
