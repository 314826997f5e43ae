// Counts the launches of a kernel, and has one of them saved.

#include "core/base/demangled.h"
#include "core/capture/dump_format.h"
#include "cuda/tracer/capture_range.h"
#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/launch/driver_calls.h"
#include "cuda/tracer/launch/launch_dump.h"
#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

namespace warpbench::tracer {
namespace {

namespace dump = capture::dump;
namespace fs = std::filesystem;

/// On the thread that saves the launch, whose own calls to the driver come back here.
thread_local bool isSaving = false;

class LaunchWatch {
public:
    void onModule(CUpti_CallbackId id, const CUpti_ResourceData& data)
    {
        if (id != CUPTI_CBID_RESOURCE_MODULE_LOADED && id != CUPTI_CBID_RESOURCE_MODULE_PROFILED)
            return;
        const auto& module = *static_cast<const CUpti_ModuleResourceData*>(data.resourceDescriptor);
        const std::scoped_lock lock(m_noting);
        if (id == CUPTI_CBID_RESOURCE_MODULE_LOADED)
            m_facts.noteModule({module.pCubin, module.cubinSize});
        else if (isSaving && m_dump)
            m_dump->setCode({module.pCubin, module.cubinSize});
    }

    void onCall(CUpti_CallbackId id, const CUpti_CallbackData& data)
    {
        const std::string_view name = textOf(data.functionName);
        const std::optional<LaunchCall> launch = LaunchCall::of(id, data.functionParams);
        if (data.callbackSite == CUPTI_API_EXIT) {
            const CUresult status = *static_cast<const CUresult*>(data.functionReturnValue);
            if (isSaving && launch)
                finish(status);
            else if (!isSaving)
                noteReturn(id, data, status);
        } else if (!isSaving && changesMemory(name)) {
            std::unique_lock lock(m_gate);
            if (launch && isWanted(*launch, id, textOf(data.symbolName)))
                begin(*launch, data, std::move(lock));
        }
    }

    bool isOver() const { return m_isOver; }

private:
    static bool changesMemory(std::string_view function)
    {
        constexpr std::array starts{"cuLaunch",   "cuGraphLaunch",       "cuMemcpy", "cuMemset", "cuMemFree",
                                    "cuMemUnmap", "cuStreamBeginCapture"};
        return std::ranges::any_of(starts, [&](const char* start) { return function.starts_with(start); });
    }

    void noteReturn(CUpti_CallbackId id, const CUpti_CallbackData& data, CUresult status)
    {
        const std::string_view name = textOf(data.functionName);
        const std::scoped_lock lock(m_noting);
        if (name.starts_with("cuStreamEndCapture") && m_facts.graphsBeingBuilt > 0)
            --m_facts.graphsBeingBuilt;
        if (status != CUDA_SUCCESS)
            return;
        if (name.starts_with("cuStreamBeginCapture"))
            ++m_facts.graphsBeingBuilt;
        m_facts.noteCall(id, data.functionParams);
    }

    /// A copy, since a thread that waits to add to them may hold one of the driver's locks.
    ProgramFacts facts()
    {
        const std::scoped_lock lock(m_noting);
        return m_facts;
    }

    void log(const std::string& line) const
    {
        std::ofstream(m_folder / (dump::logFile + std::to_string(system::processId())),
                      std::ios::app | std::ios::binary)
            << line << '\n';
    }

    bool isWanted(const LaunchCall& launch, CUpti_CallbackId id, std::string_view symbol)
    {
        const auto [kernel, isNew] = m_kernels.try_emplace(std::string(symbol));
        if (isNew) {
            const std::string name = demangled(kernel->first);
            kernel->second = name.find(m_name) != std::string::npos || symbol == m_name;
            log(name);
        }
        const auto [x, y, z] = launch.grid;
        if (m_isOver || !kernel->second ||
            (!m_grid.empty() &&
             m_grid != std::to_string(x) + ',' + std::to_string(y) + ',' + std::to_string(z)))
            return false;
        const bool isRecorded = goesIntoGraph(launch, id);
        log(isRecorded ? dump::graphMark : dump::matchMark);
        return !isRecorded && ++m_count == m_wanted;
    }

    static bool goesIntoGraph(const LaunchCall& launch, CUpti_CallbackId id)
    {
        const bool isPerThread = id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz ||
                                 id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz;
        CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
        WARPBENCH_DRIVER(cuStreamIsCapturing)(
            launch.stream == nullptr && isPerThread ? CU_STREAM_PER_THREAD : launch.stream, &status);
        return status != CU_STREAM_CAPTURE_STATUS_NONE;
    }

    /// The program's other threads wait at the gate until the launch is saved.
    void begin(const LaunchCall& launch, const CUpti_CallbackData& data, std::unique_lock<std::mutex> gate)
    {
        if (std::error_code ignored; !fs::create_directory(m_folder / dump::folder, ignored)) {
            m_isOver = true;
            return;
        }
        isSaving = true;
        m_closedGate = std::move(gate);
        try {
            m_dump = std::make_unique<LaunchDump>(m_folder / dump::folder, launch, data, facts());
            startRecordingGpu(); // For this launch's time.
        } catch (const std::exception& error) {
            end(dump::refusalFile, error.what());
        }
    }

    void finish(CUresult status)
    try {
        require(status, "the launch itself");
        const std::string index = m_dump->finish();
        flushGpuRecords(true);
        end(dump::indexFile, index);
    } catch (const std::exception& error) {
        end(dump::refusalFile, error.what());
    }

    void end(const char* file, const std::string& text)
    {
        const std::unique_lock gate = std::move(m_closedGate);
        isSaving = false;
        m_isOver = true;
        if (std::exchange(m_dump, nullptr))
            switchGpuRecords(false);
        const fs::path folder = m_folder / dump::folder;
        std::ofstream(folder / "partial", std::ios::binary) << text;
        fs::rename(folder / "partial", folder / file);
    }

    fs::path m_folder{reinterpret_cast<const char8_t*>(system::variable(raw::folderVariable).data())};
    std::string m_name = system::variable(dump::nameVariable).data();
    std::string m_grid = system::variable(dump::gridVariable).data();
    std::uint64_t m_wanted = numberIn(dump::launchVariable).value_or(1);
    std::uint64_t m_count = 0;
    std::map<std::string, bool> m_kernels; ///< Whether each symbol matches.
    ProgramFacts m_facts;
    std::mutex m_noting; ///< For those.
    std::mutex m_gate;
    std::unique_lock<std::mutex> m_closedGate;
    std::unique_ptr<LaunchDump> m_dump;
    std::atomic<bool> m_isOver = false;
};

void CUPTIAPI onCallback(void* own, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data)
{
    LaunchWatch& watch = *static_cast<LaunchWatch*>(own);
    if (watch.isOver())
        return;
    const system::ThreadStateGuard here;
    guarded([&] {
        if (domain == CUPTI_CB_DOMAIN_RESOURCE)
            watch.onModule(id, *static_cast<const CUpti_ResourceData*>(data));
        else
            watch.onCall(id, *static_cast<const CUpti_CallbackData*>(data));
    });
}

} // namespace

bool watchForLaunch()
{
    if (system::variable(dump::nameVariable).front() == 0)
        return false;
    static auto* const watch = new LaunchWatch; // Calls go on while the program ends.
    if (CUpti_SubscriberHandle subscriber = subscribe(onCallback, watch)) {
        for (const CUpti_CallbackDomain domain : {CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CB_DOMAIN_DRIVER_API})
            succeeds(cupti().cuptiEnableDomain(1, subscriber, domain));
    }
    return true;
}

} // namespace warpbench::tracer
