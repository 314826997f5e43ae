#include "cuda/bench/harness.h"
#include "cuda/bench/workloads.h"

namespace warpbench::gpu {
namespace {

double measureChecked(Harness& harness, const bench::Place& place, Workload& workload,
                      const bench::Effort& effort)
{
    const double seconds = harness.measure(place, workload.amount(), effort, [&] { workload.launch(); });
    requireRight(workload.check(harness.checker), place.series);
    return seconds;
}

void measureRoof(Harness& harness, const char* series, NumberType type, uint64_t sizeBytes)
{
    constexpr double longLaunchSeconds = 0.004;
    ChainWorkload chains(harness.gpu, harness.checker, type, sizeBytes);
    for (uint32_t steps = 1; steps <= ChainWorkload::peakSteps; steps *= 2) {
        chains.resize(sizeBytes, steps);
        const double intensity = chains.amount() / (2 * static_cast<double>(sizeBytes));
        // Once arithmetic is the limit the array's size no longer matters, and it shrinks to bound the time.
        const bool isLong =
            measureChecked(harness, {series, intensity}, chains, bench::effort::sweep) > longLaunchSeconds;
        if (isLong && sizeBytes / 2 >= ChainWorkload::peakBytes(harness.gpu))
            sizeBytes /= 2;
    }
}

} // namespace

void measureArithmetic(Harness& harness)
{
    for (const auto& [name, type] : {std::pair{"fp64", NumberType::Fp64},
                                     {"fp32", NumberType::Fp32},
                                     {"fp16", NumberType::Fp16},
                                     {"int32", NumberType::Int32}}) {
        ChainWorkload chains(harness.gpu, harness.checker, type, ChainWorkload::peakBytes(harness.gpu));
        measureChecked(harness, {name}, chains, bench::effort::figure);
        harness.recorder.confirm();
    }
    const QList<TensorWorkload::Kind> kinds = TensorWorkload::kindsOf(harness.device);
    if (kinds.isEmpty())
        harness.recorder.outcome().notes << "This card has no tensor cores.";
    for (const auto& [type, name, series] : kinds) {
        TensorWorkload tensor(harness.gpu, type);
        if (tensor.canRun())
            measureChecked(harness, {series}, tensor,
                           type == TensorType::Fp16 ? bench::effort::sustained : bench::effort::warm);
        else
            harness.recorder.outcome().notes << missingKernelText(name);
        harness.recorder.confirm();
    }
}

void measureRoofline(Harness& harness)
{
    const uint64_t sizeBytes = harness.uncachedArrayBytes(gibibyte, 2);
    measureRoof(harness, "roofline-fp32", NumberType::Fp32, sizeBytes);
    harness.recorder.confirm();
    measureRoof(harness, "roofline-fp64", NumberType::Fp64, sizeBytes);
}

} // namespace warpbench::gpu
