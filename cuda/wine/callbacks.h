#pragma once

// CUDA calls back on threads of its own, in Linux's convention. Windows code needs its own convention, and a
// thread that Wine knows: on any other it would share the state of the thread that started CUDA.

namespace warpbench::wine {

/// A function for CUDA to call in place of the program's. It is always the same one. It is null, which CUDA
/// refuses, for null and past 65,536 different functions.
void* callbackForLinux(void* windowsFunction);

/// The reverse. Any other address is returned as it is.
void* callbackForWindows(void* linuxFunction);

} // namespace warpbench::wine
