#include "core/align/output_stage.h"
#include "core/align/result/result_collector.h"
#include "core/base/parallel.h"
#include "core/genome/formats/row_format.h"
#include "core/genome/seed/mum_filter.h"

namespace warpbench::align {

using namespace genome;

namespace {

class ExactOutput : public OutputStage {
public:
    explicit ExactOutput(const Context& job)
        : m_job(job),
          m_formatter(job.reference, job.settings.format),
          m_collector(job.context.wantsResult
                          ? std::make_unique<ResultCollector>(job.reference.records, job.context)
                          : nullptr)
    {
    }

    void add(AlignedBlock found) override
    {
        MatchBlock& block = found;
        const std::stop_token& stop = m_job.context.stop;
        if (m_job.settings.match.mode == MatchMode::UniqueInBoth)
            block = m_job.log.measure(uniquePhase, [&] { return m_filter.filter(block, stop); });
        if (m_job.write)
            m_job.log.measure(formatPhase, [&] { m_formatter.format(block, m_job.write, stop); });
        if (m_collector)
            m_job.log.measure(collectPhase, [&] { collect(block); });
    }

    Summary finish() override { return m_collector ? m_collector->finish() : Summary(); }

private:
    void collect(const MatchBlock& block)
    {
        if (std::exchange(m_startsBatch, block.endsBatch()))
            m_firstRecord = m_collector->beginQueries(block.batch->records());
        const RecordTable& reference = m_job.reference.records;
        BulkVector<Match> matches(block.matches.size());
        parallelChunks(matches.size(), 1 << 14, m_job.context.stop, [&](std::size_t begin, std::size_t end) {
            StrandCursor cursor(*block.batch, block.matches[begin].query);
            for (std::size_t index = begin; index < end; ++index) {
                const RawMatch& raw = block.matches[index];
                const QueryStrand& strand = cursor.advanceTo(raw.query);
                const uint32_t record = reference.recordAt(raw.reference);
                matches[index] = {record,
                                  reference.offsetIn(record, raw.reference),
                                  m_firstRecord + strand.record,
                                  strand.forwardOffset(raw.query, raw.length),
                                  raw.length & 0x7fffffff,
                                  strand.isReverse};
            }
        });
        m_collector->add(matches);
    }

    Context m_job;
    MumFilter m_filter;
    BlockFormatter m_formatter;
    std::unique_ptr<ResultCollector> m_collector;
    bool m_startsBatch = true;
    uint32_t m_firstRecord = 0;
};

} // namespace

std::unique_ptr<OutputStage> makeExactOutput(const OutputStage::Context& job)
{
    return std::make_unique<ExactOutput>(job);
}

} // namespace warpbench::align
