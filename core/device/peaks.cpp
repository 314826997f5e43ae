#include "core/device/properties.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace warpbench::device {
namespace {

/// Multiply-adds that one multiprocessor finishes in a clock, or 0 where it has no such unit.
struct Architecture {
    int capability;
    const char* name;
    int fp32, fp64, fp16, int32, tensor;
    bool halvesGeForceTensor = false; ///< GeForce cards add in FP32 at half the rate.
};

constexpr std::array architectures{
    Architecture{20, "Fermi", 32, 16, 0, 16, 0},
    Architecture{21, "Fermi", 48, 4, 0, 16, 0},
    Architecture{30, "Kepler", 192, 8, 0, 32, 0},
    Architecture{32, "Kepler", 192, 8, 0, 32, 0},
    Architecture{35, "Kepler", 192, 64, 0, 32, 0},
    Architecture{37, "Kepler", 192, 64, 0, 32, 0},
    Architecture{50, "Maxwell", 128, 4, 0, 0, 0},
    Architecture{52, "Maxwell", 128, 4, 0, 0, 0},
    Architecture{53, "Maxwell", 128, 4, 256, 0, 0},
    Architecture{60, "Pascal", 64, 32, 128, 0, 0},
    Architecture{61, "Pascal", 128, 4, 2, 0, 0},
    Architecture{62, "Pascal", 128, 4, 256, 0, 0},
    Architecture{70, "Volta", 64, 32, 128, 64, 512},
    Architecture{72, "Volta", 64, 2, 128, 64, 512},
    Architecture{75, "Turing", 64, 2, 128, 64, 512, true},
    Architecture{80, "Ampere", 64, 32, 256, 64, 1024},
    Architecture{86, "Ampere", 128, 2, 128, 64, 512, true},
    Architecture{87, "Ampere", 128, 2, 256, 64, 1024},
    Architecture{89, "Ada Lovelace", 128, 2, 128, 64, 512, true},
    Architecture{90, "Hopper", 128, 64, 256, 64, 2048},
    Architecture{100, "Blackwell", 128, 64, 128, 64, 4096},
    Architecture{103, "Blackwell", 128, 2, 128, 64, 4096},
    Architecture{110, "Blackwell", 128, 2, 128, 64, 4096},
    Architecture{120, "Blackwell", 128, 2, 128, 64, 512, true},
    Architecture{121, "Blackwell", 128, 2, 128, 64, 512},
};

double tensorRate(const Architecture& architecture, const QString& name)
{
    // These share their compute capability with cards that have tensor cores.
    static const QRegularExpression withoutTensorCores(R"(GTX 16|\bMX\d|\bT(4|5|55|6|10|12|20)0?0\b)");
    if (architecture.capability == 75 && name.contains(withoutTensorCores))
        return 0;
    return architecture.tensor / (architecture.halvesGeForceTensor && name.contains("GeForce") ? 2.0 : 1.0);
}

void addArithmetic(Device& device, const Architecture& architecture)
{
    const double multiprocessors = device.number("multiprocessors").value_or(0);
    device.properties["architecture"] = architecture.name;
    device.properties["cores_per_multiprocessor"] = architecture.fp32;
    device.properties["cuda_cores"] = architecture.fp32 * multiprocessors;

    // Some models have fewer FP64 units than their architecture allows, and the driver says so.
    const double ratio = std::max(1.0, device.number("single_to_double_precision_perf_ratio").value_or(1));
    const double fp64 = std::min<double>(architecture.fp64, architecture.fp32 / ratio);
    const double teraClocks = multiprocessors * device.number("clock_rate_khz").value_or(0) / 1e9;
    for (const auto& [key, rate] : {std::pair<const char*, double>{"peak_fp64_tflops", fp64},
                                    {"peak_fp32_tflops", architecture.fp32},
                                    {"peak_fp16_tflops", architecture.fp16},
                                    {"peak_int32_tops", architecture.int32},
                                    {"peak_tensor_tflops", tensorRate(architecture, device.name())}}) {
        if (rate * teraClocks > 0)
            device.properties[key] = 2 * rate * teraClocks;
    }
    // 32 banks of 4 bytes, which Turing serves every other clock.
    if (architecture.capability >= 50 && teraClocks > 0)
        device.properties["peak_shared_memory_gbs"] =
            (architecture.capability == 75 ? 64 : 128) * teraClocks * 1000;
}

} // namespace

void addPeaks(Device& device)
{
    const auto known = std::ranges::find(architectures, device.capability(), &Architecture::capability);
    if (known != architectures.end())
        addArithmetic(device, *known);

    // The driver reports the clock at which the memory moves two bits a pin.
    const double memoryGbs = 2 * device.number("memory_clock_rate_khz").value_or(0) *
                             device.number("global_memory_bus_width").value_or(0) / 8 / 1e6;
    if (memoryGbs > 0)
        device.properties["peak_memory_gbs"] = memoryGbs;

    const std::optional<double> generation = device.number("pcie_generation_of_card");
    const std::optional<double> link = linkBandwidthGbs(
        generation ? generation : device.number("pcie_generation_max"), device.number("pcie_width_max"));
    if (link && !device.flag("integrated") && !device.flag("c2c_mode"))
        device.properties["peak_link_gbs"] = *link;
}

std::optional<double> linkBandwidthGbs(std::optional<double> generation, std::optional<double> lanes)
{
    constexpr std::array laneGbits{2.5 * 8 / 10,     5.0 * 8 / 10,     8.0 * 128 / 130,
                                   16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256};
    if (!generation || !lanes || *generation < 1 || *generation > laneGbits.size() || *lanes < 1)
        return std::nullopt;
    return laneGbits.at(static_cast<std::size_t>(*generation) - 1) * *lanes / 8;
}

} // namespace warpbench::device
