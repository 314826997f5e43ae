#include "core/trace/record/definitions.h"

#include "core/base/demangled.h"
#include "core/trace/cupti_names.h"

#include <QRegularExpression>

namespace warpbench::trace {
namespace {

bool isCudaLibrary(const QString& path)
{
    static const QRegularExpression pattern(
        R"(/(lib|(?=[^/]*\.dll$))(cu(?!rl|ps|rses)|nv|nccl|npp|torch_cuda|c10_cuda|xla_cuda|tensorrt)[^/]*$)",
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(pattern);
}

QString explain(raw::Problem::Cause cause, const QString& said)
{
    using enum raw::Problem::Cause;
    if (cause == Bridge)
        return said;
    if (cause == NoCupti)
        return QString("No CUDA call was recorded, because NVIDIA's CUPTI library could not be loaded (%1). "
                       "It comes "
                       "with the CUDA Toolkit, and in the nvidia-cuda-cupti wheel. If it is in an unusual "
                       "place, set "
                       "%2 to its path.")
            .arg(said, raw::cuptiVariable);
    if (cause == OtherProfiler)
        return QString("No CUDA call was recorded, because another profiler%1 was already attached, and CUDA "
                       "allows "
                       "only one. Run the program without it.")
            .arg(said.isEmpty() || said.startsWith('<') ? "" : " (" + said + ')');
    if (cause == Refused)
        return QString("The trace is incomplete, because CUPTI answered %1.%2")
            .arg(said, said.endsWith("NOT_INITIALIZED")
                           ? " The driver is probably older than this CUPTI needs."
                           : "");
    return "The trace ends early, because CUPTI failed: " + said;
}

} // namespace

std::uint32_t GpuNumbers::numberOf(const raw::Gpu& gpu, std::string_view name, TraceBuilder& builder)
{
    if (const auto known = m_numbers.find(gpu.uuid); known != m_numbers.end())
        return known->second;
    std::uint32_t number = gpu.index;
    while (std::ranges::any_of(m_numbers, [&](const auto& other) { return other.second == number; }))
        ++number;
    builder.addGpu({number, toQString(name), gpu.multiprocessors, gpu.maxWarps, gpu.maxBlocks, gpu.registers,
                    gpu.sharedBytes});
    return m_numbers[gpu.uuid] = number;
}

Definitions::Definitions(RawFile& file, std::uint32_t process, TraceBuilder& builder, GpuNumbers& numbers,
                         const std::stop_token& stop)
{
    std::map<std::uint32_t, std::string> mangledNames;
    std::map<std::string, std::uint32_t> localBytes;
    file.forEach(stop, [&](const RawFile::Record& record) {
        record.as<raw::Function>([&](const raw::Function& function, std::string_view name) {
            functions[function.id] = builder.action(
                raw::isDriverFunction(function.id) ? Kind::DriverCall : Kind::RuntimeCall, name);
        });
        record.as<raw::KernelName>(
            [&](const raw::KernelName& kernel, std::string_view name) { mangledNames[kernel.id] = name; });
        record.as<raw::LocalMemory>([&](const raw::LocalMemory& local, std::string_view name) {
            localBytes[std::string(name)] = local.bytesPerThread;
        });
        record.as<raw::Gpu>([&](const raw::Gpu& gpu, std::string_view name) {
            gpus[gpu.index] = numbers.numberOf(gpu, name, builder);
        });
        record.as<raw::ThreadName>([&](const raw::ThreadName& thread, std::string_view name) {
            builder.nameThread(process, thread.threadId, toQString(name));
        });
        record.as<raw::Library>([&](raw::Library, std::string_view path) {
            if (isCudaLibrary(toQString(path)))
                builder.processAt(process).libraries << toQString(path);
        });
        record.as<raw::Pause>([&](raw::Pause pause, std::string_view) { pausesNs.push_back(pause.timeNs); });
        record.as<raw::Rank>([&](raw::Rank rank, std::string_view) {
            builder.processAt(process).rank = static_cast<int>(rank.number);
            builder.noteWorldSize(static_cast<int>(rank.worldSize));
        });
        record.as<raw::Problem>([&](raw::Problem problem, std::string_view said) {
            problems << explain(problem.cause, toQString(said));
        });
    });
    std::ranges::sort(pausesNs);
    for (const auto& [id, name] : mangledNames)
        kernels[id] = {builder.text(demangled(name)), localBytes[name]};
}

} // namespace warpbench::trace
