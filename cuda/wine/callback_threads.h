#pragma once

#include <functional>

namespace warpbench::wine {

/// For a Wine thread to call before CUDA learns of a callback.
void prepareForCallbacks();

/// For any thread. Returns when the work is done, or when the program is ending and it never will be.
void runOnWineThread(const std::function<void()>& work);

} // namespace warpbench::wine
