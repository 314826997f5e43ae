#include "cuda/kernel/counter_reader.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/kernel/toolkit.h"

#include <QDir>
#include <QLibrary>
#include <QScopeGuard>

#if __has_include(<cupti_range_profiler.h>)
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

#include <cmath>
#include <vector>

namespace warpbench::gpu {
namespace {

using Bytes = std::vector<std::uint8_t>;

struct Obstacle : Error {
    explicit Obstacle(const QString& message) : Error(ErrorCode::Failed, message) {}
};

/// CUPTI needs the libraries that came with it, which Warpbench may not ship. So it takes a toolkit's, or
/// PyTorch's.
QFileInfo findCupti(int cuda)
{
    for (const QString& folder : kernel::cuptiFolders()) {
        const QFileInfoList found = QDir(folder).entryInfoList(
            {isWindows ? QString("cupti64_*.dll") : QString("libcupti.so.%1").arg(cuda)}, QDir::Files);
        if (!found.isEmpty() && !QDir(folder).entryList({"*nvperf_host.*"}).isEmpty())
            return found.back();
    }
    throw Obstacle(
        "NVIDIA's library for counters, nvperf_host, was not found. It comes with the CUDA Toolkit, "
        "and with 'pip install nvidia-cuda-cupti'.");
}

QString meaningOf(CUptiResult result)
{
    switch (result) {
    case CUPTI_ERROR_INSUFFICIENT_PRIVILEGES:
        return "The driver keeps the counters for administrators";
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES:
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED:
        return "The hypervisor does not let this machine read the counters";
    case CUPTI_ERROR_HARDWARE_BUSY:
    case CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED:
        return "Another program has the counters";
    default:
        return "CUPTI cannot read the counters of this GPU with this driver";
    }
}

/// Each of its functions takes one struct, which begins with its own size.
class Cupti {
public:
    explicit Cupti(const QFileInfo& path) : m_library(path.filePath())
    {
        // It opens them by their bare names, and does not look beside itself.
        for (const QFileInfo& own : path.dir().entryInfoList({"*nvperf_*.so", "nvperf_*.dll"}))
            QLibrary(own.filePath()).load();
        if (!m_library.load())
            throw Obstacle(m_library.errorString());
    }

    template <typename Parameters>
    CUptiResult status(const char* name, Parameters& parameters)
    {
        const auto function = reinterpret_cast<CUptiResult (*)(Parameters*)>(m_library.resolve(name));
        return function ? function(&parameters) : CUPTI_ERROR_API_NOT_IMPLEMENTED;
    }

    template <typename Parameters>
    Parameters call(const char* name, Parameters parameters)
    {
        const CUptiResult result = status(name, parameters);
        if (result == CUPTI_ERROR_API_NOT_IMPLEMENTED)
            throw Obstacle(
                QString("The counters need CUPTI and nvperf_host of CUDA 12.6 or later, and %1 is older.")
                    .arg(m_library.fileName()));
        if (result == CUPTI_SUCCESS)
            return parameters;
        const char* text = "";
        reinterpret_cast<decltype(&cuptiGetResultString)>(m_library.resolve("cuptiGetResultString"))(result,
                                                                                                     &text);
        throw Obstacle(QString("%1: %2 gave %3.").arg(meaningOf(result), name, text));
    }

private:
    QLibrary m_library;
};

#pragma GCC diagnostic ignored "-Wmissing-field-initializers" // The members that are left out are results.

/// The function's name and its struct, with the members that are given.
#define WARPBENCH_CALL(function, parameters, ...)                                                            \
    #function, CUpti_##parameters##_Params                                                                   \
    {                                                                                                        \
        .structSize = CUpti_##parameters##_Params_STRUCT_SIZE, __VA_ARGS__                                   \
    }

/// The metrics that this chip has, how to count them, and how to work them out from the counts.
class Metrics {
public:
    Metrics(Cupti& cupti, const Gpu& gpu) : m_cupti(cupti)
    {
        const char* chip =
            cupti
                .call(WARPBENCH_CALL(cuptiDeviceGetChipName, Device_GetChipName,
                                     .deviceIndex = static_cast<std::size_t>(gpu.card().index())))
                .pChipName;
        Bytes available(cupti
                            .call(WARPBENCH_CALL(cuptiProfilerGetCounterAvailability,
                                                 Profiler_GetCounterAvailability, .ctx = gpu.context()))
                            .counterAvailabilityImageSize);
        cupti.call(WARPBENCH_CALL(cuptiProfilerGetCounterAvailability, Profiler_GetCounterAvailability,
                                  .ctx = gpu.context(), .counterAvailabilityImageSize = available.size(),
                                  .pCounterAvailabilityImage = available.data()));
        m_host = cupti
                     .call(WARPBENCH_CALL(cuptiProfilerHostInitialize, Profiler_Host_Initialize,
                                          .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
                                          .pChipName = chip, .pCounterAvailabilityImage = available.data()))
                     .pHostObject;
        for (const QString& name : kernel::metricNames()) {
            if (has(name.toLatin1()))
                m_names.push_back(m_texts.emplaceBack(name.toLatin1()).constData());
        }
        cupti.call(WARPBENCH_CALL(cuptiProfilerHostConfigAddMetrics, Profiler_Host_ConfigAddMetrics,
                                  .pHostObject = m_host, .ppMetricNames = m_names.data(),
                                  .numMetrics = m_names.size()));
    }

    std::vector<const char*>& names() { return m_names; }

