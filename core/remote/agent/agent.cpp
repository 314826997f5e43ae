#include "core/remote/agent/agent.h"

#include "core/job/worker_protocol.h"
#include "core/output/destination.h"
#include "core/remote/agent/agent_stream.h"
#include "core/remote/agent/cache.h"
#include "core/remote/agent/hosted_job.h"

#include <QDir>

namespace warpbench::remote {
namespace {

QString absolutePathOf(const QString& path)
{
    return QDir::cleanPath(path == "~" || path.startsWith("~/") ? QDir::homePath() + path.sliced(1)
                                                                : QDir().absoluteFilePath(path));
}

QJsonObject locate(const QJsonObject& question)
{
    QStringList paths;
    QJsonArray inputs;
    for (const QJsonValue input : question["inputs"].toArray()) {
        paths << absolutePathOf(input.toString());
        inputs << QJsonObject{{"path", paths.back()}, {"exists", QFile::exists(paths.back())}};
    }
    QString output = question["output"].toString();
    if (!output.isEmpty()) {
        output = absolutePathOf(output);
        Destination{output, paths, {}, question["force"].toBool()}.require(Content::JobOutput);
    }
    return {{"inputs", inputs}, {"output", output}};
}

QJsonObject find(const QJsonObject& question, const InputCache& cache)
{
    QJsonArray paths;
    for (const QJsonValue label : question["files"].toArray())
        paths << cache.find(label.toObject());
    return {{"paths", paths}};
}

class Agent {
public:
    explicit Agent(AgentStream& stream) : m_stream(stream) {}

    void answerNext()
    {
        const QJsonObject question = m_stream.readQuestion();
        const QString verb = question["ask"].toString();
        if (verb == "fetch")
            m_stream.writeFile(question["path"].toString());
        else
            m_stream.writeLine(toLine({{"answer", answer(verb, question)}}));
    }

private:
    /// Opening it goes through all its entries.
    const InputCache& inputs() { return m_inputs ? *m_inputs : m_inputs.emplace(); }

    QJsonObject answer(const QString& verb, const QJsonObject& question)
    {
        if (verb == "locate")
            return locate(question);
        if (verb == "find")
            return find(question, inputs());
        if (verb == "store")
            return {{"path", inputs().store(question, m_stream)}};

        if (!m_job)
            m_job = std::make_unique<HostedJob>(question["id"].toString());
        if (verb == "start") {
            m_stream.setPatience(question["patience"].toDouble());
            return {{"notices", encode(m_job->start(question["plan"].toObject(), m_stream.goneToken()))}};
        }
        if (verb == "untie") {
            m_stream.setPatience(0);
            m_job->untie();
            return {};
        }
        if (verb == "poll")
            return m_job->poll(question["finish"].toBool());
        if (verb == "gather") {
            m_stream.setPatience(0); // No worker is left, and the output may go to a slow reader.
            return m_job->gather();
        }
        if (verb == "discard") {
            m_job->discard();
            return {};
        }
        throw UsageError(QString("The agent cannot be asked to '%1'.").arg(verb));
    }

    AgentStream& m_stream;
    std::optional<InputCache> m_inputs;
    std::unique_ptr<HostedJob> m_job; ///< A connection is about one.
};

} // namespace

void serve(const std::stop_token& stop)
{
    AgentStream stream;
    const std::stop_callback onStop(stop, [&] { stream.close(); });
    try {
        for (Agent agent(stream);;)
            agent.answerNext();
    } catch (const Cancelled&) {
        return;
    } catch (...) {
        stream.writeLine(encodeEvent(Error::fromCurrentException()));
    }
}

} // namespace warpbench::remote
