#pragma once

#include <stop_token>

namespace warpbench::remote {

/// The far end of a Connection. It answers questions from standard input until that ends, and takes with it
/// any job that was not to last.
void serve(const std::stop_token& stop);

} // namespace warpbench::remote
