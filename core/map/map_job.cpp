#include "core/map/map_job.h"

#include "core/align/result/gapped_store.h"
#include "core/base/parallel.h"
#include "core/genome/formats/bam_writer.h"
#include "core/genome/formats/gapped_format.h"
#include "core/genome/formats/hts_files.h"
#include "core/genome/sequence/read_tags.h"
#include "core/map/collector.h"

namespace warpbench::map {

using namespace genome;

namespace {

/// It is given whole lines, and may be empty.
using Write = std::function<void(std::string_view)>;

/// With each option that decides the records, even at its default. Paths, devices and threads are left out,
/// so that every machine writes the same bytes.
std::string commandOf(const Settings& settings)
{
    return QString("warpbench map --preset %1 %2%3")
        .arg(settings.preset,
             settings.hasSecondaries ? QString("-N %1").arg(settings.secondaries) : "--no-secondary",
             settings.clipsSoftly ? " --soft-clip" : "")
        .toStdString();
}

/// Writes a mapping's rows, and sums it up.
class MapHandler : public BatchHandler {
public:
    MapHandler(const Settings& settings, Write write, const JobContext& context)
        : m_settings(settings), m_write(std::move(write)), m_context(context)
    {
    }

    Run run(const GpuAccess& gpu)
    {
        Mapped mapped = runPipeline(
            {.job = m_settings,
             .preset = m_settings.preset,
             .secondaries = m_settings.hasSecondaries ? static_cast<uint32_t>(m_settings.secondaries) : 0,
             .keepsQualities = m_write && m_settings.format != Settings::Format::Paf,
             .readGroups = m_settings.readGroup.isEmpty() ? &m_readGroups : nullptr},
            *this, gpu, m_context, m_log);
        if (m_collector) {
            const QList<QByteArray> letters =
                m_keepsEdits
                    ? align::referenceBlocksOf(*m_reference, m_collector->alignments(), m_context.stop)
                    : QList<QByteArray>();
            m_collector->finish(mapped.files, {mapped.timing(m_log)}, letters, mapped.run);
        }
        return mapped.run;
    }

private:
    struct Result {
        std::vector<Alignment> alignments;
        std::vector<TextBuffer> texts = {};
        Gaps gaps = {};
    };

    void begin(Reference& reference) override
    {
        m_reference = &reference;
        if (m_context.wantsResult)
            m_referenceGaps = Gaps::in(reference.records, reference.letters);
        if (!m_context.keepBlock)
            reference.dropLetters();
        if (!m_write)
            return;
        m_format = m_settings.format == Settings::Format::Paf
                       ? makePafFormat(reference)
                       : makeSamFormat(reference.records,
                                       {QString(m_settings.readGroup).replace("\\t", "\t").toStdString(),
                                        commandOf(m_settings), m_settings.clipsSoftly});
        TextBuffer header;
        m_format->appendHeader(header);
        m_write(header.text());
    }

    InTurn map(QueryBatch& batch, const Mapper& mapper, const Method& method) override
    {
        const auto result = std::make_shared<Result>(Result{mapper.map(batch, method)});
        if (m_format)
            result->texts = m_log.measure("Format the rows", [&] {
                return m_format->format(batch, result->alignments, m_context.stop);
            });
        if (m_context.wantsResult)
            result->gaps = Gaps::in(batch.records(), batch.letters());
        return [this, result, &batch](const QList<FileMethod>& files) {
            if (!std::exchange(m_hasEndedHeader, true) && !m_readGroups.lines().empty())
                m_write(m_readGroups.lines());
            for (const TextBuffer& text : result->texts)
                m_log.measure("Write the output", [&] { m_write(text.text()); });
            if (m_context.wantsResult)
                collect(batch, *result, presetNamed(files.front().preset.toStdString()).isForReads);
        };
    }

    void collect(const QueryBatch& batch, Result& result, bool isOfReads)
    {
        const PhaseLog::Scope scope(m_log, "Collect the result");
        // Those of reads would be as large as the reads, and nobody looks at each.
        m_keepsEdits = m_context.keepBlock && !isOfReads;
        if (!m_collector)
            m_collector = std::make_unique<Collector>(m_reference->records, std::move(m_referenceGaps),
                                                      isOfReads ? align::Kept::Counts : align::Kept::Edits,
                                                      isOfReads, m_context);
        std::erase_if(result.alignments,
                      [](const Alignment& one) { return one.role == Alignment::Role::Secondary; });
        if (m_keepsEdits)
            parallelFor(result.alignments.size(), [&](std::size_t index) {
                addLetters(result.alignments[index], *m_reference, batch);
            });
        m_collector->add(batch.records(), result.alignments, result.gaps);
    }

    const Settings& m_settings;
    Write m_write;
    const JobContext& m_context;
    PhaseLog m_log;
    const Reference* m_reference = nullptr;
    Gaps m_referenceGaps;
    std::unique_ptr<GappedFormat> m_format;
    std::unique_ptr<Collector> m_collector;
    ReadGroups m_readGroups;
    bool m_hasEndedHeader = false;
    bool m_keepsEdits = false;
};

} // namespace

Run runMapping(const Settings& settings, const GpuAccess& gpu, const JobContext& context)
{
    if (!settings.importPath.isEmpty())
        return importAlignments(settings.importPath, context);
    setThreadCount(settings.threads);
    if (settings.outputPath.isEmpty())
        return MapHandler(settings, {}, context).run(gpu);

    const bool isIndexed = settings.format == Settings::Format::Bam && getsIndex(settings.outputPath);
    if (isIndexed)
        requireIndexWritable(settings.destination(), ".bai");
    const std::unique_ptr<OutputFile> output = settings.destination().open(Content::JobOutput);
    std::optional<BamWriter> bam;
    if (settings.format == Settings::Format::Bam)
        bam.emplace(settings.outputPath);
    Run run =
        MapHandler(
            settings, [&](std::string_view text) { bam ? bam->add(text) : output->write(text); }, context)
            .run(gpu);
    if (bam) {
        context.progress({"Sort and compress the alignments", std::nullopt});
        bam->writeSorted(*output, context.stop);
    }
    output->commit();
    if (isIndexed)
        writeBamIndex(settings.destination());
    return run;
}

} // namespace warpbench::map
