#include "core/align/finisher.h"
#include "core/align/result/gapped_collector.h"
#include "core/base/parallel.h"
#include "core/genome/call/one_to_one.h"
#include "core/genome/formats/gapped_format.h"

namespace warpbench::align {

using namespace genome;

namespace {

std::unique_ptr<GappedFormat> makeGappedFormat(const Settings& settings, const RecordTable& reference,
                                               const JobContext& context)
{
    if (settings.format.format == OutputFormat::Delta)
        return makeDeltaFormat(settings.inputs(), settings.deltaNames, reference, context);
    return settings.format.format == OutputFormat::Sam ? makeSamFormat(reference) : makePafFormat(reference);
}

class GappedFinisher : public Finisher {
public:
    explicit GappedFinisher(const Context& job)
        : m_job(job),
          m_format(job.write ? makeGappedFormat(job.settings, job.reference.records, job.context) : nullptr),
          m_collector(job.context.wantsResult ? std::make_unique<GappedCollector>(job.reference, job.context)
                                              : nullptr)
    {
    }

    /// Which alignments are one-to-one depends on all the queries, so that filter holds everything back.
    void add(AlignedBlock block) override
    {
        if (m_job.settings.gapped.isOneToOne)
            m_held.push_back(std::move(block));
        else
            pass(block);
    }

    Summary finish() override
    {
        if (m_job.settings.gapped.isOneToOne)
            m_job.log.measure("Keep one-to-one alignments", [&] { filterHeld(); });
        for (const AlignedBlock& block : m_held)
            pass(block);
        if (!m_collector)
            return {};
        return m_job.log.measure(collectPhase, [&] {
            const std::span all = m_collector->placements();
            return m_collector->finish(m_job.settings.gapped.isOneToOne ? std::vector(all.size(), true)
                                                                        : oneToOneAmong(all));
        });
    }

private:
    std::vector<bool> oneToOneAmong(std::span<const Placement> placements) const
    {
        OneToOne found = findOneToOne(placements, m_job.queryFileRecords);
        if (found.areSeveralGenomes)
            m_job.context.notify({false, severalGenomesNote});
        return std::move(found.isKept);
    }

    std::vector<Placement> placementsOf(const AlignedBlock& block) const
    {
        std::vector<Placement> placements(block.paths.size());
        parallelChunks(placements.size(), 256, m_job.context.stop, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index)
                placements[index] = Placement::of(block.paths[index], m_job.reference.records, *block.batch);
        });
        return placements;
    }

    void filterHeld()
    {
        std::vector<Placement> all;
        for (uint32_t recordsBefore = 0; const AlignedBlock& block : m_held) {
            for (const Placement& placement : placementsOf(block))
                all.emplace_back(placement).query.record += recordsBefore;
            recordsBefore += block.batch->records().count();
        }
        const std::vector<bool> isKept = oneToOneAmong(all);
        for (std::size_t index = 0; AlignedBlock & block : m_held) {
            for (Path& path : std::exchange(block.paths, {})) {
                if (isKept[index++])
                    block.paths.push_back(std::move(path));
            }
        }
    }

    void pass(const AlignedBlock& block)
    {
        const std::vector<Placement> placements = placementsOf(block);
        if (m_format)
            m_job.log.measure(formatPhase, [&] { m_job.write(format(block, placements)); });
        if (m_collector)
            m_job.log.measure(collectPhase, [&] { m_collector->add(block, placements); });
    }

    std::vector<TextBuffer> format(const AlignedBlock& block, std::span<const Placement> placements)
    {
        const uint32_t recordCount = block.batch->records().count();
        const std::size_t chunkSize = recordCount / 64 + 1;
        std::vector<TextBuffer> texts(divideRoundingUp(recordCount, chunkSize));
        if (!std::exchange(m_hasHeader, true))
            m_format->appendHeader(texts.front());
        parallelChunks(recordCount, chunkSize, m_job.context.stop, [&](std::size_t begin, std::size_t end) {
            for (auto record = static_cast<uint32_t>(begin); record < end; ++record) {
                const std::span<const Placement> own =
                    std::ranges::equal_range(placements, record, {}, [](const Placement& placement) {
                        return placement.query.record;
                    });
                const auto first = static_cast<std::size_t>(own.data() - placements.data());
                m_format->appendRecord(
                    texts[begin / chunkSize],
                    {*block.batch, record, std::span(block.paths).subspan(first, own.size()), own});
            }
        });
        return texts;
    }

    Context m_job;
    std::unique_ptr<GappedFormat> m_format;
    std::unique_ptr<GappedCollector> m_collector;
    std::vector<AlignedBlock> m_held;
    bool m_hasHeader = false;
};

} // namespace

std::unique_ptr<Finisher> makeGappedFinisher(const Finisher::Context& job)
{
    return std::make_unique<GappedFinisher>(job);
}

} // namespace warpbench::align
