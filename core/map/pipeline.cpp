#include "core/map/pipeline.h"

#include "core/base/channel.h"
#include "core/base/parallel.h"
#include "core/base/process_limits.h"
#include "core/base/stage_group.h"
#include "core/genome/sequence/job_inputs.h"
#include "core/genome/sequence/memory_plan.h"
#include "core/map/preset_choice.h"
#include "core/map/settings.h"

#include <QFileInfo>

#include <variant>

namespace warpbench::map {

using namespace genome;

namespace {

/// One query file's method. Whichever worker needs it first works it out.
class FilePlan {
public:
    explicit FilePlan(const PipelineOptions& options) : m_options(options), m_sample(options.areAssemblies) {}

    /// Returns whether enough of the file has been seen.
    bool add(const SequenceSet& batch) { return m_sample.add(batch); }

    Method method(const Mapper& mapper, const Reference& reference, const std::stop_token& stop)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_method)
            return *m_method;
        const bool isAuto = m_options.preset == autoPreset;
        const auto [preset, divergence] =
            isAuto ? m_sample.choosePreset(mapper, reference, stop)
                   : QuerySample::Choice{presetNamed(m_options.preset.toStdString()), {}};
        m_description = {QString::fromUtf8(QByteArrayView(preset.name)), isAuto, divergence};
        m_method = Method::of(preset, isAuto, m_sample.weakShare(reference), m_options.secondaries);
        mapper.keepIndexesFor(*m_method);
        return *m_method;
    }

    /// Once the method is known.
    const FileMethod& description() const { return m_description; }
    bool hasShortReads() const { return m_sample.hasShortReads(); }

private:
    const PipelineOptions& m_options;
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
    BatchHandler::InTurn inTurn = {};

    Batch(ReadQueries read, const Alphabet& alphabet, std::shared_ptr<FilePlan> filePlan,
          const std::stop_token& stop)
        : queries(std::move(read.sequences), Strands::Forward, alphabet, stop),
          share(read.share),
          plan(std::move(filePlan)),
          mapped(0, stop)
    {
        queries.setTags(std::move(read.tags));
    }
};

/// Each stage has a thread of its own, and each device has several workers:
///
///     read ─▶ prepare ─▶ work ─▶ finish
class Pipeline {
public:
    Pipeline(const PipelineOptions& options, BatchHandler& handler, const GpuAccess& gpu,
             const JobContext& context, PhaseLog& log)
        : m_options(options),
          m_settings(options.job),
          m_handler(handler),
          m_gpu(gpu),
          m_log(log),
          m_stages(context.stop),
          m_context(context)
    {
        m_context.stop = m_stages.stopToken();
        if (options.keepsQualities)
            m_inputs.keepTags(options.readGroups);
    }

    Mapped run()
    {
        const QList<DeviceChoice> choices = align::devicesFor(m_settings.device, m_settings.gpus, m_gpu);
        std::vector<DeviceInfo> devices(static_cast<std::size_t>(choices.size()));
        std::vector<std::function<void()>> stages;
        for (const DeviceChoice& choice : choices)
            stages.emplace_back(
                [&, index = stages.size()] { devices[index] = runDevice(choice, devices.size()); });
        stages.insert(stages.end(),
                      {[this] { prepare(); }, [this] { m_inputs.readQueriesInto(m_readQueries, m_log); },
                       [this] { finish(); }});
        m_stages.run(stages);

        const DeviceInfo device = align::joined(devices);
        Run run;
        run.name = m_settings.runName();
        run.environment = device.versions;
        run.inputs = m_inputs.filesRead();
        return {run, m_files, device, std::move(m_reference)};
    }

private:
    void readReference()
    {
        m_reference = m_log.measure(readReferencePhase, [&] { return m_inputs.packedReference(true); });
        m_handler.begin(*m_reference);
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
                plan = std::make_shared<FilePlan>(m_options);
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
        batch.inTurn = m_handler.map(batch.queries, mapper, method);
        batch.mapped.close();
    }

    void finish()
    {
        while (const auto next = m_inOrder.pop()) {
            Batch& batch = **next;
            m_context.progress({"Map the queries", batch.share.at(0)});
            batch.mapped.pop();
            if (std::cmp_equal(m_files.size(), batch.queries.records().genomeStarts.size()))
                announce(*batch.plan);
            batch.inTurn(m_files);
        }
    }

    void announce(const FilePlan& plan)
    {
        const FileMethod& method = plan.description();
        const QString& path = m_settings.queryPaths[m_files.size()];
        const QString name = path == "-" ? "Standard input" : QFileInfo(path).fileName();
        if (plan.hasShortReads())
            m_context.notify(
                {true, name + " seems to hold short reads. Warpbench has no short-read preset and no "
                              "paired-end mode, so each read is mapped by itself with a preset for long "
                              "ones. For Illumina reads, use 'bwa mem' or 'minimap2 -x sr'."});
        if (method.isChosen)
            m_context.notify({false, QString("%1: %2.").arg(name, method.inWords())});
        m_files << method;
    }

    const PipelineOptions& m_options;
    const align::JobSettings& m_settings;
    BatchHandler& m_handler;
    const GpuAccess& m_gpu;
    PhaseLog& m_log;
    StageGroup m_stages;
    JobContext m_context;
    MemoryPlan m_plan{usableMemoryBytes()};
    JobInputs m_inputs{{.referencePath = m_settings.referencePath,
                        .queryPaths = m_settings.queryPaths,
                        .isOnlyDna = true,
                        .keepsQualities = m_options.keepsQualities,
                        .needsDistinctNames = !m_options.areAssemblies,
                        .referenceGenes = m_options.referenceGenes},
                       m_context};
    std::shared_ptr<Reference> m_reference;
    std::shared_ptr<AnchorFinder> m_cpuAnchors = std::make_shared<CpuAnchorFinder>();

    // Reading goes on while the GPU starts, as far as memory allows.
    Channel<std::monostate> m_referenceRead{0, m_stages.stopToken()};
    Channel<ReadQueries> m_readQueries{m_inputs.readAheadBytes(), m_stages.stopToken()};
    Channel<std::shared_ptr<Batch>> m_inOrder{std::clamp<std::size_t>(m_plan.totalBytes >> 30, 2, 24),
                                              m_stages.stopToken()};
    Channel<std::shared_ptr<Batch>> m_unmapped{std::numeric_limits<std::size_t>::max(), m_stages.stopToken()};

    QList<FileMethod> m_files;
};

} // namespace

Mapped runPipeline(const PipelineOptions& options, BatchHandler& handler, const GpuAccess& gpu,
                   const JobContext& context, PhaseLog& log)
{
    return Pipeline(options, handler, gpu, context, log).run();
}

} // namespace warpbench::map
