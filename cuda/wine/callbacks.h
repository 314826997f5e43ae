#pragma once

#include <functional>

// CUDA calls back on threads of its own, in Linux's convention. Windows code needs its own convention, and a
// thread that Wine knows: on any other it would share the state of the thread that started CUDA.

namespace warpbench::wine {

/// A function for CUDA to call in place of the program's. It is always the same one. It is null, which CUDA
/// refuses, for null and past 65,536 different functions.
void* callbackForLinux(void* windowsFunction);

/// The reverse. Any other address is returned as it is.
void* callbackForWindows(void* linuxFunction);

/// For a Wine thread to call before CUDA learns of a callback.
void prepareForCallbacks();

/// For any thread. Returns when the work is done, or when the program is ending and it never will be.
void runOnWineThread(const std::function<void()>& work);

} // namespace warpbench::wine
