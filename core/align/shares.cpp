#include "core/align/shares.h"

#include "core/align/align_job.h"
#include "core/align/result/alignment_store.h"
#include "core/align/result/gapped_collector.h"
#include "core/align/result/gapped_store.h"
#include "core/genome/call/breakpoint_list.h"
#include "core/genome/call/one_to_one.h"
#include "core/genome/formats/gapped_format.h"
#include "core/project/project.h"

#include <QFile>

namespace warpbench::align {

using namespace genome;

namespace {

void skipHeader(QFile& file, OutputFormat format)
{
    constexpr int deltaHeaderLines = 2;
    for (int line = 0; format == OutputFormat::Delta && line < deltaHeaderLines; ++line)
        file.readLine();
    while (format == OutputFormat::Sam && file.peek(1) == "@")
        file.readLine();
}

void joinOutputs(const QStringList& paths, const Settings& settings)
{
    constexpr qint64 chunkBytes = 1 << 20;
    const std::unique_ptr<OutputFile> output = settings.destination().open(Content::Text);
    for (const QString& path : paths) {
        QFile part(path);
        if (part.open(QIODevice::ReadOnly) && path != paths.front())
            skipHeader(part, settings.format.format);
        while (part.error() == QFile::NoError && !part.atEnd())
            output->write(part.read(chunkBytes).toStdString());
        if (part.error() != QFile::NoError)
            throw Error(ErrorCode::Failed, QString("Cannot read %1: %2.").arg(path, part.errorString()));
    }
    output->commit();
}

uint32_t unknownBasesIn(std::span<const Edit> edits, std::string_view letters)
{
    uint32_t unknown = 0;
    for (const Edit edit : edits) {
        if (edit.kind() == EditKind::Insertion || edit.kind() == EditKind::Deletion)
            letters.remove_prefix(edit.length());
        for (uint32_t base = 0; edit.kind() == EditKind::Mismatch && base < edit.length(); ++base) {
            unknown += isSubstitution(letters[0], letters[1]) ? 0U : 1U;
            letters.remove_prefix(2);
        }
    }
    return unknown;
}

/// Takes runs against one reference in the order of their queries, and holds the matches of one at a time.
class RunJoiner {
public:
    explicit RunJoiner(const JobContext& context) : m_context(context) {}

    void add(const Project& project)
    {
        const Run run = project.run(project.runs().value(0).id);
        Alignment alignment = loadWholeAlignment(project, run, m_context.stop);
        const bool isFirst = m_starts.empty();
        if (isFirst)
            begin(run, alignment);
        copyRecords(project, run.id, isFirst, m_context);
        for (Match& match : alignment.matches) {
            match.queryRecord += static_cast<uint32_t>(m_summary.query.records);
            m_coverage->add(m_starts[match.referenceRecord] + match.referenceStart, match.length);
            m_lengths.add(match.length);
        }
        storeMatches(alignment.matches, m_context);
        if (alignment.isGapped) {
            copyEdits(project, run.id, m_context);
            addGapped(alignment);
        }
        addSummary(Summary::fromJson(run.result));
        addCircumstances(run);
    }

    Run finish()
    {
        m_summary.reference.coveredBases = m_coverage->coveredCount();
        m_summary.lengths = m_lengths.bins();
        m_summary.otherStrandShare = m_otherStrandBases / static_cast<double>(m_summary.query.bases);
        if (m_summary.isGapped) {
            const auto [isOneToOne, areSeveralGenomes] =
                findOneToOne(m_placements, m_summary.queryFileRecords);
            storeOneToOne(isOneToOne, m_context);
            storeReferenceBlocks(m_referenceBlocks, m_context);
            m_summary.oneToOne = sumOneToOne(m_placements, isOneToOne, m_unknownBases);
            if (areSeveralGenomes)
                note({false, severalGenomesNote});
        }
        m_run.result = m_summary.toJson();
        m_run.seconds = static_cast<double>(m_run.started.msecsTo(m_ended)) / 1000;
        m_run.environment["host"] = m_hosts.join(", ");
        return m_run;
    }

