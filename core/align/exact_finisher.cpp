#include "core/align/finisher.h"
#include "core/align/result/result_collector.h"
#include "core/genome/formats/block_formatter.h"
#include "core/genome/seed/mum_filter.h"

namespace warpbench::align {

using namespace genome;

namespace {

class ExactFinisher : public Finisher {
public:
    explicit ExactFinisher(const Context& job)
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
            m_job.log.measure(collectPhase, [&] { m_collector->add(block); });
    }

    Summary finish() override { return m_collector ? m_collector->summary() : Summary(); }

private:
    Context m_job;
    MumFilter m_filter;
    BlockFormatter m_formatter;
    std::unique_ptr<ResultCollector> m_collector;
};

} // namespace

std::unique_ptr<Finisher> makeExactFinisher(const Finisher::Context& job)
{
    return std::make_unique<ExactFinisher>(job);
}

} // namespace warpbench::align
