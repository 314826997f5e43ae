#include "tests/fakes/fake_clock.h"

#include "cuda/bench/expected.h"

#include <QMap>

#include <array>
#include <chrono>
#include <cmath>
#include <mutex>

namespace warpbench::fake {
namespace {

using namespace gpu;

constexpr double efficiency = 0.95;

std::mutex mutex;
Moment moment{1, 1};

void pass(double seconds, double clockMhz)
{
    constexpr double overheadSeconds = 2e-6;
    const std::scoped_lock lock(mutex);
    moment.nanoseconds += (seconds + overheadSeconds) * 1e9;
    moment.cycles += (seconds + overheadSeconds) * clockMhz * 1e6;
}

double clockMhzOf(const FakeGpu& gpu)
{
    return gpu.number("clock_mhz") * gpu.number("speed", 1);
}

/// Operations in a microsecond for each MHz: by the datasheet, or else with that many units in a
/// multiprocessor.
double rateOf(const FakeGpu& gpu, const char* key, double datasheetMhz, double units)
{
    const QJsonValue teraflops = gpu.facts["datasheet"][key];
    return teraflops.isDouble() ? teraflops.toDouble() * 1e6 / datasheetMhz
                                : 2 * units * gpu.number("multiprocessors");
}

double memorySeconds(const FakeGpu& gpu, double bytes)
{
    const double pinsGbs = gpu.number("memory_clock_mhz") * gpu.number("bus_bits") / 4000;
    return bytes / 1e9 / gpu.facts["measured"]["memory"].toDouble(0.85 * pinsGbs) /
           gpu.number("memory_speed", 1);
}

double pcieGbs(const FakeGpu& gpu)
{
    return 0.1 * std::exp2(gpu.facts["pcie"][1].toInt(4)) * std::max(1, gpu.linkWidth());
}

void passChains(const FakeGpu& gpu, const ChainArguments& arguments, double bytes)
{
    const int capability = gpu.whole("capability");
    const bool isLarge = capability == 60 || capability == 70 || capability == 80;
    const double fp32 = isLarge || capability == 75 ? 64 : 128;
    const double fp16 = QMap<int, double>{{61, 2}, {80, 256}, {90, 256}}.value(capability, 128);
    const double fp64 = QMap<int, double>{{61, 4}}.value(capability, isLarge ? 32 : 2);
    const auto type = static_cast<std::size_t>(arguments.type);
    const double rate = rateOf(gpu, std::array{"fp64", "fp32", "fp16", "int32"}.at(type),
                               gpu.number("clock_mhz"), std::array{fp64, fp32, fp16, 64.0}.at(type));
    const double operations = 2 * arguments.steps * bytes / std::array{8, 4, 2, 4}.at(type);
    pass(std::max(memorySeconds(gpu, 2 * bytes), operations / (efficiency * rate * clockMhzOf(gpu) * 1e6)),
         clockMhzOf(gpu));
}

/// With mma, the largest Blackwell chips give about a quarter of their rate.
void passProducts(const FakeGpu& gpu, const TensorArguments& arguments, double blocks)
{
    const auto type = static_cast<std::size_t>(arguments.type);
    const double datasheetMhz = gpu.facts["datasheet"]["clock_mhz"].toDouble(0.94 * gpu.number("clock_mhz"));
    const double units =
        (gpu.whole("capability") == 80 ? 1024 : 256) * std::array{1.0, 1.0, 0.5, 2.0, 4.0}.at(type);
    const double rate =
        rateOf(gpu, std::array{"tensor", "tensor", "tf32", "fp8", "int8"}.at(type), datasheetMhz, units) *
        (gpu.whole("capability") == 100 ? 0.25 : efficiency);
    const double clockMhz = gpu.number("loaded_clock_mhz", gpu.number("clock_mhz")) * gpu.number("speed", 1);
    const double operations = 2 * blocks * TensorArguments::side * TensorArguments::side *
                              tensorDepth(arguments.type) * arguments.rounds * TensorArguments::roundProducts;
    pass(operations / (rate * clockMhz * 1e6), clockMhz);
}

} // namespace

/// Without a profile, the clock runs at 2 GHz.
Moment now(const FakeGpu& gpu)
{
    const std::chrono::duration<double, std::nano> real = std::chrono::steady_clock::now().time_since_epoch();
    const std::scoped_lock lock(mutex);
    return gpu.hasProfile() ? moment : Moment{real.count(), 2 * real.count()};
}

void passKernel(const FakeGpu& gpu, std::string_view name, std::uint64_t blocks, const void* arguments)
{
    if (!gpu.hasProfile())
        return;
    const auto count = static_cast<double>(blocks);
    if (name == ChainArguments::kernel) {
        passChains(gpu, *static_cast<const ChainArguments*>(arguments), count * ChainArguments::blockItems);
    } else if (name == TensorArguments::kernel) {
        passProducts(gpu, *static_cast<const TensorArguments*>(arguments), count);
    } else if (name == StreamArguments::kernel) {
        const int arrays =
            static_cast<const StreamArguments*>(arguments)->operation >= StreamOperation::Add ? 3 : 2;
        pass(memorySeconds(gpu, 8 * arrays * count * StreamArguments::blockItems), clockMhzOf(gpu));
    } else if (name == DotArguments::kernel) {
        pass(memorySeconds(gpu, 16 * count * DotArguments::blockItems), clockMhzOf(gpu));
    }
}

void passHostCopy(const FakeGpu& gpu, std::size_t sizeBytes)
{
    const double gbs =
        gpu.facts.contains("width") ? pcieGbs(gpu) : gpu.facts["measured"]["host"].toDouble(pcieGbs(gpu));
    pass(static_cast<double>(sizeBytes) / 1e9 / gbs, clockMhzOf(gpu));
}

/// Over PCIe, each two GPUs share a switch and each four a CPU.
void passPeerCopy(const FakeGpu& from, const FakeGpu& to, std::size_t sizeBytes)
{
    const bool isPair = from.index / 2 == to.index / 2;
    const int links = from.flag("nvswitch") || isPair ? std::min(from.nvLinksUp(), to.nvLinksUp()) : 0;
    const double throughCpu = from.index / 4 == to.index / 4 ? 0.7 : 0.35;
    const double gbs = links > 0 ? 0.78 * links * from.facts["nvlink"][1].toDouble() / 1000
                                 : std::min(pcieGbs(from), pcieGbs(to)) * (isPair ? 1 : throughCpu);
    pass(static_cast<double>(sizeBytes) / 1e9 / gbs / from.number("peer_speed", 1) /
             to.number("peer_speed", 1),
         clockMhzOf(from));
}

} // namespace warpbench::fake
