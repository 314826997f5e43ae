
#include "core/align/align_job.h"
#include "core/align/result/gapped_collector.h"
#include "core/align/result/match_store.h"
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
    const std::unique_ptr<OutputFile> output = settings.destination().open(Content::JobOutput);
    for (const QString& path : paths) {
        QFile part(path);
        if (part.open(QIODevice::ReadOnly) && path != paths.front())
            skipHeader(part, settings.format.format);
        while (part.error() == QFile::NoError && !part.atEnd())
            output->write(part.read(chunkBytes).toStdString());
        if (part.error() != QFile::NoError)
            throw JobError(QString("Cannot read %1: %2.").arg(path, part.errorString()));
    }
    output->commit();
}

/// Takes runs against one reference in the order of their queries, and holds the matches of one at a time.
class RunJoiner {
public:
    explicit RunJoiner(JobContext context) : m_context(std::move(context))
    {
        m_context.notify = [this](const Notice& notice) { note(notice); };
    }

    void add(const Project& project)
    {
        const Run run = project.run(project.runs().value(0).id);
        const Summary part = Summary::fromJson(run.result);
        MatchSet set = loadWholeMatchSet(project, run, m_context.stop);
        if (m_hosts.isEmpty())
            begin(run, set, part);
        set.query.genomeStarts.insert(set.query.genomeStarts.begin(), m_genomeCount, 0);
        m_genomeCount = set.query.genomeStarts.size() + 1;
        if (m_gapped) {
            m_gapped->add(set.query, std::move(set.alignments), set.queryGaps);
        } else {
            for (const uint32_t firstRecord = m_exact->beginQueries(set.query); Match & match : set.matches)
                match.queryRecord += firstRecord;
            m_exact->add(set.matches);
        }
        // A block holds its letters only if the run has an alignment there.
        m_referenceBlocks.resize(set.referenceBlocks.size());
        for (qsizetype index = 0; QByteArray & block : m_referenceBlocks)
            block = std::ranges::max(block, set.referenceBlocks.at(index++), {}, &QByteArray::size);

        m_otherStrandBases += part.otherStrandShare * static_cast<double>(part.query.bases);
        if (part.timings.value(0).seconds >= m_slowest.value(0).seconds)
            m_slowest = part.timings;
        addCircumstances(run);
    }

    Run finish()
    {
        Summary summary = m_gapped ? m_gapped->finish(m_referenceBlocks) : m_exact->finish();
        summary.otherStrandShare = m_otherStrandBases / static_cast<double>(summary.query.bases);
        summary.timings = m_slowest;
        m_run.result = summary.toJson();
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
    void begin(const Run& run, const MatchSet& set, const Summary& summary)
    {
        m_reference = set.reference;
        if (summary.oneToOne)
            m_gapped = std::make_unique<GappedCollector>(m_reference, set.referenceGaps, false, m_context);
        else
            m_exact = std::make_unique<ResultCollector>(m_reference, m_context);
        m_run.environment = run.environment;
        m_run.inputs = run.inputs.mid(0, 1);
        m_run.started = m_ended = run.started;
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

    JobContext m_context;
    Run m_run;
    QDateTime m_ended;
    QStringList m_hosts;
    QList<Timing> m_slowest;
    double m_otherStrandBases = 0;
    std::size_t m_genomeCount = 0;
    RecordTable m_reference;
    std::unique_ptr<ResultCollector> m_exact;
    std::unique_ptr<GappedCollector> m_gapped;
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
