#include "core/variants/variants_job.h"

#include "core/align/result/gapped_store.h"
#include "core/base/parallel.h"
#include "core/genome/call/flanks.h"
#include "core/genome/call/inversions.h"
#include "core/genome/formats/hts_files.h"
#include "core/genome/sequence/annotation_parser.h"
#include "core/map/collector.h"
#include "core/variants/recorder.h"

#include <QDir>
#include <QFileInfo>

namespace warpbench::variants {

using namespace genome;

namespace {

using Role = Alignment::Role;

/// Files of one name, such as each assembler's contigs.fasta, are told apart by their folders.
QStringList sampleNamesOf(const QStringList& paths)
{
    QStringList plain;
    for (const QString& path : paths)
        plain << align::genomeName(path);
    QStringList names;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QString folder =
            plain.count(plain[index]) > 1 ? QFileInfo(paths[index]).absoluteDir().dirName() + '_' : "";
        const QString wanted = (folder + plain[index]).simplified().replace(' ', '_');
        QString name = wanted;
        for (int number = 2; names.contains(name); ++number)
            name = wanted + '_' + QString::number(number);
        names << name;
    }
    return names;
}

void markOneToOne(std::span<Alignment> alignments)
{
    for (Alignment& alignment : alignments)
        alignment.isOneToOne = alignment.role != Role::Secondary;
}

/// What alignments have crossed as an insertion may have come from elsewhere in the reference.
std::vector<RecordRange> findCrossed(std::span<const Alignment> alignments)
{
    constexpr uint32_t shortest = 100;
    std::vector<RecordRange> spans;
    std::vector<RecordRange> aligned;
    for (const Alignment& alignment : alignments) {
        if (alignment.role == Role::Secondary)
            continue;
        spans.push_back(alignment.query);
        std::ranges::transform(soundSegments(alignment, 0, {}), std::back_inserter(aligned), &Segment::query);
    }
    std::vector<RecordRange> crossed;
    std::ranges::copy_if(Regions(std::move(spans)).without(Regions(std::move(aligned))).ranges(),
                         std::back_inserter(crossed),
                         [](const RecordRange& range) { return range.length() >= shortest; });
    return crossed;
}

/// An assembly whose batches are still coming.
struct OpenSample {
    AlignmentSet set;
    RecordTable records; ///< With their names.
    std::vector<BulkVector<char>> batches;
    std::vector<std::string_view> letters; ///< By record.
    uint64_t alignedBases = 0;
};

class VariantHandler : public map::BatchHandler {
public:
    VariantHandler(const Settings& settings, const JobContext& context)
        : m_settings(settings), m_context(context), m_names(sampleNamesOf(settings.queryPaths))
    {
    }

    Run run(const map::GpuAccess& gpu, OutputFile* output)
    {
        const bool isGiven = !m_settings.genesPath.isEmpty();
        if (isGiven)
            readGenes();
        constexpr uint32_t secondaries = 20; // They show which copies of a repeat the assembly may have.
        map::Mapped mapped = map::runPipeline(
            {m_settings, m_settings.preset, secondaries, false, true, isGiven ? nullptr : &m_referenceGenes},
            *this, gpu, m_context, m_log);
        m_context.progress({"Call the variants", std::nullopt});
        finishSample();
        if (m_settings.areHaplotypes)
            m_samples = {{m_names.front(), 0, 2, true}};

        const CallSet calls{*m_reference, m_annotation, m_samples, std::move(m_haplotypes)};
        const SiteCounts sites = m_log.measure("Write the VCF", [&] {
            return formatVcf(
                calls, [&](std::span<const TextBuffer> texts) { write(texts, output); }, m_context.stop);
        });
        if (m_genesInput)
            mapped.run.inputs << *m_genesInput;
        if (m_context.wantsResult) {
            const QList<QByteArray> letters =
                m_context.keepBlock
                    ? align::referenceBlocksOf(*m_reference, m_collector->alignments(), m_context.stop)
                    : QList<QByteArray>();
            m_collector->finish(mapped.files, {mapped.timing(m_log)}, letters, mapped.run);
            m_recorder->finish(calls, sites, align::genomeName(m_settings.referencePath), mapped.run);
        }
        return mapped.run;
    }

private:
    void readGenes()
    {
        const PhaseLog::Scope scope(m_log, "Read the genes");
        m_genes = AnnotationFile::read(m_settings.genesPath, m_context);
        m_genesInput = m_genes.input;
        if (m_genes.transcripts.empty())
            throw InputError(QString("%1 has no genes.").arg(m_genes.name),
                             "Give a GFF3, GTF, GenBank or EMBL file with features.");
    }

