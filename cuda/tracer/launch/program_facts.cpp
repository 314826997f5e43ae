#include "cuda/tracer/launch/program_facts.h"

#include "cuda/tracer/launch/cubin_symbols.h"

namespace warpbench::tracer {

void ProgramFacts::noteCall(CUpti_CallbackId function, const void* parameters)
{
    // Within a group, the members that are read here come first and are the same.
    switch (function) {
    case CUPTI_DRIVER_TRACE_CBID_cuMemAlloc_v2:
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocManaged:
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocAsync:
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocAsync_ptsz:
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocFromPoolAsync:
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocFromPoolAsync_ptsz:
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocHost_v2:
    case CUPTI_DRIVER_TRACE_CBID_cuMemHostAlloc: {
        const auto* call = static_cast<const cuMemAlloc_v2_params*>(parameters);
        noteMemory(call->dptr != nullptr ? *call->dptr : 0, call->bytesize);
        break;
    }
    case CUPTI_DRIVER_TRACE_CBID_cuMemAllocPitch_v2: {
        const auto* call = static_cast<const cuMemAllocPitch_v2_params*>(parameters);
        noteMemory(*call->dptr, *call->pPitch * call->Height);
        break;
    }
    case CUPTI_DRIVER_TRACE_CBID_cuMemMap:
    case CUPTI_DRIVER_TRACE_CBID_cuMemHostRegister_v2: {
        const auto* call = static_cast<const cuMemMap_params*>(parameters);
        noteMemory(call->ptr, call->size);
        break;
    }
    case CUPTI_DRIVER_TRACE_CBID_cuTexObjectCreate:
    case CUPTI_DRIVER_TRACE_CBID_cuSurfObjectCreate: {
        textures.insert(*static_cast<const cuSurfObjectCreate_params*>(parameters)->pSurfObject);
        break;
    }
    default:
        break;
    }
}

void ProgramFacts::noteModule(std::string_view cubin)
{
    for (const Symbol& symbol : symbolsIn(cubin)) {
        // The others are the compiler's own, such as the texts of assertions.
        if (symbol.isVariable && !symbol.name.starts_with('$') && !symbol.name.starts_with('.') &&
            !symbol.name.starts_with("__unnamed"))
            variables.emplace(symbol.name);
    }
}

void ProgramFacts::noteMemory(std::uint64_t begin, std::uint64_t sizeBytes)
{
    std::uint64_t end = begin + sizeBytes;
    for (auto next = m_zones.upper_bound(end); next != m_zones.begin() && std::prev(next)->second >= begin;) {
        begin = std::min(begin, std::prev(next)->first);
        end = std::max(end, std::prev(next)->second);
        m_zones.erase(std::prev(next));
    }
    if (end > begin)
        m_zones[begin] = end;
}

bool ProgramFacts::mayBeAddress(std::uint64_t number) const
{
    if (m_zones.empty() || number < m_zones.begin()->first || number > m_zones.rbegin()->second)
        return false;
    return number <= std::prev(m_zones.upper_bound(number))->second;
}

} // namespace warpbench::tracer
