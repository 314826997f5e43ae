#include "core/align/pipeline.h"

#include "core/align/input/job_inputs.h"
#include "core/align/output/block_formatter.h"
#include "core/align/output/mum_filter.h"
#include "core/align/result/result_collector.h"
#include "core/base/channel.h"
#include "core/base/output_file.h"
#include "core/base/parallel.h"
#include "core/base/stage_group.h"
#include "core/base/units.h"

namespace warpbench::align {
namespace {

constexpr const char* searchPhase = "Find matches";

struct PackedQueries {
    std::shared_ptr<const QueryBatch> batch;
    InputShare share;
};

JobContext withStopToken(JobContext context, std::stop_token stop)
{
    context.stop = std::move(stop);
    return context;
}

/// Each method is a stage with a thread of its own:
///
///     readQueries ─▶ prepare ─▶ search ─▶ finishBlocks ─▶ writeText
class Pipeline {
public:
    Pipeline(const Settings& settings, OutputFile* output, const GpuAccess& gpu, const JobContext& context)
        : m_settings(settings),
          m_output(output),
          m_gpu(gpu),
          m_stages(context.stop),
          m_context(withStopToken(context, m_stages.stopToken())),
          m_inputs(settings, m_context)
    {
    }

    PassResult run()
    {
        m_stages.run({[this] { search(); }, [this] { prepare(); }, [this] { readQueries(); },
                      [this] { finishBlocks(); }, [this] { writeText(); }});
        m_summary.timings << Timing{m_device.isGpu, m_device.name, m_log.elapsedSeconds(),
                                    m_device.peakGpuBytes, m_log.phases()};
        return {m_summary, m_inputs.filesRead(), m_device.versions};
    }

private:
    void readQueries()
    {
        while (auto queries = m_log.measure("Read the queries", [&] { return m_inputs.nextQueries(); }))
            m_readQueries.push(std::move(*queries));
        m_readQueries.close();
    }

    /// Queries are packed in the reference's alphabet, so that comes first.
    void prepare()
    {
        m_log.measure(readReferencePhase, [&] {
            m_reference =
                std::make_unique<Reference>(m_inputs.readReference(), m_settings.match, m_context.stop);
        });
        warnOfNs();
        m_referenceRead.close();

        while (auto queries = m_readQueries.pop()) {
            auto batch = m_log.measure("Pack the queries", [&] {
                return std::make_shared<const QueryBatch>(std::move(queries->sequences),
                                                          m_settings.match.strands, m_reference->alphabet,
                                                          m_context.stop);
            });
            m_packedQueries.push({std::move(batch), queries->share});
        }
        m_packedQueries.close();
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

    void search()
    {
        DeviceSelector selector(m_settings, m_gpu, m_context, m_log);
        const std::optional<JobInputs::Sizes> sizes = m_inputs.likelySizes();
        selector.start(
            sizes && cpuWouldWin(sizes->reference, sizes->queries, m_settings.match.strands, threadCount()));
        m_referenceRead.pop();
        const std::unique_ptr<Matcher> matcher = selector.index(*m_reference);

        while (const auto queries = m_packedQueries.pop())
            searchBatch(*matcher, *queries);
        m_blocks.close();
        m_device = matcher->deviceInfo();
    }

    void searchBatch(Matcher& matcher, const PackedQueries& queries)
    {
        const PackedText& text = queries.batch->text();
        m_context.progress({searchPhase, queries.share.at(0)});
        const PhaseLog::Scope scope(m_log, searchPhase);
        const auto sink = [&](BulkVector<RawMatch> matches, uint32_t searchedTo) {
            m_context.progress(
                {searchPhase, queries.share.at(static_cast<double>(searchedTo) / text.size())});
            m_log.wait(searchPhase, [&] { m_blocks.push({queries.batch, std::move(matches), searchedTo}); });
        };
        matcher.search(text, m_settings.match, sink, m_context.stop);
    }

    void finishBlocks()
    {
        m_referenceRead.pop();
        MumFilter filter;
        BlockFormatter formatter(*m_reference, m_settings.format);
        const auto collector = m_context.wantsResult
                                   ? std::make_unique<ResultCollector>(m_reference->records, m_context)
                                   : nullptr;
        constexpr const char* formatPhase = "Format the rows";
        const auto sink = [&](std::vector<TextBuffer> texts) {
            m_log.wait(formatPhase, [&] { m_texts.push(std::move(texts)); });
        };

        while (std::optional<MatchBlock> block = m_blocks.pop()) {
            if (m_settings.match.mode == MatchMode::UniqueInBoth)
                *block = m_log.measure("Keep unique matches",
                                       [&] { return filter.filter(*block, m_context.stop); });
            if (m_output)
                m_log.measure(formatPhase, [&] { formatter.format(*block, sink, m_context.stop); });
            if (collector)
                m_log.measure("Collect the result", [&] { collector->add(*block); });
        }
        m_texts.close();
        if (collector)
            m_summary = collector->summary();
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

    std::unique_ptr<Reference> m_reference;
    Channel<std::monostate> m_referenceRead{0,
                                            m_context.stop}; ///< Carries nothing: closing it is the signal.
    Channel<ReadQueries> m_readQueries{2, m_context.stop};
    Channel<PackedQueries> m_packedQueries{4, m_context.stop};
    Channel<MatchBlock> m_blocks{4, m_context.stop};
    Channel<std::vector<TextBuffer>> m_texts{2, m_context.stop};

    Summary m_summary;
    DeviceInfo m_device;
};

} // namespace

PassResult runPipeline(const Settings& settings, OutputFile* output, const GpuAccess& gpu,
                       const JobContext& context)
{
    return Pipeline(settings, output, gpu, context).run();
}

} // namespace warpbench::align
