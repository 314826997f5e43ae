#include "core/align/shares.h"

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

} // namespace

void joinOutputs(const QStringList& paths, const Destination& destination, OutputFormat format)
{
    constexpr qint64 chunkBytes = 1 << 20;
    const std::unique_ptr<OutputFile> output = destination.open(Content::JobOutput);
    for (const QString& path : paths) {
        QFile part(path);
        if (part.open(QIODevice::ReadOnly) && path != paths.front())
            skipHeader(part, format);
        while (part.error() == QFile::NoError && !part.atEnd())
            output->write(part.read(chunkBytes).toStdString());
        if (part.error() != QFile::NoError)
            throw JobError(QString("Cannot read %1: %2.").arg(path, part.errorString()));
    }
    output->commit();
}

void JoinedShares::add(const Run& run, MatchSet& set)
{
    if (m_hosts.isEmpty()) {
        m_run.environment = run.environment;
        m_run.inputs = run.inputs.mid(0, 1);
        m_run.started = m_ended = run.started;
    }
    set.query.genomeStarts.insert(set.query.genomeStarts.begin(), m_genomeCount, 0);
    m_genomeCount = set.query.genomeStarts.size() + 1;

    // A block holds its letters only if the run has an alignment there.
    m_referenceBlocks.resize(std::max(m_referenceBlocks.size(), set.referenceBlocks.size()));
    for (qsizetype index = 0; QByteArray & block : m_referenceBlocks)
        block = std::ranges::max(block, set.referenceBlocks.value(index++), {}, &QByteArray::size);
    if (const QList<Timing> timings = Summary::fromJson(run.result).timings;
        timings.value(0).seconds >= m_slowest.value(0).seconds)
        m_slowest = timings;

    m_run.inputs << run.inputs.mid(1);
    m_run.started = std::min(m_run.started, run.started);
    m_ended = std::max(m_ended, run.started.addMSecs(qRound64(run.seconds * 1000)));
    m_hosts << run.environment["host"].toString();
    m_hosts.removeDuplicates();
    for (const Notice& notice : run.notices)
        note(notice);
}

void JoinedShares::note(const Notice& notice)
{
    if (std::ranges::find(m_run.notices, notice.text, &Notice::text) == m_run.notices.end())
        m_run.notices << notice;
}

Run JoinedShares::run() const
{
    Run run = m_run;
    run.seconds = static_cast<double>(m_run.started.msecsTo(m_ended)) / 1000;
    run.environment["host"] = m_hosts.join(", ");
    return run;
}

void completeProfile(JobProfile& profile, const QJsonObject& json)
{
    const Settings settings = Settings::fromJson(json);
    profile.title = settings.runName().remove(remoteMark).remove(localMark);
    profile.keepsInput = !settings.compareDevices; // Both must read the reference.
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
        joinOutputs(shares.outputPaths, settings.destination(), settings.format.format);
    if (shares.projectPaths.isEmpty())
        return std::nullopt;
    JoinedShares joined;
    JobContext noting = context;
    noting.notify = [&](const Notice& notice) { joined.note(notice); };
    RecordTable reference;
    std::unique_ptr<ResultCollector> exact;
    std::unique_ptr<GappedCollector> gapped;
    double otherStrandBases = 0;
    for (const QString& path : shares.projectPaths) {
        const Project project = Project::open(path);
        const Run run = project.run(project.runs().value(0).id);
        const Summary part = Summary::fromJson(run.result);
        MatchSet set = loadWholeMatchSet(project, run, context.stop);
        joined.add(run, set);
        otherStrandBases += part.otherStrandShare * static_cast<double>(part.query.bases);
        if (!exact && !gapped) {
            reference = set.reference;
            if (part.oneToOne)
                gapped = std::make_unique<GappedCollector>(reference, set.referenceGaps, false, noting);
            else
                exact = std::make_unique<ResultCollector>(reference, noting);
        }
        if (gapped) {
            gapped->add(set.query, std::move(set.alignments), set.queryGaps);
            continue;
        }
        for (const uint32_t firstRecord = exact->beginQueries(set.query); Match & match : set.matches)
            match.queryRecord += firstRecord;
        exact->add(set.matches);
    }
    if (!settings.outputPath.isEmpty() && settings.format.format == OutputFormat::Delta)
        joined.note({true, firstQueryWarning});
    Summary summary = gapped ? gapped->finish(joined.referenceBlocks()) : exact->finish();
    summary.otherStrandShare = otherStrandBases / static_cast<double>(summary.query.bases);
    summary.timings = joined.slowest();
    Run run = joined.run();
    run.result = summary.toJson();
    run.name = settings.runName();
    run.request = shares.request;
    return run;
}

} // namespace warpbench::align
