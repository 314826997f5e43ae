#include "core/input/checksum.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/job_files.h"
#include "core/kernel/jobs.h"
#include "core/kernel/toolkit.h"
#include "core/kernel/tuning/replay.h"
#include "cuda/device/inventory.h"
#include "cuda/kernel/parts.h"
#include "registry.h"

namespace warpbench::gpu {
namespace {

using namespace kernel;

constexpr int oldestForNewestCuda = 75;

Listing sassOf(const Compiler& compiler, const Compiled& compiled, const JobContext& context)
try {
    return disassemble(compiled.cubin, compiler.problem().mainName, std::nullopt, context.stop);
} catch (const Error& error) {
    context.notify({true, error.messageAndAdvice().simplified()});
    return {};
}

/// For this machine's oldest GPU, or like nvcc for Turing.
Lab buildKernel(const Settings& settings, const JobContext& context)
{
    context.progress({"Build the kernel", std::nullopt});
    const int capability = settings.architecture.isEmpty()
                               ? oldestCapability().value_or(oldestForNewestCuda)
                               : settings.architecture.section('_', 1).remove('a').remove('f').toInt();
    const Compiler compiler(settings, capability < oldestForNewestCuda ? 12 : CUDA_VERSION / 1000,
                            QString("sm_%1").arg(capability));
    const Scope variant = compiler.problem().firstVariant(context.stop);
    Lab lab;
    for (Build* build : {&lab.build, &lab.debugBuild}) {
        const Compiled compiled =
            compiler.compile({variant, false, true, build == &lab.debugBuild}, context.stop);
        *build = compiled.build;
        context.publish(encodeFields(lab)); // For an editor, which keeps no run of it.
        if (settings.wantsSass && !compiled.cubin.isEmpty()) {
            build->sass = sassOf(compiler, compiled, context);
            context.publish(encodeFields(lab));
        }
        if (!settings.isDebug || compiled.cubin.isEmpty())
            break;
    }
    return lab;
}

Run runKernelJob(const QJsonObject& json, const JobContext& context)
{
    Settings settings = Settings::fromJson(json);
    gatherSources(settings, context.stop);
    requireOutput(settings);
    QList<InputFile> inputs;
    if (const std::optional<InputFile> capture = fingerprint(settings.capturePath, context.stop))
        inputs << *capture;
    Lab lab;
    if (!settings.replayPath.isEmpty())
        lab.tuning = replay(settings.replayPath, static_cast<std::size_t>(settings.budget),
                            static_cast<unsigned>(settings.seed), inputs, context);
    else
        lab = std::array{buildKernel, runKernel, tuneKernel}.at(static_cast<std::size_t>(settings.action))(
            settings, context);
    if (settings.action == Settings::Action::Tune && !settings.outputPath.isEmpty())
        writeTuning(settings, lab.tuning);
    Run run = runOf(settings, lab);
    run.inputs = inputs;
    return run;
}

void runPartHere(const QJsonObject& json, const QJsonObject& details, const JobContext& context)
{
    const Settings settings = Settings::fromJson(json);
    if (settings.action == Settings::Action::Tune)
        tuneHere(settings, details[isRestartKey].toBool(), context);
    else
        runHere(settings, details[folderKey].toString(), context);
}

} // namespace

Card cardFor(std::optional<int> gpuIndex, const QString& architecture)
try {
    for (int index = 0; !gpuIndex && !architecture.isEmpty() && index < Card::count(); ++index) {
        if (Card(index).architecture() == architecture)
            gpuIndex = index;
    }
    for (int index = gpuIndex.value_or(0);; ++index) {
        try {
            const Card card(index);
            card.kernels();
            return card;
        } catch (const Error&) {
            if (gpuIndex || index + 1 >= Card::count())
                throw;
        }
    }
} catch (const Error& error) {
    throw Error(
        ErrorCode::NoGpu, error.message(),
        (error.advice() + " --on runs the kernel on another machine, and 'kernel build' needs no GPU.")
            .trimmed());
}

std::pair<Card, std::unique_ptr<PlacedCapture>> cardAndCapture(std::optional<int> gpuIndex,
                                                               const QString& capturePath)
{
    if (capturePath.isEmpty())
        return {cardFor(gpuIndex), nullptr};
    Capture capture = readCapture(capturePath);
    const Card card = cardFor(gpuIndex, capture.architecture);
    return {card, std::make_unique<PlacedCapture>(std::move(capture), card)};
}

/// Machine code needs a driver of its compiler's CUDA, as Warpbench's own kernels do.
std::unique_ptr<Compiler> compilerFor(const Settings& settings, const Card& card)
{
    return std::make_unique<Compiler>(settings, card.kernels().cuda, card.architecture());
}

} // namespace warpbench::gpu

warpbench::Job warpbench::kernel::Registration::job()
{
    return withParts(gpu::runKernelJob, gpu::runPartHere);
}
