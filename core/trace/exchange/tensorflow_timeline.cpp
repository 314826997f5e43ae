#include "core/trace/exchange/tensorflow_timeline.h"

#include <QRegularExpression>

#include <charconv>

namespace warpbench::trace {
namespace {

/// What follows `key` in words such as "regs:16 grid:256,1,1".
std::string_view valueOf(std::string_view details, std::string_view key)
{
    const std::size_t at = details.find(key);
    const std::string_view rest = at == std::string_view::npos ? "" : details.substr(at + key.size());
    return rest.substr(0, rest.find(' '));
}

template <typename Number>
Number numberIn(std::string_view text)
{
    Number number = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
    return number;
}

std::array<std::uint32_t, 3> sizesIn(std::string_view text)
{
    std::array<std::uint32_t, 3> sizes{};
    for (std::uint32_t& size : sizes) {
        size = numberIn<std::uint32_t>(text);
        text.remove_prefix(std::min(text.find(','), text.size()));
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    return sizes;
}

/// From "MemcpyH2D" or "MEMCPYHtoD".
std::string copyNameOf(const ChromeEvent& event)
{
    const std::string_view ends = event.name.substr(std::string_view("Memcpy").size());
    if (ends.size() < 3)
        return "Memcpy Unknown";
    const bool isPageable = event.xlaDetails.find(":pageable") != std::string_view::npos;
    return std::string("Memcpy ") + ends.front() + "to" + ends.back() + (isPageable ? " (Pageable)" : "");
}

} // namespace

std::optional<GpuTrack> gpuTrackOf(const QString& processName, const QString& threadName)
{
    // TensorFlow 1 has a process for each stream. Its "/job:…/gpu:0" is the host that launches the work.
    static const QRegularExpression device(R"((?i)(?:\A| )/(?:device:)?gpu:(\d+)(?:/stream:(\d+))?)");
    static const QRegularExpression stream(R"(\AStream #(\d+))");
    const QRegularExpressionMatch process = device.match(processName);
    if (!process.hasMatch())
        return std::nullopt;
    const QString number =
        process.hasCaptured(2) ? process.captured(2) : stream.match(threadName).captured(1);
    return GpuTrack{process.captured(1).toInt(),
                    number.isEmpty() ? std::nullopt : std::optional(number.toInt())};
}

ChromeEvent asGpuWork(ChromeEvent event, int gpu, int stream, std::string& name)
{
    const std::string_view details = event.xlaDetails;
    event.device = gpu;
    event.stream = stream;
    event.correlation = event.xlaCorrelation;
    if (event.name.starts_with("Memcpy") || event.name.starts_with("MEMCPY")) {
        event.category = "gpu_memcpy";
        event.bytes = numberIn<std::int64_t>(valueOf(details, "size:"));
        event.name = name = copyNameOf(event);
    } else if (event.name.starts_with("Memset")) {
        event.category = "gpu_memset";
        event.bytes = numberIn<std::int64_t>(valueOf(details, "num_bytes:"));
    } else {
        event.category = "kernel";
        event.grid = sizesIn(valueOf(details, "grid:"));
        event.block = sizesIn(valueOf(details, "block:"));
        event.registers = numberIn<std::int32_t>(valueOf(details, "regs:"));
        for (const char* key : {"static_shared:", "dynamic_shared:", "group_mem:"})
            event.sharedBytes += numberIn<std::int32_t>(valueOf(details, key));
    }
    return event;
}

} // namespace warpbench::trace
