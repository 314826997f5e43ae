#include "cuda/bench/workloads.h"
#include "cuda/health/health_test.h"

namespace warpbench::gpu {
namespace {

struct Load {
    const char* name;
    std::unique_ptr<Workload> workload;
    double turnSeconds = 0; ///< Its time in a round. It is launched at least once.
};

/// Most cards have a sliver of FP64, which would leave them cool for most of the round.
uint32_t fp64Steps(const device::Device& device)
{
    const double ratio = device.number("single_to_double_precision_perf_ratio").value_or(2);
    return static_cast<uint32_t>(ChainWorkload::peakSteps * 2 / std::clamp(ratio, 2.0, 64.0));
}

} // namespace

void stress(HealthTest& test, double untilShare)
{
    Gpu& gpu = test.gpu();
    Checker& checker = test.checker();
    const auto chains = [&](NumberType type) {
        return std::make_unique<ChainWorkload>(gpu, checker, type, 2 * ChainWorkload::peakBytes(gpu));
    };
    std::unique_ptr<ChainWorkload> fp32 = chains(NumberType::Fp32);
    uint32_t* const fp32Input = fp32->input();
    std::unique_ptr<ChainWorkload> fp64 = chains(NumberType::Fp64);
    fp64->resize(fp64->outputBytes(), fp64Steps(test.device()));
    std::vector<Load> loads;
    loads.push_back({"FP32", std::move(fp32), 0.006});
    loads.push_back({"FP64", std::move(fp64)});
    loads.push_back({"FP16", chains(NumberType::Fp16)});
    loads.push_back({"INT32", chains(NumberType::Int32)});
    // Tensor cores draw the most power, so they get most of the time.
    if (test.device().hasTensorCores())
        loads.push_back({"Tensor cores", std::make_unique<TensorWorkload>(gpu), 0.024});
    const uint64_t arrayBytes =
        std::clamp<uint64_t>(std::bit_floor(gpu.availableBytes() / 8), 1 << 20, 1 << 30);
    loads.push_back({"Memory traffic", std::make_unique<StreamWorkload>(gpu, checker, arrayBytes)});
    for (const Load& load : loads)
        test.announce(load.name, false);

    const double startSeconds = test.elapsedSeconds();
    do {
        for (const Load& load : loads) {
            const double turnEnd = test.elapsedSeconds() + load.turnSeconds;
            do {
                test.proceed("Stress the GPU");
                const bool isPlanted = test.plant(health::PlantedFault::Compute, load.name, fp32Input);
                load.workload->launch();
                test.record(load.name, load.workload->outputBytes(), load.workload->check(checker));
                if (isPlanted)
                    HealthTest::flipBit(fp32Input);
            } while (test.elapsedSeconds() < turnEnd);
        }
        test.findings().stressSeconds = test.elapsedSeconds() - startSeconds;
    } while (!test.isPast(untilShare));
}

} // namespace warpbench::gpu
