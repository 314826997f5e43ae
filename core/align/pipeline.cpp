#include "core/align/align_job.h"
#include "core/align/output_stage.h"
#include "core/align/searcher.h"
#include "core/base/output_file.h"
#include "core/base/parallel.h"
#include "core/base/stage_group.h"
#include "core/base/units.h"
#include "core/genome/seed/strand_probe.h"

namespace warpbench::align {

using namespace genome;

namespace {

JobContext withStopToken(JobContext context, std::stop_token stop)
{
    context.stop = std::move(stop);
    return context;
}

/// Each stage has a thread of its own, and each device has a search:
///
///     read ─▶ prepare ─▶ search ─▶ finishBlocks ─▶ writeText
class Pipeline {
public:
    Pipeline(const Settings& settings, OutputFile* output, const GpuAccess& gpu, const JobContext& context)
        : m_settings(settings),
          m_output(output),
          m_gpu(gpu),
          m_stages(context.stop),
          m_context(withStopToken(context, m_stages.stopToken())),
          m_inputs(settings.inputs(), m_context)
    {
        if (settings.compareDevices && !m_inputs.likelySizes())
            throw UsageError("Timing both devices reads the inputs twice, so they cannot be pipes.");
    }

    PassResult run()
    {
        const QList<DeviceChoice> choices = devicesFor(m_settings.device, m_settings.gpus, m_gpu);
        std::vector<DeviceInfo> devices(static_cast<std::size_t>(choices.size()));
        std::vector<std::function<void()>> stages;
        for (const DeviceChoice& choice : choices)
            stages.emplace_back([&, index = stages.size()] { devices[index] = search(choice); });
        // Another device's blocks must wait for their turn, and so need more room.
        stages.emplace_back([&] { prepare(devices.size() > 1 ? 256 : 4); });
        stages.insert(stages.end(), {[this] { m_inputs.readQueriesInto(m_readQueries, m_log); },
                                     [this] { finishBlocks(); }, [this] { writeText(); }});
        m_stages.run(stages);
        probeOtherStrand();

        const DeviceInfo device = joined(devices);
        m_summary.timings << Timing{device.isGpu, device.name, m_log.elapsedSeconds(), device.peakGpuBytes,
                                    m_log.phases()};
        return {m_summary, m_inputs.filesRead(), device.versions};
    }

private:
    bool probesOtherStrand() const { return m_settings.match.strands != Strands::Both; }

    /// Without a result, nothing says how much is covered, and the sample alone decides.
    void probeOtherStrand()
    {
        const GenomeSummary& query = m_summary.query;
        const double uncovered =
            1 - static_cast<double>(query.coveredBases) / std::max(1.0, static_cast<double>(query.bases));
        if (probesOtherStrand() && uncovered >= Summary::notableShare)
            m_summary.otherStrandShare =
                std::min(uncovered, m_probe.otherStrandShare(*m_reference, m_context.stop));
    }

    /// Queries are packed in the reference's alphabet, so that comes first.
    void prepare(std::size_t blocksAhead)
    {
        m_reference = m_log.measure(readReferencePhase,
                                    [&] { return m_inputs.packedReference(m_settings.match.onlyAcgt); });
        if (!m_settings.gapped.isOn && !m_settings.format.matchedText)
            m_reference->dropLetters();
        warnOfNs();
        m_referenceRead.close();

        while (auto queries = m_readQueries.pop()) {
            if (probesOtherStrand())
                m_probe.sample(queries->sequences);
            auto batch = m_log.measure("Pack the queries", [&] {
                return std::make_shared<QueryBatch>(std::move(queries->sequences), m_settings.match.strands,
                                                    m_reference->alphabet, m_context.stop);
            });
            if (!m_settings.gapped.isOn)
                batch->dropLetters();
            const auto blocks = std::make_shared<Channel<AlignedBlock>>(blocksAhead, m_context.stop);
            m_blockQueues.push(blocks);
            m_batchQueue.push({std::move(batch), queries->share, blocks});
        }
        m_batchQueue.close();
        m_blockQueues.close();
    }

    void warnOfNs() const
    {
        const bool isDna = m_reference->alphabet.digitBits == 2;
        if (isDna && m_reference->matchableNs >= std::max(100U, m_settings.match.minLength))
            m_context.notify(
                {true, QString("The reference has %1 Ns. They match the Ns of a query, which can flood "
                               "the result. To prevent that, match only A, C, G and T (-n).")
                           .arg(formatCount(m_reference->matchableNs))});
    }

    DeviceInfo search(const DeviceChoice& device)
    {
        DeviceSelector selector(device, m_settings, m_gpu, m_context, m_log);
        const std::optional<JobInputs::Sizes> sizes = m_inputs.likelySizes();
        selector.start(
            sizes && cpuWouldWin(sizes->reference, sizes->queries, m_settings.match.strands, threadCount()));
        m_referenceRead.pop();
        const std::unique_ptr<ReferenceSearch> search = selector.index(*m_reference);
        Searcher(*search, selector.extender(), m_reference->records, m_settings, m_context, m_log,
                 m_countWarning)
            .run(m_batchQueue, m_stages);
        return search->deviceInfo();
    }

    void finishBlocks()
    {
        m_referenceRead.pop();
        OutputStage::Context job{m_settings, *m_reference, m_context, m_log, {}};
        if (m_output)
            job.write = [this](std::vector<TextBuffer> texts) {
                m_log.wait(formatPhase, [&] { m_texts.push(std::move(texts)); });
            };
        const auto stage = m_settings.gapped.isOn ? makeGappedOutput(job) : makeExactOutput(job);
        while (const auto blocks = m_blockQueues.pop()) {
            while (std::optional<AlignedBlock> block = (*blocks)->pop())
                stage->add(std::move(*block));
        }
        m_summary = stage->finish();
        m_texts.close();
    }

    void writeText()
    {
        while (const auto texts = m_texts.pop()) {
            const PhaseLog::Scope scope(m_log, "Write the output");
            for (const TextBuffer& text : *texts)
                m_output->write(text.text());
        }
    }

    const Settings& m_settings;
    OutputFile* m_output;
    const GpuAccess& m_gpu;
    PhaseLog m_log;
    StageGroup m_stages;
    JobContext m_context;
    JobInputs m_inputs;

    std::shared_ptr<Reference> m_reference;
    Channel<std::monostate> m_referenceRead{0,
                                            m_context.stop}; ///< Carries nothing: closing it is the signal.
    Channel<ReadQueries> m_readQueries{m_inputs.readAheadBytes(), m_context.stop};
    Channel<QueuedBatch> m_batchQueue{4, m_context.stop};
    Channel<std::shared_ptr<Channel<AlignedBlock>>> m_blockQueues{unlimited,
                                                                  m_context.stop}; ///< One a batch.
    Channel<std::vector<TextBuffer>> m_texts{2, m_context.stop};

    Summary m_summary;
    StrandProbe m_probe{m_settings.match};
    MatchCountWarning m_countWarning;
};

} // namespace

PassResult runPipeline(const Settings& settings, OutputFile* output, const GpuAccess& gpu,
                       const JobContext& context)
{
    return Pipeline(settings, output, gpu, context).run();
}

} // namespace warpbench::align
