#include "cuda/bench/workloads.h"
#include "cuda/health/health_test.h"

namespace warpbench::gpu {
namespace {

struct Load {
    QString name;
    std::unique_ptr<Workload> workload;
    double turnSeconds = 0; ///< Its time in a round. It is launched at least once.
};

/// Tensor cores draw the most power, so they get most of the time.
void addTensorLoads(std::vector<Load>& loads, HealthTest& test)
{
    constexpr double roundSeconds = 0.04;
    const QList<TensorWorkload::Kind> kinds = TensorWorkload::kindsOf(test.device());
    for (const auto& [type, name, series] : kinds) {
        auto workload = std::make_unique<TensorWorkload>(test.gpu(), type);
        if (workload->canRun())
            loads.push_back({type == TensorType::Fp16 ? "Tensor cores" : QString("%1 tensor cores").arg(name),
                             std::move(workload), roundSeconds / static_cast<double>(kinds.size())});
        else
            test.notify({false, missingKernelText(name)});
    }
}

} // namespace

void stress(HealthTest& test, double seconds)
{
    Gpu& gpu = test.gpu();
    Checker& checker = test.checker();
    const auto chains = [&](NumberType type) {
        return std::make_unique<ChainWorkload>(gpu, checker, type, 2 * ChainWorkload::peakBytes(gpu));
    };
    std::unique_ptr<ChainWorkload> fp32 = chains(NumberType::Fp32);
    uint32_t* const fp32Input = fp32->input();
    std::vector<Load> loads;
    loads.push_back({"FP32", std::move(fp32), 0.01});
    loads.push_back({"FP64", chains(NumberType::Fp64)});
    loads.push_back({"FP16", chains(NumberType::Fp16)});
    loads.push_back({"INT32", chains(NumberType::Int32)});
    addTensorLoads(loads, test);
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
    } while (test.findings().stressSeconds < seconds);
}

} // namespace warpbench::gpu
