#include "core/device/links.h"
#include "core/device/models.h"
#include "core/device/properties.h"

#include <algorithm>
#include <array>

namespace warpbench::device {
namespace {

/// Multiply-adds that one multiprocessor finishes in a clock, or 0 where it has no such unit. The source is
/// the table of arithmetic throughput in NVIDIA's CUDA guides.
struct Architecture {
    int capability;
    const char* name;
    int fp32, fp64, fp16, int32;
};

constexpr std::array architectures{
    Architecture{20, "Fermi", 32, 16, 0, 16},          Architecture{21, "Fermi", 48, 4, 0, 16},
    Architecture{30, "Kepler", 192, 8, 0, 32},         Architecture{32, "Kepler", 192, 8, 0, 32},
    Architecture{35, "Kepler", 192, 64, 0, 32},        Architecture{37, "Kepler", 192, 64, 0, 32},
    Architecture{50, "Maxwell", 128, 4, 0, 0},         Architecture{52, "Maxwell", 128, 4, 0, 0},
    Architecture{53, "Maxwell", 128, 4, 256, 0},       Architecture{60, "Pascal", 64, 32, 128, 0},
    Architecture{61, "Pascal", 128, 4, 2, 0},          Architecture{62, "Pascal", 128, 4, 256, 0},
    Architecture{70, "Volta", 64, 32, 128, 64},        Architecture{72, "Volta", 64, 2, 128, 64},
    Architecture{75, "Turing", 64, 2, 128, 64},        Architecture{80, "Ampere", 64, 32, 256, 64},
    Architecture{86, "Ampere", 128, 2, 128, 64},       Architecture{87, "Ampere", 128, 2, 256, 64},
    Architecture{89, "Ada Lovelace", 128, 2, 128, 64}, Architecture{90, "Hopper", 128, 64, 256, 64},
    Architecture{100, "Blackwell", 128, 64, 128, 64},  Architecture{103, "Blackwell", 128, 2, 128, 64},
    Architecture{110, "Blackwell", 128, 2, 128, 64},   Architecture{120, "Blackwell", 128, 2, 128, 64},
    Architecture{121, "Blackwell", 128, 2, 128, 64},
};

struct TensorType {
    const char* name;
    int oldestCapability;
    const char* peakKey;
    Model::Rate Model::* rate;
};

constexpr std::array tensorTypes{TensorType{"FP16", 70, "peak_tensor_tflops", &Model::tensorFp16},
                                 TensorType{"BF16", 80, "peak_bf16_tflops", &Model::tensorFp16},
                                 TensorType{"TF32", 80, "peak_tf32_tflops", &Model::tensorTf32},
                                 TensorType{"FP8", 89, "peak_fp8_tflops", &Model::tensorFp8},
                                 TensorType{"INT8", 75, "peak_int8_tops", &Model::tensorInt8}};

/// Of all multiprocessors together, at the rated clock.
double teraClocksOf(const Device& device)
{
    return device.number("multiprocessors").value_or(0) * device.number("clock_rate_khz").value_or(0) / 1e9;
}

void setPeak(Device& device, const char* key, double peak)
{
    if (peak > 0)
        device.properties[key] = peak;
}

void setRate(Device& device, const char* key, double multiplyAdds)
{
    setPeak(device, key, 2 * multiplyAdds * teraClocksOf(device));
}

void addCores(Device& device, const Architecture& architecture, const std::optional<Model>& model)
{
    device.properties["architecture"] = architecture.name;
    device.properties["cores_per_multiprocessor"] = architecture.fp32;
    device.properties["cuda_cores"] = architecture.fp32 * device.number("multiprocessors").value_or(0);
    setRate(device, "peak_fp32_tflops", architecture.fp32);
    setRate(device, "peak_fp16_tflops", architecture.fp16);
    setRate(device, "peak_int32_tops", architecture.int32);
    // An architecture with plenty of FP64 has models in which it is cut.
    constexpr int sliver = 8;
    if (model || architecture.fp64 <= sliver)
        setRate(device, "peak_fp64_tflops", model ? model->fp64.value_or(0) : architecture.fp64);
    // 32 banks of 4 bytes, which Turing serves every other clock.
    if (architecture.capability >= 50)
        setPeak(device, "peak_shared_memory_gbs",
                (architecture.capability == 75 ? 64 : 128) * teraClocksOf(device) * 1000);
}

void addTensorCores(Device& device, const Model& model)
{
    QJsonArray names;
    for (const TensorType& type : tensorTypes) {
        const Model::Rate& rate = model.*type.rate;
        if (device.capability() < type.oldestCapability || rate == 0)
            continue;
        names << type.name;
        setRate(device, type.peakKey, rate.value_or(0));
    }
    device.properties["tensor_types"] = names;
}

} // namespace

void addPeaks(Device& device)
{
    const std::optional<Model> model = Model::of(device);
    if (model)
        device.properties["peak_source"] = model->source;
    const auto known = std::ranges::find(architectures, device.capability(), &Architecture::capability);
    if (known != architectures.end())
        addCores(device, *known, model);
    addTensorCores(device, model.value_or(Model()));

    // An integrated GPU has no link, and its driver's memory clock means something else from one to the next.
    if (device.flag("integrated"))
        return;
    // The driver reports the clock at which the memory moves two bits a pin.
    setPeak(device, "peak_memory_gbs",
            2 * device.number("memory_clock_rate_khz").value_or(0) *
                device.number("global_memory_bus_width").value_or(0) / 8 / 1e6);
    if (!device.flag("c2c_mode"))
        setPeak(device, "peak_link_gbs",
                linkBandwidthGbs(device.number("pcie_generation_max"), device.number("pcie_width_max"))
                    .value_or(0));
}

} // namespace warpbench::device
