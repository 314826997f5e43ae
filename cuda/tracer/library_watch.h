#pragma once

namespace warpbench::tracer {

/// Records the libraries that have been loaded since the last call. For one thread at a time.
void recordNewLibraries();

} // namespace warpbench::tracer
