#include "core/remote/agent/agent_stream.h"

#include "core/base/error.h"
#include "core/base/interval_timer.h"
#include "core/job/worker_protocol.h"

#include <QFile>
#include <QJsonDocument>
#include <QProcess>

#include <cstdio>

namespace warpbench::remote {
namespace {

constexpr double beatSeconds = 0.5;
constexpr qint64 chunkBytes = 1 << 20;

bool put(const QByteArray& bytes)
{
    const auto size = static_cast<std::size_t>(bytes.size());
    return std::fwrite(bytes.constData(), 1, size, stdout) == size && std::fflush(stdout) == 0;
}

} // namespace

AgentStream::AgentStream() : m_heartbeat([this](const std::stop_token& stop) { sendHeartbeats(stop); }) {}

void AgentStream::sendHeartbeats(const std::stop_token& stop)
{
    for (const IntervalTimer ticker(beatSeconds); ticker.wait(stop);) {
        int beats = m_silentBeats;
        if (beats >= 0)
            m_silentBeats.compare_exchange_strong(beats, beats + 1);
        const bool hasWaitedTooLong = m_patienceSeconds > 0 && beats * beatSeconds > m_patienceSeconds;
        if (const std::scoped_lock lock(m_outputMutex); hasWaitedTooLong || !put("\n"))
            m_gone.request_stop();
    }
}

void AgentStream::fill()
{
    throwIfStopped(m_gone.get_token()); // A read looks at it only when nothing comes.
    const qsizetype held = m_buffer.size();
    m_buffer.resize(held + chunkBytes);
    m_silentBeats = 0;
    const std::size_t count = m_input.readSome({m_buffer.data() + held, chunkBytes}, m_gone.get_token());
    m_silentBeats = -1;
    if (count == 0)
        throw Cancelled();
    m_buffer.resize(held + static_cast<qsizetype>(count));
}

QJsonObject AgentStream::readQuestion()
{
    while (!m_buffer.contains('\n'))
        fill();
    const qsizetype length = m_buffer.indexOf('\n') + 1;
    QJsonObject question = QJsonDocument::fromJson(m_buffer.first(length)).object();
    m_buffer.remove(0, length);
    return question;
}

void AgentStream::readBytes(qint64 count, const std::function<void(std::span<const char>)>& take)
{
    while (count > 0) {
        if (m_buffer.isEmpty())
            fill();
        const qsizetype length = std::min<qsizetype>(count, m_buffer.size());
        take({m_buffer.constData(), static_cast<std::size_t>(length)});
        m_buffer.remove(0, length);
        count -= length;
    }
}

void AgentStream::writeLine(const QByteArray& line)
{
    if (const std::scoped_lock lock(m_outputMutex); !put(line))
        throw Cancelled();
}

void AgentStream::writeFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw JobError(QString("Cannot read %1: %2.").arg(path, file.errorString()));
    const std::scoped_lock lock(m_outputMutex);
    qint64 left = file.size();
    for (QByteArray bytes = toLine({{"answer", QJsonObject{{"bytes", left}}}});
         !bytes.isEmpty() && put(bytes); left -= bytes.size())
        bytes = file.read(std::min(left, chunkBytes));
    // Whatever followed now would be taken for the rest of the file.
    if (left > 0) {
        [[maybe_unused]] const std::FILE* nowhere =
            std::freopen(qPrintable(QProcess::nullDevice()), "w", stdout);
        throw Cancelled();
    }
}

} // namespace warpbench::remote
