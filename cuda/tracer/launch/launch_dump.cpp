#include "cuda/tracer/launch/launch_dump.h"

#include "core/capture/dump_format.h"
#include "cuda/tracer/capture_range.h"
#include "cuda/tracer/launch/cubin_symbols.h"
#include "cuda/tracer/launch/driver_calls.h"
#include "cuda/tracer/launch/json_text.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

namespace warpbench::tracer {
namespace {

/// Another thread does the waiting, since work that waits for this one would never end.
void awaitGpu(CUcontext context, const std::string& ifEndless)
{
    static std::atomic<CUcontext> awaited;
    static std::atomic<CUresult> status;
    awaited = context;
    status = CUDA_ERROR_NOT_READY;
    system::runInBackground([] {
        WARPBENCH_DRIVER(cuCtxSetCurrent)(awaited);
        status = WARPBENCH_DRIVER(cuCtxSynchronize)();
    });
    using Clock = std::chrono::steady_clock;
    const auto end =
        Clock::now() + std::chrono::milliseconds(numberIn(capture::dump::patienceVariable).value_or(0));
    while (status == CUDA_ERROR_NOT_READY && Clock::now() < end)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (status == CUDA_ERROR_NOT_READY)
        throw Refusal(ifEndless + ". If it is only slow, raise --timeout");
    require(status, "the program's work on the GPU");
}

std::string hexOf(std::string_view bytes)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const char byte : bytes)
        text +=
            {digits[static_cast<unsigned char>(byte) / 16], digits[static_cast<unsigned char>(byte) % 16]};
    return jsonText(text);
}

std::string jsonOf(const LaunchCall::Sides& sides)
{
    return jsonList({std::to_string(sides[0]), std::to_string(sides[1]), std::to_string(sides[2])});
}

std::string architecture()
{
    CUdevice device = 0;
    int major = 0;
    int minor = 0;
    WARPBENCH_REQUIRE(cuCtxGetDevice, &device);
    WARPBENCH_REQUIRE(cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    WARPBENCH_REQUIRE(cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    return "sm_" + std::to_string(10 * major + minor);
}

/// A launch takes either kind of handle, and only the driver can tell them apart.
CUfunction loadedFunction(CUfunction handle)
{
    if (int registers = 0;
        WARPBENCH_DRIVER(cuFuncGetAttribute)(&registers, CU_FUNC_ATTRIBUTE_NUM_REGS, handle) != CUDA_SUCCESS)
        WARPBENCH_REQUIRE(cuKernelGetFunction, &handle, reinterpret_cast<CUkernel>(handle));
    return handle;
}

bool holdsAnyOf(std::string_view bytes, const std::set<std::uint64_t>& handles)
{
    bool holdsOne = false;
    for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        holdsOne = holdsOne || handles.contains(word);
    }
    return holdsOne;
}

} // namespace

LaunchDump::LaunchDump(const std::filesystem::path& folder, const LaunchCall& call,
                       const CUpti_CallbackData& data, ProgramFacts facts)
    : m_facts(std::move(facts)),
      m_call(call),
      m_context(data.context),
      m_symbol(data.symbolName),
      m_memory(folder / capture::dump::bytesFile, m_facts)
{
    if (m_symbol.find("ncclDev") != std::string::npos || m_symbol.find("ncclKernel") != std::string::npos)
        throw Refusal("it is one of NCCL's, which wait for other GPUs");
    if (m_facts.graphsBeingBuilt > 0)
        throw Refusal("the program was building a CUDA graph, which waiting for the GPU would have spoilt");
    m_call.function = loadedFunction(call.function);
    const std::vector<std::string> arguments = m_call.arguments(m_call.function);
    awaitGpu(m_context, "the work before it did not end, and may be waiting for this kernel or for the host");

    addVariables();
    for (const std::string& bytes : arguments) {
        m_memory.addArgument(bytes);
        m_arguments.push_back(hexOf(bytes));
        m_mayUseTextures = m_mayUseTextures || holdsAnyOf(bytes, m_facts.textures);
    }
    m_memory.saveBefore();
}

void LaunchDump::addVariables()
{
    CUmodule module = nullptr;
    WARPBENCH_REQUIRE(cuFuncGetModule, &module, m_call.function);
    for (const std::string& name : m_facts.variables) {
        CUdeviceptr address = 0;
        std::size_t sizeBytes = 0;
        if (WARPBENCH_DRIVER(cuModuleGetGlobal)(&address, &sizeBytes, module, name.c_str()) != CUDA_SUCCESS ||
            sizeBytes == 0)
            continue;
        m_memory.addVariable(address, sizeBytes);
        m_variables.push_back(
            jsonObject({{"name", jsonText(name)}, {"address", address}, {"bytes", sizeBytes}}));
    }
}

int LaunchDump::attribute(CUfunction_attribute which) const
{
    int value = 0;
    WARPBENCH_REQUIRE(cuFuncGetAttribute, &value, which, m_call.function);
    return value;
}

std::string LaunchDump::resources() const
{
    return jsonObject({{"symbol", jsonText(m_symbol)},
                       {"registers", attribute(CU_FUNC_ATTRIBUTE_NUM_REGS)},
                       {"local_bytes", attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)},
                       {"shared_bytes", attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)}});
}

std::string LaunchDump::finish()
{
    awaitGpu(m_context, "it did not end by itself, so it waits for other kernels or for the host");
    const std::vector<Symbol> symbols = symbolsIn(m_cubin);
    const auto symbol = std::ranges::find(symbols, m_symbol, &Symbol::name);
    if (symbol == symbols.end())
        throw Refusal("CUPTI did not give its code");
    m_memory.saveAfter();
    std::size_t stackBytes = 0;
    WARPBENCH_REQUIRE(cuCtxGetLimit, &stackBytes, CU_LIMIT_STACK_SIZE);
    return jsonObject(
        {{"resources", resources()},
         {"symbol_index", symbol - symbols.begin()},
         {"architecture", jsonText(architecture())},
         {"code", m_memory.save(m_cubin).json()},
         {"grid", jsonOf(m_call.grid)},
         {"block", jsonOf(m_call.block)},
         {"cluster", jsonOf(m_call.cluster)},
         {"cooperative", jsonTruth(m_call.isCooperative)},
         {"dynamic_shared_bytes", m_call.sharedBytes},
         {"carveout", attribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)},
         {"stack_bytes", stackBytes},
         {"arguments", jsonList(m_arguments)},
         {"variables", jsonList(m_variables)},
         {"allocations", m_memory.allocations()},
         {"pieces", m_memory.pieces()},
         {"targets", m_memory.targets()},
         {"managed", jsonTruth(m_memory.hasManaged())},
         {"omitted", jsonText(m_mayUseTextures ? "a texture or a surface" : m_memory.omitted())}});
}

} // namespace warpbench::tracer
