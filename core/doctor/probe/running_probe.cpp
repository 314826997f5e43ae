#include "core/base/json_fields.h"
#include "core/base/output_file.h"
#include "core/base/process.h"
#include "core/base/system.h"
#include "core/base/units.h"
#include "core/doctor/log/log_reader.h"
#include "core/doctor/probe/probes.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include <future>

namespace warpbench::doctor {
namespace {

/// nvcc finds MSVC only on PATH, which it is only in Visual Studio's own prompts.
Facts tryBuild(const Toolkit& toolkit, const QString& msvc, const ProcessOrder& usual,
               const std::stop_token& stop)
{
    const auto run = [&](const QString& program, const QStringList& arguments) {
        return runProcess({program, arguments, usual.limitSeconds, usual.environment}, stop);
    };
    const QTemporaryDir folder;
    writeFile(folder.filePath("test.cu"), "__global__ void mark(int* flag) { *flag = 1; }\n");
    // The host compiler's own pass would double the time, and nvcc has by then parsed all its headers.
    QStringList arguments{"-cubin", "-o", folder.filePath("test.cubin"), folder.filePath("test.cu")};
    if (!msvc.isEmpty())
        arguments << "-ccbin" << msvc;
    const ProcessResult build = run(toolkit.compiler, arguments);

    Facts facts = build.exitCode == 0 ? Facts() : readLog(build.messages.toUtf8());
    if (build.exitCode == 0)
        facts.add("build-works", toolkit.compiler + " compiled a test kernel.");
    else
        facts.add("build-failed", build.hasTimedOut ? toolkit.compiler + " did not finish."
                                                    : build.messages.section('\n', 0, 2).left(400));
    if (const ProcessResult gcc = isWindows ? ProcessResult() : run("gcc", {"-dumpversion"});
        gcc.exitCode == 0)
        facts.add("gcc", {}, gcc.output.trimmed());
    return facts;
}

/// The driver knows a GPU's name and capability better than its PCI id tells.
void mergeGpus(const QList<GpuInfo>& fromDriver, QList<GpuInfo>& gpus)
{
    for (const GpuInfo& gpu : fromDriver) {
        const auto same = std::ranges::find(gpus, gpu.address.toLower(), &GpuInfo::address);
        if (same == gpus.end())
            gpus << gpu;
        else
            *same = {gpu.name, gpu.capability, same->address, same->boundDriver};
    }
}

} // namespace

void probeByRunning(const HostEnvironment& hostEnvironment, const QString& probeProgram, double limitSeconds,
                    Snapshot& snapshot, const std::stop_token& stop)
{
    const ProcessOrder order{probeProgram, {"probe"}, limitSeconds, hostEnvironment.variables};
    std::future<Facts> build =
        std::async(std::launch::async | std::launch::deferred,
                   [&, toolkits = snapshot.toolkits, msvc = snapshot.facts.text("msvc")] {
                       return toolkits.isEmpty() ? Facts() : tryBuild(toolkits.front(), msvc, order, stop);
                   });
    const ProcessResult launch = runProcess(order, stop);
    const auto seen = decode<Snapshot>(QJsonDocument::fromJson(launch.output).object());
    snapshot.facts.fillFrom(seen.facts);
    mergeGpus(seen.gpus, snapshot.gpus);
    if (launch.hasTimedOut)
        snapshot.facts.add(
            "probe-hung",
            QString("A test launch had not finished after %1.").arg(formatSeconds(limitSeconds)));
    else if (launch.exitCode != 0)
        snapshot.facts.add("launch-crashed", "The test launch crashed. " + launch.messages.right(300));
    snapshot.facts.fillFrom(build.get());
}

} // namespace warpbench::doctor
