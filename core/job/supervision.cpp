#include "core/job/supervision.h"

#include "core/base/process_tree.h"
#include "core/base/units.h"
#include "core/job/worker_protocol.h"

#include <QCoreApplication>
#include <QElapsedTimer>

namespace warpbench {
namespace {

constexpr const char* detailsKey = "part";
constexpr int pollMs = 50;
constexpr int graceMs = 1500;

class Child {
public:
    Child(const Request& request, const JobContext& context, const PartOptions& options)
        : m_context(context), m_options(options)
    {
        const QStringList command =
            options.wrapper + QStringList{QCoreApplication::applicationFilePath(), "worker"};
        if (!m_process->launch(command.front(), command.mid(1)))
            throw JobError(QString("Cannot start a process for the job: %1.").arg(m_process->errorString()));
        m_process->write(encodeOrder({request, {}}));
    }

    ~Child()
    {
        m_process->killAll();
        // One that is stuck in a driver outlives the kill, and its QProcess would wait for it.
        if (isRunning() && !m_process->waitForFinished(graceMs))
            std::ignore = m_process.release();
    }

    Q_DISABLE_COPY_MOVE(Child)

    void follow(double patienceSeconds)
    {
        for (bool isAskedToFinish = false; isRunning() && !m_context.stop.stop_requested();) {
            if (m_context.finish.stop_requested() && !std::exchange(isAskedToFinish, true))
                m_process->write(finishLine);
            listen();
            const double limitSeconds = patienceSeconds * (m_hasPublished ? 1 : 3);
            if (m_silentSeconds > limitSeconds && m_outcome)
                return;
            if (m_silentSeconds > limitSeconds)
                throw Silence(limitSeconds);
        }
        m_process->closeWriteChannel();
        m_process->waitForFinished(graceMs);
        readEvents();
    }

    void throwUnlessDone() const
    {
        throwIfStopped(m_context.stop);
        if (!m_outcome)
            throw JobError(
                joinedParts({"The job's process stopped unexpectedly", m_process->crash()}, ", with ") + '.',
                "The driver may have crashed, or the computer may have run out of memory.");
        if (const auto* error = std::get_if<Error>(&*m_outcome))
            throw *error;
        if (std::holds_alternative<Cancelled>(*m_outcome))
            throw Cancelled();
    }

private:
    bool isRunning() const { return m_process->state() != QProcess::NotRunning; }

    /// No turn counts for long, so that a pause of the computer is not taken for silence.
    void listen()
    {
        QElapsedTimer turn;
        turn.start();
        m_process->waitForReadyRead(pollMs);
        m_silentSeconds += std::min(static_cast<double>(turn.nsecsElapsed()) / 1e9, 2e-3 * pollMs);
        readEvents();
    }

    /// Updates are no sign of life, since a thread that only reads sensors goes on sending them.
    void readEvents()
    {
        if (const QByteArray messages = m_process->readAllStandardError(); !messages.isEmpty())
            m_options.overhear(messages);
        while (m_process->canReadLine()) {
            const QByteArray line = m_process->readLine();
            const std::optional<WorkerEvent> event = decodeEvent(line);
            if (!event) {
                m_options.overhear(line);
                continue;
            }
            if (const auto* progress = std::get_if<Progress>(&*event)) {
                m_silentSeconds = 0;
                m_context.progress(*progress);
            } else if (const auto* update = std::get_if<Update>(&*event)) {
                m_silentSeconds = std::exchange(m_hasPublished, true) ? m_silentSeconds : 0;
                m_context.publish(update->content);
            } else if (const auto* notice = std::get_if<Notice>(&*event)) {
                m_context.notify(*notice);
            } else {
                m_outcome = event;
            }
        }
    }

    const JobContext& m_context;
    const PartOptions& m_options;
    std::unique_ptr<ProcessTree> m_process = std::make_unique<ProcessTree>();
    std::optional<WorkerEvent> m_outcome;
    double m_silentSeconds = 0;
    bool m_hasPublished = false;
};

} // namespace

Silence::Silence(double seconds)
    : Error(ErrorCode::GpuFault, QString("The GPU did not answer for %1.").arg(formatSeconds(seconds)))
{
}

Job withParts(Job whole, PartJob part)
{
    return
        [whole = std::move(whole), part = std::move(part)](QJsonObject settings, const JobContext& context) {
            if (!settings.contains(detailsKey))
                return whole(settings, context);
            const QJsonObject details = settings.take(detailsKey).toObject();
            part(settings, details, context);
            return Run();
        };
}

void runPart(const Request& request, const QJsonObject& details, double patienceSeconds,
             const JobContext& context, const PartOptions& options)
{
    throwIfStopped(context.stop);
    Request order = request;
    order.settings[detailsKey] = details;
    Child child(order, context, options);
    child.follow(patienceSeconds);
    child.throwUnlessDone();
}

} // namespace warpbench
