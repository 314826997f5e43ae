#pragma once

// All that the tracer needs of Linux or Windows.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpbench::tracer::system {

/// A path or a name in UTF-8, as plain data.
using Text = std::array<char, 4096>;

/// Keeps what the tracer does on a program's thread from showing there: its system calls leave the last error
/// as it was, and pthread_cancel() does not end the thread in them.
class ThreadStateGuard {
public:
    ThreadStateGuard();
    ~ThreadStateGuard();
    ThreadStateGuard(const ThreadStateGuard&) = delete;
    ThreadStateGuard& operator=(const ThreadStateGuard&) = delete;

private:
    int m_errno;
    std::uint32_t m_systemState = 0;
};

// The process and its threads.

std::uint32_t processId();
std::uint32_t threadId();
Text programName();
Text threadName();

/// Empty if it is not set.
Text variable(const char* name);

/// Calls `work` once in each process, or waits until another thread has. A forked copy starts afresh.
void onceInProcess(void (*work)());

/// The same three moments as pthread_atfork(). Windows has none of them.
void aroundFork(void (*before)(), void (*inParent)(), void (*inCopy)());

/// Has `work` called when the calling thread ends. It is the same function for all threads.
void atThreadEnd(void (*work)());

/// Has `work` called when the program ends in the usual way, while its other threads still run.
void atProgramEnd(void (*work)());

/// On a thread that gets none of the program's signals.
void runInBackground(void (*work)());

// Memory.

struct Stack {
    std::uintptr_t low = 0;
    std::uintptr_t high = 0;
};

Stack threadStack();

/// Returns false, where memcpy() would crash, if `source` cannot be read.
bool copyIfReadable(void* target, const void* source, std::size_t sizeBytes);

// The file. It is opened anew each time, because a program may close or reuse any descriptor.

struct Room {
    std::uint64_t fileLimitBytes = UINT64_MAX;
    std::uint64_t freeBytes = UINT64_MAX;
    std::uint64_t diskBytes = 0;
};

Room roomFor(const char* path);

/// Claims the disk's space, since a write through a mapping to a full disk ends the process, and maps it. The
/// part at offset 0 makes the file. Null if it cannot.
char* mapFile(const char* path, std::uint64_t offset, std::size_t sizeBytes);
void unmapFile(char* memory, std::size_t sizeBytes);

// Libraries.

/// Null unless the program has already loaded one with that file name.
void* loadedLibrary(const char* name);

/// Null if it cannot, and then it says why.
void* loadLibrary(const char* path, std::string& problem);

void* functionIn(void* library, const char* name);

/// The driver's, which is loaded by the time that anything asks.
void* driverFunction(const char* name);

/// Those that are loaded, or none if that has not changed since the last call. For one thread at a time.
std::vector<std::string> libraryNames();

/// Absolute, with forward slashes. Empty if there is no such file.
std::string realPath(const std::string& name);

std::string toUtf8(std::wstring_view text);

} // namespace warpbench::tracer::system
