#pragma once

#include "core/input/raw_input.h"

#include <QJsonObject>

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

namespace warpbench::remote {

/// The agent's standard input and output. A thread of its own shows the other end that the agent lives,
/// however long an answer takes. Reading throws Cancelled once the other end is gone.
class AgentStream {
public:
    AgentStream();

    /// From now on, so much silence means that the other end is gone. Zero is no limit.
    void setPatience(double seconds) { m_patienceSeconds = seconds; }

    std::stop_token goneToken() const { return m_gone.get_token(); }

    /// From any thread.
    void close() { m_gone.request_stop(); }

    QJsonObject readQuestion();
    void readBytes(qint64 count, const std::function<void(std::span<const char>)>& take);

    void writeLine(const QByteArray& line);

    /// Answers with a file's size, and then its bytes.
    void writeFile(const QString& path);

private:
    void fill();
    void sendHeartbeats(const std::stop_token& stop);

    RawInput m_input{"-"};
    QByteArray m_buffer;
    std::mutex m_outputMutex;
    std::atomic<double> m_patienceSeconds = 0;
    std::atomic<int> m_silentBeats = -1; ///< Negative while nothing is awaited.
    std::stop_source m_gone;
    std::jthread m_heartbeat;
};

} // namespace warpbench::remote
