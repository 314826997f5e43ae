#include "cuda/tracer/argument_text.h"
#include "cuda/tracer/capture_range.h"
#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"
#include "cuda/tracer/system.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace warpbench::tracer {
namespace {

bool recordsArguments = false;
bool recordsAllCalls = false;
CUpti_SubscriberHandle subscriber = nullptr;

/// A query that takes longer is recorded after all.
constexpr std::uint64_t slowQueryNs = 100'000;

/// Whether a function only asks a question. Polling is a wait, and is not among them.
bool isQueryName(std::string_view name)
{
    constexpr std::array starts{"cuCtxGet",
                                "cuDeviceGet",
                                "cuDevicePrimaryCtxGetState",
                                "cuDriverGetVersion",
                                "cuFuncGet",
                                "cuGetError",
                                "cuGetProcAddress",
                                "cuKernelGetAttribute",
                                "cuOccupancy",
                                "cuPointerGet",
                                "cuStreamGet",
                                "cuStreamIsCapturing",
                                "cudaDeviceGet",
                                "cudaDriverGetVersion",
                                "cudaFuncGet",
                                "cudaGetDeviceCount",
                                "cudaGetDriverEntryPoint",
                                "cudaGetError",
                                "cudaGetLastError",
                                "cudaOccupancy",
                                "cudaPeekAtLastError",
                                "cudaPointerGet",
                                "cudaRuntimeGetVersion",
                                "cudaStreamGet",
                                "cudaStreamIsCapturing"};
    return name == "cudaGetDevice" ||
           std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

/// A query is timed only at first, when it may start CUDA. After that the clock would cost more than the
/// call.
constexpr std::uint8_t timedQueries = 100;
constexpr std::uint8_t noQuery = 255;

/// For each function, how often it has been called, up to the first of those, or else the second.
std::array<std::atomic<std::uint8_t>, raw::firstBridgedFunction> queryCounts;

/// PyTorch makes these thousands of times in a step, and their callbacks alone would cost a fifth of it. It
/// checks each result and asks cudaGetLastError() after a failure, so that is still seen. Other programs may
/// not.
bool isDeviceQueryOfPyTorch(CUpti_CallbackDomain domain, CUpti_CallbackId id)
{
    if (domain == CUPTI_CB_DOMAIN_RUNTIME_API)
        return id == CUPTI_RUNTIME_TRACE_CBID_cudaGetDevice_v3020;
#if CUDA_VERSION >= 13000
    if (id == CUPTI_DRIVER_TRACE_CBID_cuCtxGetDevice_v2)
        return true;
#endif
    // The runtime makes the first of these inside cudaGetDevice().
    return id == CUPTI_DRIVER_TRACE_CBID_cuCtxGetDevice ||
           id == CUPTI_DRIVER_TRACE_CBID_cuDevicePrimaryCtxGetState;
}

/// For each function, the generation of the file that has its name.
std::array<std::atomic<std::uint32_t>, raw::firstBridgedFunction> namedIn;

/// Only the outermost call is the program's. Those inside it are how the runtime does its work.
struct OpenCalls {
    int depth = 0;
    std::uint32_t phase = 0;   ///< The ends of calls from an earlier one may never come.
    bool isQuery = false;      ///< It is written only when it ends, if at all.
    std::uint64_t queryNs = 0; ///< When it began, if it is timed.
    bool hasOutputs = false;
    bool isBridged = false;
};
thread_local OpenCalls openCalls;

struct Call {
    bool isDrivers;
    CUpti_CallbackId id;
    const CUpti_CallbackData& data;

    std::uint32_t function() const { return id + (isDrivers ? raw::firstDriverFunction : 0); }

    std::uint8_t countQuery() const
    {
        std::atomic<std::uint8_t>& count = queryCounts[function() % queryCounts.size()];
        std::uint8_t now = count.load(std::memory_order_relaxed);
        if (now < timedQueries) {
            now = now > 0 || (!recordsAllCalls && isQueryName(textOf(data.functionName))) ? now + 1 : noQuery;
            count.store(now, std::memory_order_relaxed);
        }
        return now;
    }

    std::uint32_t result() const
    {
        const bool returnsOtherThing =
            !isDrivers && (id == CUPTI_RUNTIME_TRACE_CBID_cudaCreateChannelDesc_v3020 ||
                           id == CUPTI_RUNTIME_TRACE_CBID_cudaGetErrorString_v3020 ||
                           id == CUPTI_RUNTIME_TRACE_CBID_cudaGetErrorName_v6050);
        const auto* value = static_cast<const std::uint32_t*>(data.functionReturnValue);
        return value && !returnsOtherThing ? *value : 0;
    }

    ArgumentText& describe(ArgumentText& text) const
    {
        if (data.functionParams)
            (isDrivers ? describeDriverCall : describeRuntimeCall)(text, id, data.functionParams);
        return text;
    }
};

/// They are written now, so that a call which never returns has them, but spelled before its time starts.
[[gnu::noinline]] void enterWithArguments(const Call& call, std::uint64_t timeNs)
{
    ArgumentText text(false);
    openCalls.hasOutputs = call.describe(text).hasOutputs();
    write(raw::Enter{timeNs != 0 ? timeNs : nowNs(), call.function(), call.data.correlationId});
    write(raw::Arguments{}, text.text());
}

[[gnu::noinline]] void addOutputs(const Call& call)
{
    ArgumentText text(true);
    write(raw::Arguments{}, call.describe(text).text());
}

/// With a time of 0 for now.
void writeStart(const Call& call, std::uint64_t timeNs)
{
    std::atomic<std::uint32_t>& named = namedIn[call.function() % namedIn.size()];
    if (named.load(std::memory_order_relaxed) != fileGeneration()) {
        write(raw::Function{call.function()}, textOf(call.data.functionName));
        named = fileGeneration();
    }
    if (recordsArguments)
        enterWithArguments(call, timeNs);
    else
        write(raw::Enter{timeNs != 0 ? timeNs : nowNs(), call.function(), call.data.correlationId});
}

void enter(const Call& call, OpenCalls& open)
{
    if (open.isBridged) {
        write(raw::Correlation{call.data.correlationId});
        return;
    }
    const std::uint8_t count = call.countQuery();
    open.isQuery = count != noQuery;
    open.queryNs = count < timedQueries ? nowNs() : 0;
    if (!open.isQuery)
        writeStart(call, 0);
}

void leave(const Call& call, const OpenCalls& open)
{
    if (open.isQuery) {
        if (call.result() == 0 && (open.queryNs == 0 || nowNs() - open.queryNs < slowQueryNs))
            return;
        writeStart(call, open.queryNs);
    }
    const raw::Leave record{nowNs(), call.result()};
    if (open.hasOutputs && record.result == 0)
        addOutputs(call);
    write(record);
}

[[gnu::cold, gnu::noinline]] void followProfilerCall(const Call& call)
{
    const bool isStart = call.id == CUPTI_DRIVER_TRACE_CBID_cuProfilerStart;
    if (heedsProfilerCalls() && call.data.callbackSite == (isStart ? CUPTI_API_EXIT : CUPTI_API_ENTER))
        noteProfilerCall(isStart);
}

/// It runs four times for each launch, with the driver's code in the caches, so it is kept in one short
/// piece.
[[gnu::flatten]] void CUPTIAPI onCallback(void* /*user*/, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                          const void* data)
{
#if CUDA_VERSION >= 12040
    if (domain == CUPTI_CB_DOMAIN_STATE) {
        write(raw::Problem{raw::Problem::Cause::Failed},
              textOf(static_cast<const CUpti_StateData*>(data)->notification.message));
        return;
    }
#endif
    const Call call{domain == CUPTI_CB_DOMAIN_DRIVER_API, id, *static_cast<const CUpti_CallbackData*>(data)};
    if (call.isDrivers &&
        (id == CUPTI_DRIVER_TRACE_CBID_cuProfilerStart || id == CUPTI_DRIVER_TRACE_CBID_cuProfilerStop))
        followProfilerCall(call);
    const std::uint32_t phase = capturePhase();
    if (phase % 2 == 0)
        return;
    OpenCalls& open = openCalls;
    if (std::exchange(open.phase, phase) != phase)
        open.depth = 0;
    if (call.data.callbackSite == CUPTI_API_ENTER) {
        if (open.depth++ == 0)
            enter(call, open);
    } else if (open.depth > 0) { // The call that loads the tracer has only an end.
        if (open.depth == 1 && !open.isBridged)
            leave(call, open);
        if (call.isDrivers && call.result() == 0)
            recordLocalMemory(id, call.data);
        --open.depth;
    }
}

/// A callback must not be switched off while its call may be under way. CUPTI would miss that call's end, and
/// give all the thread's later calls the same correlation id.
bool enableCallbacks(CUpti_CallbackDomain domain)
{
    const bool isPyTorch = system::loadedLibrary("libc10_cuda.so") != nullptr ||
                           system::loadedLibrary("c10_cuda.dll") != nullptr;
    // The runtime makes this call before each launch, and only because it is being traced.
    const auto isIdle = [&](CUpti_CallbackId id) {
#if CUDA_VERSION >= 12040
        if (domain == CUPTI_CB_DOMAIN_DRIVER_API && id == CUPTI_DRIVER_TRACE_CBID_cuKernelGetName)
            return true;
#endif
        return isPyTorch && !recordsAllCalls && isDeviceQueryOfPyTorch(domain, id);
    };
    // It refuses the ids that it does not know, and may know more than these headers.
    for (CUpti_CallbackId id = 2; id < raw::firstDriverFunction; ++id) {
        if (!isIdle(id))
            cupti().cuptiEnableCallback(1, subscriber, domain, id);
    }
    return succeeds(cupti().cuptiEnableCallback(1, subscriber, domain, 1));
}

} // namespace

void setInBridgedCall(bool isInside)
{
    openCalls.isBridged = isInside;
}

bool startRecordingCalls()
{
    recordsArguments = numberIn(raw::argumentsVariable) == 1U;
    recordsAllCalls = numberIn(raw::allCallsVariable) == 1U;
    subscriber = subscribe(onCallback, nullptr);
    if (subscriber == nullptr)
        return false;
#if CUDA_VERSION >= 12040
    cupti().cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_STATE, CUPTI_CBID_STATE_FATAL_ERROR);
#endif
    for (const CUpti_CallbackId id :
         {CUPTI_DRIVER_TRACE_CBID_cuProfilerStart, CUPTI_DRIVER_TRACE_CBID_cuProfilerStop})
        cupti().cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id);
    return !isCapturing() || watchCalls();
}

bool watchCalls()
{
    return enableCallbacks(CUPTI_CB_DOMAIN_RUNTIME_API) && enableCallbacks(CUPTI_CB_DOMAIN_DRIVER_API);
}

void stopWatchingCalls()
{
    for (const CUpti_CallbackDomain domain : {CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_CB_DOMAIN_DRIVER_API})
        cupti().cuptiEnableDomain(0, subscriber, domain);
}

} // namespace warpbench::tracer
