#pragma once

// Writes this process's file, from any thread. A record that finds no room is counted as dropped.

#include "core/trace/record/raw_format.h"

#include <string_view>
#include <type_traits>

namespace warpbench::tracer {

namespace raw = trace::raw;

/// One clock for all processes, which CUPTI is told to use too.
std::uint64_t nowNs();

/// Makes the file if this process has none. Returns false if it cannot.
bool openFile();

/// In a file that is open.
void nameProgram(std::string_view name);

/// Differs between a process and the copy that fork() makes of it, which has a file of its own. Never 0.
std::uint32_t fileGeneration();

void writeRecord(raw::Type type, const void* fields, std::size_t fieldBytes, std::string_view text);

template <typename Record>
void write(const Record& record, std::string_view text = {})
{
    writeRecord(Record::type, &record, std::is_empty_v<Record> ? 0 : sizeof(record), text);
}

/// Takes the page faults of a busy thread's next chunk. For one background thread to call now and then.
void prepareSpareChunk();

void count(std::uint64_t raw::Header::* counter, std::uint64_t amount = 1);
void setOpen(bool isOpen);

/// C libraries give null for no text.
inline std::string_view textOf(const char* text)
{
    return text ? text : "";
}

inline std::string_view fileNameOf(std::string_view path)
{
    return path.substr(path.find_last_of("/\\") + 1);
}

/// Runs what was called from C. Running out of memory there costs a record, not the program.
template <typename Work>
void guarded(const Work& work) noexcept
{
    try {
        work();
    } catch (...) {
        count(&raw::Header::dropped);
    }
}

} // namespace warpbench::tracer
