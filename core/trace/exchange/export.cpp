#include "core/trace/exchange/export.h"

#include "core/trace/exchange/export_writer.h"

namespace warpbench::trace {

std::optional<ExportFormat> exportFormatOf(const QString& path)
{
    if (path.endsWith(".json", Qt::CaseInsensitive))
        return ExportFormat::ChromeJson;
    if (path.endsWith(".csv", Qt::CaseInsensitive))
        return ExportFormat::Csv;
    return std::nullopt;
}

void exportTrace(const Trace& trace, Span span, ExportFormat format, const Destination& destination,
                 const std::stop_token& stop)
{
    ExportWriter out(destination, stop);
    (format == ExportFormat::Csv ? writeCsv : writeChromeJson)(trace, span, out);
    out.commit();
}

} // namespace warpbench::trace
