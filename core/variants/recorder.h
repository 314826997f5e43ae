#pragma once

#include "core/genome/call/gene_states.h"
#include "core/job/job.h"
#include "core/variants/result.h"

namespace warpbench::variants {

/// Turns calls into a run's result, its lists and its stored tables.
class Recorder {
public:
    Recorder(const genome::Reference& reference, const genome::Annotation& annotation,
             const JobContext& context)
        : m_reference(reference), m_annotation(annotation), m_context(context)
    {
    }

    /// `records` are those of its file.
    void add(const QString& name, const genome::HaplotypeCalls& calls, const genome::AlignedGenome& genome,
             const genome::RecordTable& records, std::uint32_t firstRecord);

    /// Adds to the run's result and bulk.
    void finish(const genome::CallSet& calls, const genome::SiteCounts& sites, const QString& referenceName,
                Run& run);

private:
    EventRow rowOf(const genome::Event& event, const genome::RecordTable& records) const;
    QString genesOf(const genome::Event& event) const;
    GeneCounts addGenes(const QString& name, std::span<const genome::GeneState> states,
                        const genome::RecordTable& records);
    genome::SiteCounts addDensity(const genome::HaplotypeCalls& calls);

    const genome::Reference& m_reference;
    const genome::Annotation& m_annotation;
    const JobContext& m_context;
    Calls m_calls;
    Lists m_lists;
};

/// Appends to a series, if the run is being kept.
void storeText(const char* series, std::string_view text, const JobContext& context);

} // namespace warpbench::variants