    void begin(Reference& reference) override
    {
        m_reference = &reference;
        requireVcfNames(reference.records);
        if (!m_genesInput)
            m_genes = {m_referenceGenes.fileName(), m_referenceGenes.finish(), {}};
        m_annotation = Annotation(std::move(m_genes), reference, m_settings.translationTable, m_context);
        m_referenceGaps = Gaps::in(reference.records, reference.letters);
        m_recorder = std::make_unique<Recorder>(reference, m_annotation, m_context);
        if (m_context.wantsResult)
            m_collector = std::make_unique<map::Collector>(reference.records, m_referenceGaps,
                                                           align::Kept::Edits, false, m_context);
    }

    InTurn map(QueryBatch& batch, const map::Mapper& mapper, const map::Method& method) override
    {
        std::vector<Alignment> alignments = mapper.map(batch, method);
        markOneToOne(alignments);
        splitAtInversions(alignments, *m_reference, batch);
        extendOverFlanks(alignments, *m_reference, batch);
        if (const std::vector<RecordRange> crossed = findCrossed(alignments); !crossed.empty()) {
            for (std::vector<Alignment>& some :
                 mapper.mapRanges(batch, crossed, method.preset, method.preset.seeding, method.secondaries))
                std::ranges::move(some, std::back_inserter(alignments));
        }
        markOneToOne(alignments);
        addInversionsAtBreakpoints(alignments, *m_reference, batch);
        std::ranges::stable_sort(alignments, {}, [](const Alignment& one) {
            return std::pair(one.role == Role::Secondary, one.query.record);
        });
        parallelEach(alignments.size(), m_context.stop, [&](std::size_t index) {
            if (Alignment& alignment = alignments[index]; alignment.role == Role::Secondary)
                alignment.edits = std::vector<Edit>();
            else
                addLetters(alignment, *m_reference, batch);
        });
        return
            [this, &batch, found = std::move(alignments),
             gaps = Gaps::in(batch.records(), batch.letters())](const QList<map::FileMethod>& files) mutable {
                if (std::cmp_greater(files.size(), m_samples.size() + 1))
                    finishSample();
                add(batch, std::move(found), gaps);
            };
    }

    void add(QueryBatch& batch, std::vector<Alignment> alignments, const Gaps& gaps)
    {
        const RecordTable& records = batch.records();
        const std::span<const Alignment> primaries(
            alignments.begin(), std::ranges::find(alignments, Role::Secondary, &Alignment::role));
        for (const Alignment& alignment : primaries)
            m_open.alignedBases += alignment.counts.identical;
        refuseIfDeep(m_reference->records.totalLength());
        if (m_collector)
            m_collector->add(records, primaries, gaps);
        for (uint32_t record = 0; record < records.count(); ++record) {
            m_open.records.append(records.names[record], records.length(record));
            m_open.letters.push_back(batch.lettersOf(record));
        }
        m_open.batches.push_back(batch.takeLetters());
        m_open.set.append(records, std::move(alignments), gaps);
    }

    void refuseIfDeep(uint64_t coveredBases) const
    {
        if (2 * m_open.alignedBases > 5 * coveredBases)
            throw InputError(
                QString("%1 covers the reference more than twice over, so it is not one assembly.")
                    .arg(QFileInfo(m_settings.queryPaths[std::ssize(m_samples)]).fileName()),
                "Give each genome a file of its own. For reads, give a BAM file from 'warpbench map' to a "
                "variant caller.");
    }

