#pragma once

#include "core/output/destination.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

enum class ExportFormat : std::uint8_t { ChromeJson, Csv };

/// By the extension, .json or .csv.
std::optional<ExportFormat> exportFormatOf(const QString& path);

/// Writes the events that touch `span`.
void exportTrace(const Trace& trace, Span span, ExportFormat format, const Destination& destination,
                 const std::stop_token& stop);

constexpr std::string_view memoryCounterName = "GPU memory in use";

} // namespace warpbench::trace
