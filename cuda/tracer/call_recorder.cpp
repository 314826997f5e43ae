#include "cuda/tracer/argument_text.h"
#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"
#include "cuda/tracer/system.h"

#include <atomic>

namespace warpbench::tracer {
namespace {

bool recordsArguments = false;

/// For each function, the generation of the file that has its name.
std::array<std::atomic<std::uint32_t>, raw::firstBridgedFunction> namedIn;

/// Only the outermost call is the program's. Those inside it are how the runtime does its work.
struct OpenCalls {
    int depth = 0;
    bool hasOutputs = false;
    bool isBridged = false;
};
thread_local OpenCalls openCalls;

struct Call {
    bool isDrivers;
    CUpti_CallbackId id;
    const CUpti_CallbackData& data;

    std::uint32_t function() const { return id + (isDrivers ? raw::firstDriverFunction : 0); }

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
[[gnu::noinline]] void enterWithArguments(const Call& call)
{
    ArgumentText text(false);
    openCalls.hasOutputs = call.describe(text).hasOutputs();
    write(raw::Enter{nowNs(), call.function(), call.data.correlationId});
    write(raw::Arguments{}, text.text());
}

[[gnu::noinline]] void addOutputs(const Call& call)
{
    ArgumentText text(true);
    write(raw::Arguments{}, call.describe(text).text());
}

void enter(const Call& call)
{
    if (openCalls.isBridged) {
        write(raw::Correlation{call.data.correlationId});
        return;
    }
    std::atomic<std::uint32_t>& named = namedIn[call.function() % namedIn.size()];
    if (named.load(std::memory_order_relaxed) != fileGeneration()) {
        write(raw::Function{call.function()}, textOf(call.data.functionName));
        named = fileGeneration();
    }
    if (recordsArguments)
        enterWithArguments(call);
    else
        write(raw::Enter{nowNs(), call.function(), call.data.correlationId});
}

void leave(const Call& call)
{
    const raw::Leave record{nowNs(), call.result()};
    if (openCalls.hasOutputs && record.result == 0)
        addOutputs(call);
    write(record);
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
    if (call.data.callbackSite == CUPTI_API_ENTER) {
        if (openCalls.depth++ == 0)
            enter(call);
    } else if (openCalls.depth > 0) { // The call that loads the tracer has only an end.
        if (openCalls.depth == 1 && !openCalls.isBridged)
            leave(call);
        if (call.isDrivers && call.result() == 0)
            recordLocalMemory(id, call.data);
        --openCalls.depth;
    }
}

/// From CUPTI 13 on, a refusal names the profiler that came first.
CUptiResult subscribe(CUpti_SubscriberHandle& subscriber, [[maybe_unused]] std::span<char> holder)
{
#if CUDA_VERSION >= 13000
    CUpti_SubscriberParams parameters{CUpti_SubscriberParams_STRUCT_SIZE, "Warpbench", holder.data(),
                                      holder.size() - 1};
    if (cupti().cuptiSubscribe_v2)
        return cupti().cuptiSubscribe_v2(&subscriber, onCallback, nullptr, &parameters);
#endif
    return cupti().cuptiSubscribe(&subscriber, onCallback, nullptr);
}

} // namespace

void setInBridgedCall(bool isInside)
{
    openCalls.isBridged = isInside;
}

bool startRecordingCalls()
{
    recordsArguments = textOf(system::variable(raw::argumentsVariable).data()) == "1";
    std::array<char, 256> holder{};
    CUpti_SubscriberHandle subscriber = nullptr;
    const CUptiResult result = subscribe(subscriber, holder);
    if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) {
        write(raw::Problem{raw::Problem::Cause::OtherProfiler}, holder.data());
        return false;
    }
    if (!succeeds(result) ||
        !succeeds(cupti().cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_RUNTIME_API)) ||
        !succeeds(cupti().cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API)))
        return false;
#if CUDA_VERSION >= 12040
    cupti().cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_STATE, CUPTI_CBID_STATE_FATAL_ERROR);
    // The runtime makes this call before each launch, and only because it is being traced.
    cupti().cuptiEnableCallback(0, subscriber, CUPTI_CB_DOMAIN_DRIVER_API,
                                CUPTI_DRIVER_TRACE_CBID_cuKernelGetName);
#endif
    return true;
}

} // namespace warpbench::tracer
