#pragma once

#include "core/base/error.h"
#include "core/output/destination.h"
#include "core/trace/trace.h"

#include <concepts>

namespace warpbench::trace {

/// Buffers an export. Its numbers do not depend on the locale.
class ExportWriter {
public:
    ExportWriter(const Destination& destination, std::stop_token stop)
        : m_file(destination.open(Content::TraceExport)), m_stop(std::move(stop))
    {
    }

    ExportWriter& operator<<(std::string_view text)
    {
        constexpr std::size_t bufferBytes = 1 << 20;
        if (m_buffer.append(text).size() >= bufferBytes)
            flush();
        return *this;
    }

    ExportWriter& operator<<(std::integral auto number) { return *this << std::to_string(number); }

    void commit()
    {
        flush();
        m_file->commit();
    }

private:
    void flush()
    {
        throwIfStopped(m_stop);
        m_file->write(m_buffer);
        m_buffer.clear();
    }

    std::unique_ptr<OutputFile> m_file;
    std::stop_token m_stop;
    std::string m_buffer;
};

void writeChromeJson(const Trace& trace, Span span, ExportWriter& out);
void writeCsv(const Trace& trace, Span span, ExportWriter& out);

} // namespace warpbench::trace
