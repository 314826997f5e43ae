#pragma once

#include "core/project/project.h"
#include "core/trace/trace_builder.h"
#include "core/trace/trace_job.h"

#include <random>

namespace warpbench::test {

/// Makes up the trace of one thread and one stream, a step at a time. Times are in microseconds.
class TraceMaker {
public:
    using Kind = trace::Kind;
    using Type = trace::Lane::Type;

    TraceMaker() { builder.addGpu({0, "Made up", 100, 64, 32, 65'536, 228 << 10}); }

    void idle(double us) { m_hostNs += toNs(us); }

    void call(const char* name, double us, std::uint16_t result = 0, std::string_view arguments = {})
    {
        builder.add({Type::Calls, m_process, 0, 1},
                    {m_hostNs, toNs(us), builder.action(Kind::RuntimeCall, name), ++m_correlation,
                     builder.text(arguments), result, trace::Status::Done});
        idle(us);
    }

    void range(const std::string& name, const std::function<void()>& inside)
    {
        const std::int64_t startNs = m_hostNs;
        inside();
        builder.add(
            {Type::Ranges, m_process, 0, 1},
            {startNs, m_hostNs - startNs, builder.action(Kind::Range, name), 0, 0, 0, trace::Status::Done});
    }

    /// It starts once its call has returned and the stream is free.
    void work(const char* callName, const trace::Action& action, double us)
    {
        call(callName, 4);
        const std::int64_t startNs = std::max(m_hostNs, m_gpuNs);
        builder.add({Type::Stream, m_process, 0, 7},
                    {startNs, toNs(us), builder.action(action), m_correlation, 0, 0, trace::Status::Done});
        m_gpuNs = startNs + toNs(us);
    }

    trace::Action kernel(const char* name = "fill")
    {
        return {Kind::Kernel, builder.text(name), 0, {4096, 1, 1}, {256, 1, 1}, 32};
    }
    void launch(double us) { work("cudaLaunchKernel", kernel(), us); }
    void copy(const char* name, std::uint64_t bytes, double us)
    {
        work("cudaMemcpyAsync", {Kind::Copy, builder.text(name), bytes}, us);
    }
    void sync()
    {
        call("cudaDeviceSynchronize",
             static_cast<double>(std::max<std::int64_t>(0, m_gpuNs - m_hostNs)) / 1000 + 2);
    }
    void allocate(std::uint64_t address, std::uint64_t bytes)
    {
        builder.addAllocation(m_process, m_hostNs, address, bytes, false);
    }
    void release(std::uint64_t address) { builder.addAllocation(m_process, m_hostNs, address, 0, true); }

    trace::Trace finish() { return std::move(builder).finish(); }

    trace::TraceBuilder builder{trace::TraceBuilder::Correlations::PerProcess};

private:
    static std::int64_t toNs(double us) { return std::llround(us * 1000); }

    std::uint32_t m_process = builder.process(100);
    std::int64_t m_hostNs = 0;
    std::int64_t m_gpuNs = 0;
    std::uint32_t m_correlation = 0;
};

/// Events of every kind, in no order and overlapping freely, from two processes on two GPUs.
inline trace::Trace randomTrace(unsigned seed, int count)
{
    using namespace trace;
    std::mt19937 random(seed);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    TraceBuilder builder(TraceBuilder::Correlations::PerProcess);
    for (int index = 0; index < count; ++index) {
        const auto kind = static_cast<Kind>(below(6));
        const std::uint32_t process = builder.process(10 + below(2));
        Action action{
            kind, builder.text(std::array{"Memcpy HtoD", "Memcpy DtoH", "=naïve \"name\", \\"}.at(below(3)))};
        Lane lane{isCall(kind) ? Lane::Type::Calls : Lane::Type::Ranges, process, 0, 1 + below(2)};
        Event event{1'700'000'000'000'000'000 + below(200 * count),
                    below(5) == 0 ? below(5000) : below(100),
                    0,
                    0,
                    0,
                    0,
                    Status::Done};
        if (isCall(kind)) {
            event.arguments = builder.text("size=" + std::to_string(below(9)));
            event.result = below(10) == 0 ? 2 : 0;
        } else if (kind == Kind::Kernel) {
            action = {kind,
                      action.name,
                      0,
                      {1 + below(3), 2, 1},
                      {64, 1, 1},
                      20,
                      48,
                      8 * below(2),
                      static_cast<Role>(below(2))};
        } else if (kind != Kind::Range) {
            action.bytes = below(1000);
        }
        if (!isCall(kind) && kind != Kind::Range)
            lane = {Lane::Type::Stream, process, below(2), below(3)};
        event.correlation = kind == Kind::Range ? 0 : below(50);
        event.action = builder.action(action);
        builder.add(lane, event);
        builder.addAllocation(process, event.startNs, below(20), 1 + below(1000), below(2) == 0);
    }
    return std::move(builder).finish();
}

/// Saves a trace as a project's next run.
inline qint64 saveTrace(const trace::Trace& trace, const QString& path)
{
    BlockSpool spool;
    JobContext context;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    const Job job = [&](const QJsonObject& /*settings*/, const JobContext& keeping) {
        return trace::runOf(trace, "a made-up program", keeping);
    };
    return Project::openOrCreate(path).addRun(runJob(job, {"trace", {}}, context), spool);
}

} // namespace warpbench::test
