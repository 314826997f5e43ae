#include "core/job/job.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/base/version.h"

#include <QElapsedTimer>
#include <QSysInfo>

#include <mutex>

namespace warpbench {

Run runJob(const Job& job, const Request& request, const JobContext& context)
{
    std::mutex mutex;
    QList<Notice> notices;
    JobContext recording = context;
    recording.notify = [&](const Notice& notice) {
        const std::scoped_lock lock(mutex);
        notices << notice;
        context.notify(notice);
    };

    const QDateTime started = QDateTime::currentDateTimeUtc();
    QElapsedTimer timer;
    timer.start();
    Run run = job(request.settings, recording);

    run.request = {request.kind, run.request.settings.isEmpty() ? request.settings : run.request.settings};
    run.started = started;
    run.seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    run.notices = notices;
    run.environment["warpbench"] = programVersion();
    run.environment["system"] = QSysInfo::prettyProductName();
    run.environment["kernel"] = QSysInfo::kernelVersion();
    run.environment["host"] = QSysInfo::machineHostName();
    const QString processor = processorName();
    run.environment["cpu"] = processor.isEmpty() ? QSysInfo::currentCpuArchitecture() : processor;
    return maskedForSaving(run, request.settings);
}

} // namespace warpbench
