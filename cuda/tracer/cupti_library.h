#pragma once

#include <cupti.h>

namespace warpbench::tracer {

#define WARPBENCH_CUPTI_FUNCTIONS(X)                                                                         \
    X(cuptiActivityDisable)                                                                                  \
    X(cuptiActivityEnable)                                                                                   \
    X(cuptiActivityFlushAll)                                                                                 \
    X(cuptiActivityGetNextRecord)                                                                            \
    X(cuptiActivityGetNumDroppedRecords)                                                                     \
    X(cuptiActivityRegisterCallbacks)                                                                        \
    X(cuptiActivityRegisterTimestampCallback)                                                                \
    X(cuptiActivitySetAttribute)                                                                             \
    X(cuptiEnableCallback)                                                                                   \
    X(cuptiEnableDomain)                                                                                     \
    X(cuptiGetResultString)                                                                                  \
    X(cuptiSubscribe)

/// CUPTI is loaded at run time, so that its absence can be explained.
struct Cupti {
#define WARPBENCH_DECLARE(function)                                                                          \
    decltype(&::function) function = nullptr; // NOLINT(bugprone-macro-parentheses)
    WARPBENCH_CUPTI_FUNCTIONS(WARPBENCH_DECLARE)
#if CUDA_VERSION >= 13000
    WARPBENCH_DECLARE(cuptiSubscribe_v2) ///< Null in CUPTI 12.
#endif
#undef WARPBENCH_DECLARE

    bool isProgramsOwn = false; ///< The program had loaded it already.
};

/// Returns false, and records why, if it cannot.
bool loadCupti();

const Cupti& cupti();

/// Null, and it records why, if it cannot.
CUpti_SubscriberHandle subscribe(CUpti_CallbackFunc callback, void* data);

/// Records what went wrong, if anything did.
bool succeeds(CUptiResult result);

} // namespace warpbench::tracer
