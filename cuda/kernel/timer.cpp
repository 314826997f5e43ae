#include "cuda/kernel/timer.h"

#include "core/base/saturated.h"
#include "core/base/statistics.h"

namespace warpbench::gpu {
namespace {

constexpr int64_t spinCycles = 80'000;
constexpr double shortestMs = 1e-4;

} // namespace

KernelTimer::KernelTimer(Workshop& workshop)
    : m_workshop(workshop),
      m_flushed(workshop.gpu,
                static_cast<std::size_t>(workshop.gpu.card().attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)))
{
    // An empty kernel has nothing in the cache to lose, so what it takes longer alone is the events' cost.
    constexpr int sampleCount = 15;
    const Launch empty = [&](CUstream stream) { workshop.kernels.launch(1, SpinArguments{0}, stream); };
    QList<double> alone;
    while (alone.size() < sampleCount)
        alone << cold(empty, [] {});
    m_overheadMs = std::max(0.0, medianOf(alone) - medianOf(hot(empty, 0.02, 3)));
}

/// The spin ends by itself, so unlike a kernel that waits for the host it cannot deadlock.
double KernelTimer::between(const std::function<void()>& work)
{
    m_workshop.kernels.launch(1, SpinArguments{spinCycles});
    driver().cuEventRecord(m_start.get(), nullptr);
    work();
    driver().cuEventRecord(m_end.get(), nullptr);
    driver().cuCtxSynchronize();
    float milliseconds = 0;
    driver().cuEventElapsedTime(&milliseconds, m_start.get(), m_end.get());
    return std::max(shortestMs, milliseconds - m_overheadMs);
}

double KernelTimer::cold(const Launch& launch, const std::function<void()>& prepare)
{
    prepare();
    clear(m_flushed.data(), m_flushed.size());
    return between([&] { launch(nullptr); });
}

QList<double> KernelTimer::hot(const Launch& launch, double roughMs, int sampleCount)
{
    constexpr double sampleMs = 2;
    const int count = std::clamp(saturated<int>(sampleMs / roughMs), 1, 200);
    const Stream stream = makeStream();
    driver().cuStreamBeginCapture(stream.get(), CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
    for (int done = 0; done < count; ++done)
        launch(stream.get());
    CUgraph captured = nullptr;
    driver().cuStreamEndCapture(stream.get(), &captured);
    const Graph graph(captured);
    CUgraphExec made = nullptr;
    driver().cuGraphInstantiate(&made, captured, 0);
    const GraphExecutable executable(made);

    // The first fills the cache.
    QList<double> samples;
    while (samples.size() <= sampleCount)
        samples << between([&] { driver().cuGraphLaunch(made, nullptr); }) / count;
    return samples.mid(1);
}

} // namespace warpbench::gpu
