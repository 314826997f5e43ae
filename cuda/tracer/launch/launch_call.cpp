#include "cuda/tracer/launch/launch_call.h"

#include "cuda/tracer/launch/driver_calls.h"

#include <span>

namespace warpbench::tracer {
namespace {

template <typename Call, typename Shape>
LaunchCall callOf(const Call& call, const Shape& shape)
{
    return {call.f,
            {shape.gridDimX, shape.gridDimY, shape.gridDimZ},
            {shape.blockDimX, shape.blockDimY, shape.blockDimZ},
            shape.sharedMemBytes,
            shape.hStream,
            call.kernelParams};
}

LaunchCall withAttributes(const cuLaunchKernelEx_params& given)
{
    LaunchCall call = callOf(given, *given.config);
    call.extra = given.extra;
    for (const CUlaunchAttribute& attribute : std::span(given.config->attrs, given.config->numAttrs)) {
        const CUlaunchAttributeValue& value = attribute.value;
        if (attribute.id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
            call.cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
        if (attribute.id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
            call.isCooperative = value.cooperative != 0;
    }
    return call;
}

std::string_view bufferIn(void** extra)
{
    const char* bytes = nullptr;
    std::size_t size = 0;
    // NOLINTBEGIN(performance-no-int-to-ptr): the keys are numbers.
    for (; extra != nullptr && extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            bytes = static_cast<const char*>(extra[1]);
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE)
            size = *static_cast<const std::size_t*>(extra[1]);
    }
    // NOLINTEND(performance-no-int-to-ptr)
    return {bytes, bytes != nullptr ? size : 0};
}

} // namespace

/// The per-thread-stream form of each function has the same parameters.
std::optional<LaunchCall> LaunchCall::of(CUpti_CallbackId id, const void* parameters)
{
    switch (id) {
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel:
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz: {
        const auto& given = *static_cast<const cuLaunchKernel_params*>(parameters);
        LaunchCall call = callOf(given, given);
        call.extra = given.extra;
        return call;
    }
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx:
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz:
        return withAttributes(*static_cast<const cuLaunchKernelEx_params*>(parameters));
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel:
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz: {
        const auto& given = *static_cast<const cuLaunchCooperativeKernel_params*>(parameters);
        LaunchCall call = callOf(given, given);
        call.isCooperative = true;
        return call;
    }
    default:
        return std::nullopt;
    }
}

std::vector<std::string> LaunchCall::arguments(CUfunction loaded) const
{
    const std::string_view buffer = bufferIn(extra);
    auto* const describe = driverFunction<GetParameter>("cuFuncGetParamInfo");
    std::vector<std::string> all;
    for (std::size_t offset = 0, size = 0; describe(loaded, all.size(), &offset, &size) == CUDA_SUCCESS;) {
        std::string bytes(size, 0);
        if (pointers == nullptr)
            buffer.substr(std::min(offset, buffer.size())).copy(bytes.data(), size);
        else
            bytes.assign(static_cast<const char*>(pointers[all.size()]), size);
        all.push_back(bytes);
    }
    return all;
}

} // namespace warpbench::tracer
