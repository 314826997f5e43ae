#include "core/align/result/gapped_store.h"
#include "core/base/channel.h"
#include "core/base/parallel.h"
#include "core/base/process_limits.h"
#include "core/base/stage_group.h"
#include "core/base/units.h"
#include "core/genome/call/differences.h"
#include "core/genome/formats/gapped_format.h"
#include "core/genome/sequence/job_inputs.h"
#include "core/genome/sequence/memory_plan.h"
#include "core/job/command_line.h"
#include "core/map/collector.h"
#include "core/map/map_job.h"
#include "core/map/preset_choice.h"

#include <QFileInfo>

#include <variant>

namespace warpbench::map {

using namespace genome;

namespace {

/// One query file's method. Whichever worker needs it first works it out.
class FilePlan {
public:
    explicit FilePlan(const Settings& settings) : m_settings(settings) {}

    /// Returns whether enough of the file has been seen.
    bool add(const SequenceSet& batch) { return m_sample.add(batch); }

    Method method(const Mapper& mapper, const Reference& reference, const std::stop_token& stop)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_method)
            return *m_method;
        const bool isAuto = m_settings.preset == autoPreset;
        const auto [preset, divergence] =
            isAuto ? m_sample.choosePreset(mapper, reference, stop)
                   : QuerySample::Choice{presetNamed(m_settings.preset.toStdString()), {}};
        m_description = {QString::fromUtf8(QByteArrayView(preset.name)), isAuto, divergence};
        m_method = Method::of(preset, isAuto, m_sample.weakShare(reference),
                              m_settings.hasSecondaries ? static_cast<uint32_t>(m_settings.secondaries) : 0);
        mapper.keepIndexesFor(*m_method);
        return *m_method;
    }

    /// Once the method is known.
    const FileMethod& description() const { return m_description; }

private:
    const Settings& m_settings;
    QuerySample m_sample;
    std::mutex m_mutex;
    std::optional<Method> m_method;
    FileMethod m_description;
};

/// A batch on its way through the job. Any worker may take it, and it is written in its turn.
struct Batch {
    QueryBatch queries;
    InputShare share;
    std::shared_ptr<FilePlan> plan;
    Channel<std::monostate> mapped; ///< Carries nothing: closing it is the signal.
    std::vector<Alignment> alignments = {};
    std::vector<TextBuffer> texts = {};
    Gaps gaps = {};

    Batch(ReadQueries read, const Alphabet& alphabet, std::shared_ptr<FilePlan> filePlan,
          const std::stop_token& stop)
        : queries(std::move(read.sequences), Strands::Forward, alphabet, stop),
          share(read.share),
          plan(std::move(filePlan)),
          mapped(0, stop)
    {
    }
};

/// Each method is a stage with a thread of its own, and each device has several workers:
///
///     readQueries ─▶ prepare ─▶ work ─▶ finish
class Pipeline {
public:
    Pipeline(const Settings& settings, const std::function<void(std::string_view)>& write,
             const GpuAccess& gpu, const JobContext& context)
        : m_settings(settings), m_write(write), m_gpu(gpu), m_stages(context.stop), m_context(context)
    {
        m_context.stop = m_stages.stopToken();
    }

    Run run()
    {
        const QList<DeviceChoice> choices = align::devicesFor(m_settings, m_gpu);
        std::vector<DeviceInfo> devices(static_cast<std::size_t>(choices.size()));
        std::vector<std::function<void()>> stages;
        for (const DeviceChoice& choice : choices)
            stages.emplace_back(
                [&, index = stages.size()] { devices[index] = runDevice(choice, devices.size()); });
        stages.insert(stages.end(), {[this] { prepare(); }, [this] { readQueries(); }, [this] { finish(); }});
        m_stages.run(stages);

        const DeviceInfo device = align::joined(devices);
        Run run;
        run.name = m_settings.runName();
        run.environment = device.versions;
        run.inputs = m_inputs.filesRead();
        if (m_collector) {
            const QList<QByteArray> letters =
                keepsEdits()
                    ? align::referenceBlocksOf(*m_reference, m_collector->alignments(), m_context.stop)
                    : QList<QByteArray>();
            m_collector->finish(
                m_files,
                {{device.isGpu, device.name, m_log.elapsedSeconds(), device.peakGpuBytes, m_log.phases()}},
                letters, run);
        }
        return run;
    }

private:
    void readQueries()
    {
        while (auto queries = m_log.measure("Read the queries", [&] { return m_inputs.nextQueries(); }))
            m_readQueries.push(std::move(*queries));
        m_readQueries.close();
    }

