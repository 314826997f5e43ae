#include "ui/device/gpu_watcher.h"

namespace warpbench::ui {

GpuWatcher::GpuWatcher(const QString& workerProgram, QObject* parent)
    : QObject(parent), m_workerProgram(workerProgram), m_worker(workerProgram)
{
    constexpr int patienceSeconds = 30;
    m_patience.setSingleShot(true);
    m_patience.setInterval(patienceSeconds * 1000);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        m_worker.cancel();
        fail({ErrorCode::NoGpu,
              QString("The NVIDIA driver has not answered for %1 seconds.").arg(patienceSeconds),
              "The GPU may have hung. Restarting the computer usually brings it back."});
    });
    connect(&m_worker, &WorkerProcess::updated, this, [this](const QJsonObject& content) {
        if (m_isWorkerStale)
            return;
        m_patience.start();
        take(device::Survey::fromJson(content));
    });
    connect(&m_worker, &WorkerProcess::failed, this, &GpuWatcher::fail);
    connect(&m_worker, &WorkerProcess::ended, &m_patience, &QTimer::stop);
    connect(&m_worker, &WorkerProcess::ended, this, &GpuWatcher::resume, Qt::QueuedConnection);
}

void GpuWatcher::setJobHost(const JobHost& jobHost)
{
    m_jobHost = jobHost;
    m_survey = {};
    m_problem.reset();
    m_isWorkerStale = true;
    m_worker.cancel();
    if (m_isWatching)
        look();
    emit devicesChanged();
}

void GpuWatcher::look()
{
    if (std::exchange(m_problem, std::nullopt))
        emit devicesChanged();
    m_isStartDue = true;
    m_worker.cancel();
    resume();
}

void GpuWatcher::setWatching(bool isWatching)
{
    m_isWatching = isWatching;
    if (isWatching)
        look();
    else if (!m_survey.devices.isEmpty())
        m_worker.cancel();
}

void GpuWatcher::resume()
{
    if (m_worker.isRunning() || !std::exchange(m_isStartDue, false) || m_jobHost.usesSlurm)
        return;
    device::Settings settings;
    settings.watches = m_isWatching;
    m_isWorkerStale = false;
    if (!m_jobHost.isRemote()) // Connecting has limits of its own.
        m_patience.start();
    m_worker.start({{device::jobKind, settings.toJson()}, "", m_jobHost.target});
}

void GpuWatcher::take(const device::Survey& piece)
{
    if (!piece.devices.isEmpty()) {
        const bool hasChanged = toJson(piece.devices) != toJson(m_survey.devices) ||
                                encode(piece.notices) != encode(m_survey.notices);
        m_survey.devices = piece.devices;
        m_survey.notices = piece.notices;
        m_problem.reset();
        if (hasChanged)
            emit devicesChanged();
    } else if (!piece.readings.isEmpty()) {
        const QDateTime oldest = piece.readings.front().time.addSecs(-historySeconds);
        m_survey.readings.removeIf([&](const device::Reading& reading) { return reading.time < oldest; });
        m_survey.readings << piece.readings;
        emit readingsAdded();
    }
}

void GpuWatcher::fail(const Error& error)
{
    if (m_isWorkerStale)
        return;
    m_survey = {};
    m_problem = error;
    emit devicesChanged();
}

} // namespace warpbench::ui
