// Stands in for CUPTI under the real tracer. Its settings are environment variables:
//   FAKE_CUPTI_HOLDER   The name of a profiler that is attached already.
//   FAKE_CUPTI_REFUSES  If set, it is too new for the driver.
//   FAKE_CUPTI_DROPPED  How many records it has lost.

#include "tests/fakes/fake_cupti.h"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>

namespace {

/// Each record takes one slot, so that the next is easily found.
constexpr std::size_t slotBytes = 512;

std::recursive_mutex mutex;
CUpti_CallbackFunc subscriber = nullptr;
void* subscribersData = nullptr;
CUpti_BuffersCallbackRequestFunc requestBuffer = nullptr;
CUpti_BuffersCallbackCompleteFunc completeBuffer = nullptr;
std::uint8_t* current = nullptr;
std::size_t capacityBytes = 0;
std::size_t usedBytes = 0;
std::atomic<bool> isEnabled = false;

} // namespace

// NOLINTBEGIN(readability-named-parameter, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
void fakeCallback(CUpti_CallbackDomain domain, CUpti_CallbackId id, const CUpti_CallbackData* data)
{
    if (subscriber)
        subscriber(subscribersData, domain, id, data);
}

void fakeActivity(const void* record, std::size_t sizeBytes)
{
    const std::scoped_lock lock(mutex);
    if (!requestBuffer || !isEnabled)
        return;
    if (usedBytes + slotBytes > capacityBytes)
        cuptiActivityFlushAll(0);
    if (std::size_t maxRecords = 0; !current)
        requestBuffer(&current, &capacityBytes, &maxRecords);
    std::memcpy(current + std::exchange(usedBytes, usedBytes + slotBytes), record, sizeBytes);
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle* handle, CUpti_CallbackFunc callback, void* user)
{
    if (std::getenv("FAKE_CUPTI_HOLDER"))
        return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    if (std::getenv("FAKE_CUPTI_REFUSES"))
        return CUPTI_ERROR_NOT_INITIALIZED;
    subscriber = callback;
    subscribersData = user;
    *handle = reinterpret_cast<CUpti_SubscriberHandle>(&subscriber);
    return CUPTI_SUCCESS;
}

#if CUDA_VERSION >= 13000
CUptiResult cuptiSubscribe_v2(CUpti_SubscriberHandle* handle, CUpti_CallbackFunc callback, void* user,
                              CUpti_SubscriberParams* parameters)
{
    if (const char* holder = std::getenv("FAKE_CUPTI_HOLDER"))
        std::strncpy(parameters->oldSubscriberName, holder, parameters->oldSubscriberSize - 1);
    return cuptiSubscribe(handle, callback, user);
}
#endif

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete)
{
    requestBuffer = request;
    completeBuffer = complete;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(std::uint32_t)
{
    const std::scoped_lock lock(mutex);
    if (current)
        completeBuffer(nullptr, 0, std::exchange(current, nullptr), capacityBytes,
                       std::exchange(usedBytes, 0));
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* buffer, std::size_t validBytes, CUpti_Activity** record)
{
    std::uint8_t* next = *record ? reinterpret_cast<std::uint8_t*>(*record) + slotBytes : buffer;
    *record = reinterpret_cast<CUpti_Activity*>(next);
    return next < buffer + validBytes ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, std::uint32_t, std::size_t* dropped)
{
    static const char* setting = std::getenv("FAKE_CUPTI_DROPPED");
    const std::scoped_lock lock(mutex);
    *dropped = setting ? std::strtoul(std::exchange(setting, nullptr), nullptr, 10) : 0;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetResultString(CUptiResult, const char** name)
{
    *name = "CUPTI_ERROR_NOT_INITIALIZED";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind)
{
    isEnabled = false;
    return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind)
{
    isEnabled = isEnabled || kind != CUPTI_ACTIVITY_KIND_DEVICE;
    return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc)
{
    return CUPTI_SUCCESS;
}
CUptiResult cuptiActivitySetAttribute(CUpti_ActivityAttribute, std::size_t*, void*)
{
    return CUPTI_SUCCESS;
}
CUptiResult cuptiEnableCallback(std::uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain, CUpti_CallbackId)
{
    return CUPTI_SUCCESS;
}
CUptiResult cuptiEnableDomain(std::uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain)
{
    return CUPTI_SUCCESS;
}
// NOLINTEND(readability-named-parameter, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