    void readReference()
    {
        const PhaseLog::Scope scope(m_log, readReferencePhase);
        m_reference = std::make_unique<Reference>(m_inputs.readReference(), true, m_context.stop);
        if (m_context.wantsResult)
            m_referenceGaps = Gaps::in(m_reference->records, m_reference->letters);
        if (!m_context.keepBlock)
            m_reference->letters = BulkVector<char>();
        if (m_write && m_settings.format == Settings::Format::Paf) {
            m_format = makePafFormat(*m_reference);
        } else if (m_write) {
            const QStringList command =
                QStringList{"warpbench", jobKind} + resultOptionsOf(settingTable(), m_settings.toJson());
            m_format = makeSamFormat(m_reference->records,
                                     {QString(m_settings.readGroup).replace("\\t", "\t").toStdString(),
                                      command.join(' ').toStdString(), m_settings.clipsSoftly});
        }
    }

    /// The batches of a file are held back until its sample is whole.
    void prepare()
    {
        readReference();
        m_referenceRead.close();

        std::vector<std::shared_ptr<Batch>> held;
        const auto release = [&] {
            for (const std::shared_ptr<Batch>& batch : std::exchange(held, {})) {
                m_inOrder.push(batch);
                m_unmapped.push(batch);
            }
        };
        std::shared_ptr<FilePlan> plan;
        std::size_t file = 0;
        bool isSampled = false;
        while (auto read = m_readQueries.pop()) {
            if (const std::size_t own = read->sequences.records.genomeStarts.size();
                std::exchange(file, own) != own || !plan) {
                release();
                plan = std::make_shared<FilePlan>(m_settings);
                isSampled = false;
            }
            isSampled = isSampled || plan->add(read->sequences);
            held.push_back(m_log.measure("Pack the queries", [&] {
                return std::make_shared<Batch>(std::move(*read), m_reference->alphabet, plan, m_context.stop);
            }));
            if (isSampled)
                release();
        }
        release();
        m_inOrder.close();
        m_unmapped.close();
    }

    /// One worker would leave the cores idle while the GPU works, and all but one while a chromosome is
    /// stitched.
    DeviceInfo runDevice(const DeviceChoice& choice, std::size_t deviceCount)
    {
        Device device{{m_cpuAnchors}, cpuDeviceInfo};
        const std::optional<JobInputs::Sizes> sizes = m_inputs.likelySizes();
        // A base costs the CPU about what it does in exact matching on both strands.
        const bool isTiny =
            sizes && align::cpuWouldWin(sizes->reference, sizes->queries, Strands::Both, threadCount());
        align::startGpu(choice, isTiny, m_gpu, m_context, m_log, [&] {
            device = m_gpu.open(choice.gpuIndex, m_settings.gpuMemoryBytes, m_cpuAnchors, m_context);
        });
        m_referenceRead.pop();
        const uint64_t workers =
            std::min({static_cast<uint64_t>(threadCount()), m_plan.totalBytes >> 31, uint64_t{12}}) /
            deviceCount;
        const Mapper mapper(*m_reference, device.backend, m_log, m_context.stop);
        const auto work = [&] {
            while (const auto batch = m_unmapped.pop())
                map(**batch, mapper);
        };
        m_stages.run(std::vector<std::function<void()>>(std::max<uint64_t>(workers, 1), work));
        return device.info();
    }

