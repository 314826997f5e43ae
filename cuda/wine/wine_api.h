#pragma once

// All that the bridge needs of Wine. Only a thread that Wine has made may call these.

#include <string>
#include <vector>

/// GCC converts the arguments and the result, structs and floating point included.
#define WARPBENCH_WINDOWS_CALL __attribute__((ms_abi))
#define WARPBENCH_EXPORT extern "C" __attribute__((visibility("default")))

namespace warpbench::wine {

/// Follows drives, case and the program's current folder. Empty if the file's folder does not exist.
std::string linuxPathOf(const char* windowsPath);

/// Each NAME=VALUE of the program's, which it changes without Linux's knowing.
std::vector<std::string> windowsEnvironment();

/// Its file's name, in UTF-8.
std::string windowsProgramName();

void startWineThread(void (*work)());

/// From when ExitProcess has ended the other threads. This one alone is for any thread.
bool isProgramEnding();

/// Null if the DLL or the function is missing.
void* windowsFunction(const char* dll, const char* name);

} // namespace warpbench::wine
