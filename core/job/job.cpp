#include "core/job/job.h"

#include "core/base/error.h"
#include "core/base/version.h"

#include <QElapsedTimer>
#include <QFile>
#include <QRegularExpression>
#include <QSysInfo>

#include <mutex>

namespace warpbench {
namespace {

QString cpuName()
{
    static const QRegularExpression model(R"(model name\s*: (.+))");
    QFile info("/proc/cpuinfo");
    const QString name = info.open(QIODevice::ReadOnly)
                             ? model.match(QString::fromUtf8(info.read(1024))).captured(1)
                             : QString();
    return name.isEmpty() ? QSysInfo::currentCpuArchitecture() : name.simplified();
}

} // namespace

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
    run.environment["cpu"] = cpuName();
    return run;
}

} // namespace warpbench
