#include "core/remote/agent/hosted_job.h"

#include "core/base/output_file.h"
#include "core/kinds/kinds.h"
#include "core/kinds/nodes/survey.h"
#include "core/project/project.h"
#include "core/remote/agent/cache.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace warpbench::remote {
namespace {

constexpr const char* planName = "/plan";

QString folderOf(const QString& id)
{
    static const QRegularExpression form(R"(\A[0-9a-f]{32}\z)");
    if (!id.contains(form))
        throw InputError(QString("'%1' is not the id of a job.").arg(id));
    return cacheFolder("jobs") + '/' + id;
}

/// Their projects have been deleted, or have forgotten them.
void dropAbandoned()
{
    constexpr int keptDays = 180;
    for (const QFileInfo& job : QDir(cacheFolder("jobs")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (job.lastModified().daysTo(QDateTime::currentDateTime()) > keptDays)
            QDir(job.filePath()).removeRecursively();
    }
}

/// Such as 12, or 12-15, 20.
QString idsOf(const QList<Part>& parts)
{
    QStringList ranges;
    qint64 last = -1;
    for (const Part& part : parts) {
        if (part.id.isEmpty())
            continue;
        if (part.id.toLongLong() == last + 1)
            ranges.back() = ranges.back().section('-', 0, 0) + '-' + part.id;
        else
            ranges << part.id;
        last = part.id.toLongLong();
    }
    return ranges.join(", ");
}

} // namespace

HostedJob::HostedJob(const QString& id) : m_id(id), m_folder(folderOf(id))
{
    QFile file(m_folder + planName);
    if (!file.open(QIODevice::ReadOnly))
        return;
    adopt(QJsonDocument::fromJson(file.readAll()).object());
    for (const QJsonValue saved : m_plan["parts"].toArray()) {
        Part& part = addPart(saved["node"].toString(), saved["id"].toString());
        if (part.id.isEmpty())
            part.failure = Error(ErrorCode::Failed, saved["refusal"].toString());
    }
}

HostedJob::~HostedJob()
{
    try {
        if (m_isTied)
            discard();
    } catch (...) { // NOLINT(bugprone-empty-catch): nobody is left to tell.
    }
}

void HostedJob::adopt(const QJsonObject& plan)
{
    m_plan = plan;
    m_target = Target::parse(plan["target"].toString());
    m_request = {plan["kind"].toString(), plan["settings"].toObject()};
    m_profile = profileOf(m_request);
    // A node is only as good as all its GPUs.
    const QString& gpusKey = m_profile.testedGpusKey;
    if (isSurvey() && !gpusKey.isEmpty() && m_request.settings.value(gpusKey).toString().isEmpty() &&
        m_profile.namesNoGpu)
        m_request.settings[gpusKey] = "all";
    m_launcher = m_target.usesSlurm ? makeSlurmLauncher(m_id, m_target.slurm) : makeChildLauncher();
}

QList<Notice> HostedJob::start(const QJsonObject& plan, std::stop_token stop)
{
    adopt(plan);
    m_stop = std::move(stop);
    m_isTied = true;
    dropAbandoned();
    QDir().mkpath(m_folder);
    savePlan();
    if (isSurvey())
        launchOnEachNode();
    else
        launchShares();
    savePlan();
    if (!m_target.usesSlurm)
        return {};
    const QString ids = idsOf(m_parts);
    return {{false, QString("Slurm took it as job%1 %2.").arg(ids.toLongLong() > 0 ? "" : "s", ids)}};
}

/// A node that can take no job is part of the result.
void HostedJob::launchOnEachNode()
{
    for (const Node& node : listNodes(m_target.slurm, m_profile.mayUseGpu)) {
        try {
            launch(m_request.settings, node, false);
        } catch (const Error& error) {
            m_parts.back().failure = error;
        }
    }
    if (const Part& first = m_parts.front(); first.failure && idsOf(m_parts).isEmpty())
        throw JobError(QString("No node took the job. %1: %2").arg(first.node, first.failure->message()));
}

/// Listed nodes take turns.
void HostedJob::launchShares()
{
    const bool choosesNodes = !m_target.slurm.nodes.isEmpty() && m_target.slurm.nodes != "all";
    const QList<Node> nodes = choosesNodes ? listNodes(m_target.slurm, m_profile.mayUseGpu) : QList<Node>(1);
    const QList<QJsonObject> all = shares();
    for (qsizetype index = 0; index < all.size(); ++index) {
        const Node& node = nodes[index % nodes.size()];
        if (!node.obstacle.isEmpty())
            throw JobError(QString("%1 can take no job. %2").arg(node.name, node.obstacle));
        launch(all[index], node, all.size() == 1);
    }
}

/// Each has files that follow one another, so that their outputs in turn are the output of the whole.
QList<QJsonObject> HostedJob::shares() const
{
    const QVariantList files = m_request.settings[m_profile.sharedKey].toArray().toVariantList();
    const qsizetype count =
        m_target.usesSlurm ? std::min<qsizetype>(files.size(), m_target.slurm.maxJobs) : 1;
    if (count <= 1)
        return {m_request.settings};
    QList<QJsonObject> shares(count, m_request.settings);
    for (qsizetype index = 0; index < count; ++index) {
        const qsizetype begin = files.size() * index / count;
        shares[index][m_profile.sharedKey] =
            QJsonArray::fromVariantList(files.sliced(begin, files.size() * (index + 1) / count - begin));
    }
    return shares;
}

Part& HostedJob::addPart(const QString& node, const QString& id)
{
    return m_parts.emplace_back(Part{{m_folder + '/' + QString::number(m_parts.size())}, node, id});
}

void HostedJob::launch(QJsonObject settings, const Node& node, bool isAlone)
{
    throwIfStopped(m_stop);
    Part& part = addPart(node.name, {});
    if (!node.obstacle.isEmpty())
        throw JobError(node.obstacle);
    QDir().mkpath(part.folder.path);
    if (m_plan.value("sends_output").toBool() ||
        (!isAlone && !settings.value(m_profile.outputKey).toString().isEmpty()))
        settings[m_profile.outputKey] = part.folder.output();
    const bool keepsRun = m_plan.value("keeps_run").toBool() || isSurvey();
    writeFile(part.folder.order(),
              encodeOrder({{m_request.kind, settings}, keepsRun ? part.folder.project() : ""}));
    // A network file system may go on denying a file that it was once asked for too early.
    writeFile(part.folder.events(), {});
    part.id = m_launcher->launch(part.folder, node, Needs::of(m_profile, settings));
}

void HostedJob::savePlan()
{
    QJsonArray parts;
    for (const Part& part : m_parts)
        parts << QJsonObject{
            {"node", part.node}, {"id", part.id}, {"refusal", part.failure ? part.failure->message() : ""}};
    m_plan["parts"] = parts;
    writeFile(m_folder + planName, toLine(m_plan));
}

void HostedJob::finish()
{
    for (Part& part : m_parts) {
        if (part.isSettled())
            continue;
        writeFile(part.folder.finishMark(), {});
        if (isSurvey() && !m_profile.runsUntilFinished)
            part.failure = Error(ErrorCode::Failed, "It had not finished when the result was collected.");
    }
    m_launcher->cancelWaiting();
}

QJsonObject HostedJob::poll(bool shouldFinish)
{
    QList<WorkerEvent> news;
    bool hasMore = false;
    for (Part& part : m_parts)
        hasMore = part.refresh(*m_launcher,
                               m_target.usesSlurm ? "Slurm's job " + part.id : "The job's process", news) ||
                  hasMore;
    if (shouldFinish && m_launcher && !hasMore && !std::exchange(m_isFinishing, true))
        finish();

    // Several workers would say the same, or talk of different things as if they were one.
    news.removeIf([this](const WorkerEvent& event) {
        const auto* notice = std::get_if<Notice>(&event);
        if (isSurvey() || !notice)
            return isSurvey() || m_parts.size() > 1;
        const bool isTold = m_toldNotices.contains(notice->text);
        m_toldNotices << notice->text;
        return isTold;
    });
    const bool isDone = std::ranges::all_of(m_parts, &Part::isSettled);
    if (const std::optional<WorkerEvent> ending = failure())
        news << *ending;
    else if (!isDone)
        news << progressOf(m_parts, m_target);
    QJsonArray events;
    for (const WorkerEvent& event : news)
        events << QString::fromUtf8(encodeEvent(event));
    return {{"events", events}, {"done", isDone}, {"more", hasMore}};
}

std::optional<WorkerEvent> HostedJob::failure() const
{
    if (m_parts.isEmpty())
        return Error(ErrorCode::Failed, "The job is no longer there.",
                     "A copy of the project may have collected it, or the cache folder was emptied.");
    for (const Part& part : m_parts) {
        if (isSurvey() || !part.failure)
            continue;
        if (m_isFinishing && part.readBytes == 0)
            return Cancelled();
        return *part.failure;
    }
    return std::nullopt;
}

QJsonObject HostedJob::gather()
{
    const bool isJoined = isSurvey() || m_parts.size() > 1;
    const WorkerFolder whole = isJoined ? WorkerFolder{m_folder} : m_parts.value(0).folder;
    if (isJoined)
        QFile::remove(whole.project()); // From a collection that broke off.
    if (isSurvey())
        gatherSurvey(whole);
    else if (isJoined)
        gatherShares(whole);
    QJsonObject parcel{{"output", whole.output()}};
    if (QFile::exists(whole.project()))
        parcel["project"] = whole.project();
    if (m_target.usesSlurm)
        parcel["environment"] = QJsonObject{{"slurm_jobs", idsOf(m_parts)}};
    return parcel;
}

void HostedJob::gatherSurvey(const WorkerFolder& whole) const
{
    QList<nodes::Outcome> outcomes;
    for (const Part& part : m_parts) {
        if (part.failure)
            outcomes << nodes::Outcome{part.node, std::nullopt, part.failure->message()};
        else
            outcomes << nodes::Outcome{part.node, Project::open(part.folder.project()).run(1), {}};
    }
    Project::openOrCreate(whole.project()).addRun(nodes::runOf(m_request, outcomes), BlockSpool());
}

void HostedJob::gatherShares(const WorkerFolder& whole) const
{
    PartialResults shares{m_request, {}, {}};
    shares.request.settings[m_profile.outputKey] =
        m_plan["sends_output"].toBool() ? whole.output() : m_request.settings[m_profile.outputKey];
    for (const Part& part : m_parts) {
        shares.outputPaths << part.folder.output();
        if (m_plan["keeps_run"].toBool())
            shares.projectPaths << part.folder.project();
    }
    BlockSpool spool;
    JobContext context;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    if (const std::optional<Run> run = join(shares, context))
        Project::openOrCreate(whole.project()).addRun(*run, spool);
}

void HostedJob::discard()
{
    m_isTied = false;
    // A job that is done needs no word with Slurm, which may be down.
    const bool mayRun = m_parts.isEmpty() || std::ranges::any_of(m_parts, [](const Part& part) {
                            return !part.id.isEmpty() && !part.hasSucceeded;
                        });
    if (m_launcher && mayRun)
        m_launcher->cancelAll();
    QDir(m_folder).removeRecursively();
}

} // namespace warpbench::remote
