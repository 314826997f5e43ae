#pragma once

// How the parts of a trace read, in the window, the terminal and exports.

#include "core/trace/trace.h"

namespace warpbench::trace {

/// As in "kernel" or "runtime_call", for JSON and CSV.
const char* kindKey(Kind kind);
Kind kindWithKey(const QString& key);

/// As in cudaErrorInvalidValue, or the number if the toolkit has no name for it.
/// A trace from the Wine bridge also has NVML's calls, which only the function's name tells from the
/// driver's.
QString resultName(Kind kind, std::uint16_t result, std::string_view function = {});

/// On one line, and for a kernel without its return type, namespaces and parameters.
QString shortName(Kind kind, const QString& name);
QString shortName(const Trace& trace, const Event& event);

/// Short names, in which kernels keep as much as it takes to tell them apart.
QStringList distinctNames(Kind kind, const QStringList& names);

/// How a call ended, or nothing if it simply succeeded.
QString outcomeOf(const Trace& trace, const Event& event);

/// A call's arguments, a kernel's launch or a transfer's size and rate.
QString detailsOf(const Trace& trace, const Event& event);

/// As in "GPU 0 stream 7" or "Thread 4711".
QString laneName(const Lane& lane);

/// Whose it is, if that is known and says anything.
QString laneOwner(const Trace& trace, const Lane& lane);

/// A moment in a trace, to the microsecond: 1,204.518 ms.
QString formatOffset(std::int64_t timeNs, int decimals = 3);

} // namespace warpbench::trace
