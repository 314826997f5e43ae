#include "cuda/bench/harness.h"
#include "cuda/bench/running_total.h"

namespace warpbench::gpu {
namespace {

class LatencyBenchmark {
public:
    explicit LatencyBenchmark(Harness& harness) : m_harness(harness), m_launches(harness.gpu) {}

    void measureSingleCalls()
    {
        onHost({"synchronise"}, 1, bench::effort::figure, [] {});
        m_harness.measure({"launch"}, 1, bench::effort::figure, [this] { launch(1, 1); });
        const GraphExecutable graph = capture(1);
        m_harness.measure({"graph-launch"}, 1, bench::effort::figure, [&] { launch(graph, 1); });
        m_launches.require("counting launches");
    }

    void measureBatch(uint32_t kernels)
    {
        const bench::Effort& effort = kernels == 1 ? bench::effort::figure : bench::effort::sweep;
        const auto x = static_cast<double>(kernels);
        onHost({"stream-batch", x}, kernels, effort, [&] { launch(kernels, 1); });
        const GraphExecutable graph = capture(kernels);
        onHost({"graph-batch", x}, kernels, effort, [&] { launch(graph, kernels); });
        m_launches.require("counting launches");
    }

private:
    /// Times `queue` together with the wait for it.
    void onHost(const bench::Place& place, uint32_t kernels, const bench::Effort& effort,
                const std::function<void()>& queue)
    {
        m_harness.recorder.measure(place, kernels, effort, [&](unsigned repeats) {
            return m_harness.stopwatch.onHost([&] {
                for (unsigned done = 0; done < repeats; ++done) {
                    queue();
                    driver().cuStreamSynchronize(m_stream.get());
                }
            });
        });
    }

    /// `runsEach` is 0 for launches that are only captured.
    void launch(uint32_t kernels, uint32_t runsEach)
    {
        for (uint32_t done = 0; done < kernels; ++done)
            m_harness.checker.module().launch(1, CountArguments{m_launches.expecting(runsEach)},
                                              m_stream.get());
    }

    void launch(const GraphExecutable& graph, uint32_t kernels)
    {
        m_launches.expecting(kernels);
        driver().cuGraphLaunch(graph.get(), m_stream.get());
    }

    GraphExecutable capture(uint32_t kernels)
    {
        driver().cuStreamBeginCapture(m_stream.get(), CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
        launch(kernels, 0);
        CUgraph captured = nullptr;
        driver().cuStreamEndCapture(m_stream.get(), &captured);
        const Graph graph(captured);
        CUgraphExec executable = nullptr;
        driver().cuGraphInstantiate(&executable, graph.get(), 0);
        return GraphExecutable(executable);
    }

    Harness& m_harness;
    RunningTotal<uint32_t> m_launches;
    Stream m_stream = makeStream();
};

} // namespace

void measureLatency(Harness& harness)
{
    LatencyBenchmark benchmark(harness);
    benchmark.measureSingleCalls();
    for (uint32_t kernels = 1; kernels <= 1024; kernels *= 2)
        benchmark.measureBatch(kernels);
}

} // namespace warpbench::gpu
