#include "cuda/bench/harness.h"
#include "cuda/bench/running_total.h"
#include "cuda/bench/workloads.h"

namespace warpbench::gpu {

void measureMemory(Harness& harness)
{
    const uint64_t sizeBytes = harness.uncachedArrayBytes(2 * gibibyte, 3);
    StreamWorkload stream(harness.gpu, harness.checker, sizeBytes);
    for (const auto& [name, operation] : {std::pair{"copy", StreamOperation::Copy},
                                          {"scale", StreamOperation::Scale},
                                          {"add", StreamOperation::Add},
                                          {"triad", StreamOperation::Triad}}) {
        stream.select(operation);
        harness.measure({name}, stream.amount(), bench::effort::figure, [&] { stream.launch(); });
        requireRight(stream.check(harness.checker), name);
        harness.recorder.confirm();
    }

    RunningTotal<double> total(harness.gpu);
    const double product = stream.expectedDot();
    harness.measure({"dot"}, 2 * static_cast<double>(sizeBytes), bench::effort::figure,
                    [&] { stream.launchDot(total.expecting(product)); });
    total.require("dot");
}

} // namespace warpbench::gpu
