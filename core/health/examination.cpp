#include "core/health/examination.h"

#include "core/device/concerns.h"
#include "core/job/supervision.h"

namespace warpbench::health {

using device::Survey;

Examination examine(const Settings& settings, const JobContext& context, const std::function<void()>& onReady)
{
    Examination exam;
    Findings& findings = exam.findings;
    QList<int> xids;
    bool isLost = false;
    JobContext own = context;
    own.publish = [&](const QJsonObject& content) {
        if (content.contains(news::findings)) {
            findings = Findings::fromJson(content[news::findings].toObject());
        } else if (content.contains(news::xid)) {
            xids << content[news::xid].toInt();
        } else if (content.contains(news::lost)) {
            isLost = true;
        } else if (content.contains(news::ready)) {
            onReady();
        } else if (content.contains(news::after)) {
            exam.after.properties = content[news::after].toObject();
        } else {
            const Survey piece = Survey::fromJson(content);
            exam.survey.devices << piece.devices;
            exam.survey.readings << piece.readings;
            context.publish(content);
        }
    };
    try {
        runPart({jobKind, settings.toJson()}, {{waitsKey, static_cast<bool>(onReady)}},
                settings.timeoutSeconds, own);
    } catch (const Error& error) {
        // Alone, a GPU that was never reached cannot be told from a driver that hangs.
        const bool wasReached = !exam.survey.devices.isEmpty() || onReady;
        (error.code() == ErrorCode::GpuFault && wasReached ? findings.gpuFault : findings.obstacle) =
            error.messageAndAdvice().simplified();
    } catch (const Cancelled&) {
        findings.obstacle = "It was cancelled.";
    }
    if (isLost)
        findings.gpuFault = joinedParts({"The GPU has fallen off the bus.", findings.gpuFault}, " ");
    if (exam.after.properties.isEmpty())
        exam.after = exam.survey.devices.value(0);
    findings.xids = xids;
    findings.newUncorrectedErrors = growthOf(device::Metric::EccUncorrected, exam.survey.readings);
    findings.isOutOfSpareRows = !device::wornMemoryOf(exam.after).isEmpty();
    return exam;
}

Run runOnOneGpu(const Settings& settings, const JobContext& context)
{
    auto [survey, after, findings] = examine(settings, context);
    // Whoever stops a test because it has found faults must not lose them.
    if (findings.answer() != Answer::Failed)
        throwIfStopped(context.stop);
    for (const Notice& notice :
         concernsIn(survey, findings) + device::concernsAbout(after, survey.devices.value(0)))
        context.notify(notice);

    Run run;
    run.name = settings.plantedFault == PlantedFault::None ? "Health test" : "Self-test";
    for (const device::Device& device : survey.devices) {
        run.name += " of " + device.shortName();
        run.environment = device.versions();
        findings.gpu = device.fullLabel();
        findings.gpusLeftOut = device.gpusLeftOut();
    }
    if (findings.answer() != Answer::Passed && settings.plantedFault == PlantedFault::None)
        run.name += ": " + findings.verdict().headline.toLower();
    run.result = findings.toJson();
    run.bulk = survey.toJson();
    return run;
}

} // namespace warpbench::health