    Bytes configuration()
    {
        Bytes image(m_cupti
                        .call(WARPBENCH_CALL(cuptiProfilerHostGetConfigImageSize,
                                             Profiler_Host_GetConfigImageSize, .pHostObject = m_host))
                        .configImageSize);
        m_cupti.call(WARPBENCH_CALL(cuptiProfilerHostGetConfigImage, Profiler_Host_GetConfigImage,
                                    .pHostObject = m_host, .configImageSize = image.size(),
                                    .pConfigImage = image.data()));
        return image;
    }

    QMap<QString, double> valuesIn(const Bytes& counts)
    {
        std::vector<double> numbers(m_names.size());
        m_cupti.call(WARPBENCH_CALL(cuptiProfilerHostEvaluateToGpuValues, Profiler_Host_EvaluateToGpuValues,
                                    .pHostObject = m_host, .pCounterDataImage = counts.data(),
                                    .counterDataImageSize = counts.size(), .ppMetricNames = m_names.data(),
                                    .numMetrics = m_names.size(), .pMetricValues = numbers.data()));
        QMap<QString, double> values;
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            if (std::isfinite(numbers[place]))
                values[m_names[place]] = numbers[place];
        }
        return values;
    }

private:
    /// One unknown name in a configuration would spoil all that follow it.
    bool has(const QByteArray& name)
    {
        auto [function, question] =
            std::pair{WARPBENCH_CALL(cuptiProfilerHostGetMetricProperties, Profiler_Host_GetMetricProperties,
                                     .pHostObject = m_host, .pMetricName = name.constData())};
        return m_cupti.status(function, question) == CUPTI_SUCCESS;
    }

    Cupti& m_cupti;
    CUpti_Profiler_Host_Object* m_host = nullptr;
    QByteArrayList m_texts;
    std::vector<const char*> m_names;
};

/// CUPTI could repeat the launch itself, but would leave the cache warm.
Bytes count(Cupti& cupti, Metrics& metrics, const Gpu& gpu, const std::function<void()>& prepare,
            const std::function<void()>& launch)
{
    const Bytes configuration = metrics.configuration();
    Bytes counts;
    CUpti_RangeProfiler_Object* profiler =
        cupti.call(WARPBENCH_CALL(cuptiRangeProfilerEnable, RangeProfiler_Enable, .ctx = gpu.context()))
            .pRangeProfilerObject;
    const auto disable = qScopeGuard([&] {
        auto [function, parameters] = std::pair{WARPBENCH_CALL(
            cuptiRangeProfilerDisable, RangeProfiler_Disable, .pRangeProfilerObject = profiler)};
        cupti.status(function, parameters);
    });
    counts.resize(
        cupti
            .call(WARPBENCH_CALL(cuptiRangeProfilerGetCounterDataSize, RangeProfiler_GetCounterDataSize,
                                 .pRangeProfilerObject = profiler, .pMetricNames = metrics.names().data(),
                                 .numMetrics = metrics.names().size(), .maxNumOfRanges = 1,
                                 .maxNumRangeTreeNodes = 1))
            .counterDataSize);
    cupti.call(WARPBENCH_CALL(cuptiRangeProfilerCounterDataImageInitialize,
                              RangeProfiler_CounterDataImage_Initialize, .pRangeProfilerObject = profiler,
                              .counterDataSize = counts.size(), .pCounterData = counts.data()));
    cupti.call(WARPBENCH_CALL(cuptiRangeProfilerSetConfig, RangeProfiler_SetConfig,
                              .pRangeProfilerObject = profiler, .configSize = configuration.size(),
                              .pConfig = configuration.data(), .counterDataImageSize = counts.size(),
                              .pCounterDataImage = counts.data(), .range = CUPTI_AutoRange,
                              .replayMode = CUPTI_UserReplay, .maxRangesPerPass = 1, .numNestingLevels = 1,
                              .minNestingLevel = 1, .targetNestingLevel = 1));
    for (bool isDone = false; !isDone;) {
        prepare();
        driver().cuCtxSynchronize();
        cupti.call(
            WARPBENCH_CALL(cuptiRangeProfilerStart, RangeProfiler_Start, .pRangeProfilerObject = profiler));
        launch();
        isDone = cupti
                     .call(WARPBENCH_CALL(cuptiRangeProfilerStop, RangeProfiler_Stop,
                                          .pRangeProfilerObject = profiler))
                     .isAllPassSubmitted != 0;
        driver().cuCtxSynchronize();
    }
    cupti.call(WARPBENCH_CALL(cuptiRangeProfilerDecodeData, RangeProfiler_DecodeData,
                              .pRangeProfilerObject = profiler));
    return counts;
}

} // namespace

kernel::Counters readCounters(const Gpu& gpu, const std::function<void()>& prepare,
                              const std::function<void()>& launch)
try {
    Cupti cupti(findCupti(gpu.card().kernels().cuda));
    cupti.call(WARPBENCH_CALL(cuptiProfilerInitialize, Profiler_Initialize, .pPriv = nullptr));
    Metrics metrics(cupti, gpu);
    const QMap<QString, double> values = metrics.valuesIn(count(cupti, metrics, gpu, prepare, launch));
    if (values.value(kernel::metric::instructions) <= 0)
        throw Obstacle("CUPTI ran the kernel, but counted nothing.");
    return {values, {}};
} catch (const Obstacle& obstacle) {
    return {{}, obstacle.message()};
}

} // namespace warpbench::gpu

#else

warpbench::kernel::Counters warpbench::gpu::readCounters(const Gpu&, const std::function<void()>&,
                                                         const std::function<void()>&)
{
    return {{}, "This Warpbench was built with a CUDA Toolkit before 12.6, which has no range profiler."};
}

#endif