    void note(const Notice& notice)
    {
        if (std::ranges::find(m_run.notices, notice.text, &Notice::text) == m_run.notices.end())
            m_run.notices << notice;
    }

private:
    void begin(const Run& run, const Alignment& alignment)
    {
        m_starts = {0};
        for (const uint32_t length : alignment.reference.lengths)
            m_starts.push_back(m_starts.back() + length);
        m_coverage = std::make_unique<Coverage>(m_starts.back());
        m_summary.reference = {alignment.reference.count(), m_starts.back(), 0};
        m_summary.isGapped = alignment.isGapped;
        m_run.environment = run.environment;
        m_run.inputs = run.inputs.mid(0, 1);
        m_run.started = m_ended = run.started;
    }

    void addGapped(const Alignment& alignment)
    {
        const GappedDetails& details = alignment.gapped;
        for (std::size_t index = 0; index < alignment.matches.size(); ++index) {
            m_placements.push_back(placementOf(alignment, index));
            m_unknownBases.push_back(unknownBasesIn(details.editsOf(index), details.lettersOf(index)));
        }
        // A block holds its letters only if the run has an alignment there.
        m_referenceBlocks.resize(details.referenceBlocks.size());
        for (qsizetype index = 0; index < m_referenceBlocks.size(); ++index)
            m_referenceBlocks[index] = std::ranges::max(
                m_referenceBlocks.at(index), details.referenceBlocks[index], {}, &QByteArray::size);
    }

    /// The timings are those of the slowest job.
    void addSummary(const Summary& part)
    {
        m_summary.matches += part.matches;
        m_summary.reverseMatches += part.reverseMatches;
        m_summary.longest = std::max(m_summary.longest, part.longest);
        m_summary.query.records += part.query.records;
        m_summary.query.bases += part.query.bases;
        m_otherStrandBases += part.otherStrandShare * static_cast<double>(part.query.bases);
        std::ranges::copy(part.queryFileRecords, std::back_inserter(m_summary.queryFileRecords));
        m_summary.query.coveredBases += part.query.coveredBases;
        if (part.timings.value(0).seconds >= m_summary.timings.value(0).seconds)
            m_summary.timings = part.timings;
    }

    void addCircumstances(const Run& run)
    {
        m_run.inputs << run.inputs.mid(1);
        m_run.started = std::min(m_run.started, run.started);
        m_ended = std::max(m_ended, run.started.addMSecs(qRound64(run.seconds * 1000)));
        m_hosts << run.environment["host"].toString();
        m_hosts.removeDuplicates();
        for (const Notice& notice : run.notices)
            note(notice);
    }

    const JobContext& m_context;
    Run m_run;
    QDateTime m_ended;
    QStringList m_hosts;
    Summary m_summary;
    double m_otherStrandBases = 0;
    std::vector<uint64_t> m_starts; ///< Of the reference's records.
    std::unique_ptr<Coverage> m_coverage;
    LengthCounter m_lengths;
    std::vector<Placement> m_placements;
    std::vector<uint32_t> m_unknownBases;
    QList<QByteArray> m_referenceBlocks;
};

} // namespace

void completeProfile(JobProfile& profile, const QJsonObject& json)
{
    const Settings settings = Settings::fromJson(json);
    profile.title = runName(settings).remove(remoteMark).remove(localMark);
    // Each of these is about all the queries at once.
    if (settings.gapped.isOneToOne || settings.isTraced || settings.compareDevices)
        profile.sharedKey.clear();
    QJsonArray names;
    for (const QString& word : {settings.referencePath, settings.queryPaths.front()})
        names << (localPathOf(word).isEmpty() ? QString() : deltaNameOf(localPathOf(word)));
    if (!settings.outputPath.startsWith(remoteMark))
        profile.extras["delta_names"] = names;
}

std::optional<Run> join(const PartialResults& shares, const JobContext& context)
{
    const Settings settings = Settings::fromJson(shares.request.settings);
    if (!settings.outputPath.isEmpty())
        joinOutputs(shares.outputPaths, settings);
    if (shares.projectPaths.isEmpty())
        return std::nullopt;
    RunJoiner joiner(context);
    for (const QString& path : shares.projectPaths)
        joiner.add(Project::open(path));
    if (!settings.outputPath.isEmpty() && settings.format.format == OutputFormat::Delta)
        joiner.note({true, firstQueryWarning});
    Run run = joiner.finish();
    run.name = runName(settings);
    run.request = shares.request;
    return run;
}

} // namespace warpbench::align