    void map(Batch& batch, const Mapper& mapper)
    {
        const Method method = batch.plan->method(mapper, *m_reference, m_context.stop);
        batch.alignments = mapper.map(batch.queries, method);
        if (m_format)
            batch.texts = m_log.measure("Format the rows", [&] {
                return m_format->format(batch.queries, batch.alignments, m_context.stop);
            });
        if (m_context.wantsResult)
            batch.gaps = Gaps::in(batch.queries.records(), batch.queries.letters());
        batch.mapped.close();
    }

    void finish()
    {
        m_referenceRead.pop();
        if (TextBuffer header; m_format) {
            m_format->appendHeader(header);
            m_write(header.text());
        }
        while (const auto next = m_inOrder.pop()) {
            Batch& batch = **next;
            m_context.progress({"Map the queries", batch.share.at(0)});
            batch.mapped.pop();
            if (std::cmp_equal(m_files.size(), batch.queries.records().genomeStarts.size()))
                announce(batch.plan->description());
            for (const TextBuffer& text : batch.texts)
                m_log.measure("Write the output", [&] { m_write(text.text()); });
            if (m_context.wantsResult)
                collect(batch);
        }
    }

    void announce(const FileMethod& method)
    {
        const QString& path = m_settings.queryPaths[m_files.size()];
        if (method.isChosen)
            m_context.notify(
                {false, QString("%1: %2.").arg(path == "-" ? "Standard input" : QFileInfo(path).fileName(),
                                               method.inWords())});
        m_files << method;
    }

    bool isOfReads() const { return presetNamed(m_files.front().preset.toStdString()).isForReads; }

    /// Those of reads would be as large as the reads, and nobody looks at each.
    bool keepsEdits() const { return m_context.keepBlock && !isOfReads(); }

    void collect(Batch& batch)
    {
        const PhaseLog::Scope scope(m_log, "Collect the result");
        if (!m_collector) {

            m_collector = std::make_unique<Collector>(m_reference->records, std::move(m_referenceGaps),
                                                      isOfReads() ? align::Kept::Counts : align::Kept::Edits,
                                                      isOfReads(), m_context);
        }
        std::erase_if(batch.alignments,
                      [](const Alignment& one) { return one.role == Alignment::Role::Secondary; });
        if (keepsEdits())
            parallelFor(batch.alignments.size(), [&](std::size_t index) {
                addLetters(batch.alignments[index], *m_reference, batch.queries);
            });
        m_collector->add(batch.queries.records(), std::move(batch.alignments), batch.gaps);
    }

    const Settings& m_settings;
    const std::function<void(std::string_view)>& m_write;
    const GpuAccess& m_gpu;
    PhaseLog m_log;
    StageGroup m_stages;
    JobContext m_context;
    MemoryPlan m_plan{usableMemoryBytes()};
    JobInputs m_inputs{{.referencePath = m_settings.referencePath,
                        .queryPaths = m_settings.queryPaths,
                        .isOnlyDna = true,
                        .keepsQualities = m_write && m_settings.format != Settings::Format::Paf,
                        .needsDistinctNames = true},
                       m_context};
    std::unique_ptr<Reference> m_reference;
    Gaps m_referenceGaps;
    std::unique_ptr<GappedFormat> m_format;
    std::shared_ptr<AnchorFinder> m_cpuAnchors = std::make_shared<CpuAnchorFinder>();

    // Reading goes on while the GPU starts, as far as memory allows.
    Channel<std::monostate> m_referenceRead{0, m_stages.stopToken()};
    Channel<ReadQueries> m_readQueries{2, m_stages.stopToken()};
    Channel<std::shared_ptr<Batch>> m_inOrder{std::clamp<std::size_t>(m_plan.totalBytes >> 30, 2, 24),
                                              m_stages.stopToken()};
    Channel<std::shared_ptr<Batch>> m_unmapped{std::numeric_limits<std::size_t>::max(), m_stages.stopToken()};

    QList<FileMethod> m_files;
    std::unique_ptr<Collector> m_collector;
};

} // namespace

Run runPipeline(const Settings& settings, const std::function<void(std::string_view)>& write,
                const GpuAccess& gpu, const JobContext& context)
{
    return Pipeline(settings, write, gpu, context).run();
}

} // namespace warpbench::map