    void finishSample()
    {
        const PhaseLog::Scope scope(m_log, "Call the variants");
        m_open.set.reference = m_reference->records;
        m_open.set.referenceGaps = m_referenceGaps;
        const AlignedGenome genome{m_open.set, *m_reference,
                                   [&](uint32_t record) { return m_open.letters[record]; }};
        std::vector<HaplotypeCalls> found = callHaplotypes(genome, !m_settings.areHaplotypes, m_context.stop);
        const QString& name = m_names[std::ssize(m_samples)];
        noteOn(name, found);
        m_samples.push_back({name, m_haplotypes.size(), found.size()});
        for (int number = 1; HaplotypeCalls & calls : found) {
            if (m_context.wantsResult)
                m_recorder->add(found.size() > 1 ? QString("%1.%2").arg(name, QString::number(number++))
                                                 : name,
                                calls, genome, m_open.records, m_recordCount);
            m_haplotypes.push_back(std::move(calls));
        }
        m_recordCount += m_open.records.count();
        m_open = {};
    }

    void noteOn(const QString& name, std::span<const HaplotypeCalls> found) const
    {
        if (found.size() > 1)
            m_context.notify(
                {false, QString("%1 covers much of the reference twice, so it is taken as two haplotypes. "
                                "Its genotypes are not phased.")
                            .arg(name)});
        if (std::ranges::any_of(found, [](const HaplotypeCalls& calls) {
                return std::ranges::any_of(
                    calls.records, [](const RecordCalls& one) { return !one.doubtful.all().empty(); });
            }))
            m_context.notify(
                {false,
                 QString("In places, contigs of %1 overlap on the reference. Their variants there have "
                         "the filter Overlap, and no genotype.")
                     .arg(name)});
        if (found.front().callable.bases() == 0)
            m_context.notify(
                {true, QString("No part of %1 maps uniquely to the reference, so nothing can be called.")
                           .arg(name)});
    }

    void write(std::span<const TextBuffer> texts, OutputFile* output) const
    {
        const bool isPacked = output != nullptr && m_settings.format == Settings::Format::PackedVcf;
        std::vector<std::string> packed(texts.size());
        parallelFor(isPacked ? texts.size() : 0, [&](std::size_t index) {
            if (!texts[index].text().empty())
                packed[index] = bgzipped(texts[index].text());
        });
        for (std::size_t index = 0; output && index < texts.size(); ++index)
            output->write(isPacked ? packed[index] : texts[index].text());
        std::string all;
        for (const TextBuffer& text : m_context.keepBlock ? texts : texts.first(0))
            all += text.text();
        storeText(series::vcf, all, m_context);
    }

    const Settings& m_settings;
    const JobContext& m_context;
    QStringList m_names;
    PhaseLog m_log;
    AnnotationParser m_referenceGenes;
    AnnotationFile m_genes;
    std::optional<InputFile> m_genesInput;
    const Reference* m_reference = nullptr;
    Gaps m_referenceGaps;
    Annotation m_annotation;
    std::unique_ptr<map::Collector> m_collector;
    std::unique_ptr<Recorder> m_recorder;
    OpenSample m_open;
    uint32_t m_recordCount = 0;
    std::vector<Sample> m_samples;
    std::vector<HaplotypeCalls> m_haplotypes;
};

} // namespace

Run callVariants(const Settings& settings, const map::GpuAccess& gpu, const JobContext& context)
{
    setThreadCount(settings.threads);
    if (settings.outputPath.isEmpty())
        return VariantHandler(settings, context).run(gpu, nullptr);

    const bool isPacked = settings.format == Settings::Format::PackedVcf;
    const bool isIndexed = isPacked && getsIndex(settings.outputPath);
    if (isIndexed)
        requireIndexWritable(settings.destination(), ".tbi");
    const std::unique_ptr<OutputFile> output = settings.destination().open(Content::Variants);
    Run run = VariantHandler(settings, context).run(gpu, output.get());
    if (isPacked)
        output->write(bgzipped({}));
    output->commit();
    if (isIndexed)
        writeVcfIndex(settings.destination());
    return run;
}

} // namespace warpbench::variants
