// SPDX-License-Identifier: MIT
#pragma once

// What the tracer writes and the recorder reads. The tracer includes it, so it uses no Qt.
//
// Each process has one file, which it writes through shared mappings, so that nothing is lost when it is
// killed. The first page is a Header. Chunks of whole pages follow, each of which belongs to one thread and
// holds its records in order. A record is a Tag, one of the structs below, and perhaps text, padded to eight
// bytes. Its tag is written last, so a tag of zero ends the chunk.

#include <array>
#include <cstdint>

namespace warpbench::trace::raw {

constexpr const char* folderVariable = "WARPBENCH_TRACE_FOLDER";
constexpr const char* argumentsVariable = "WARPBENCH_TRACE_ARGUMENTS";
constexpr const char* allCallsVariable = "WARPBENCH_TRACE_ALL_CALLS";
constexpr const char* beginVariable = "WARPBENCH_TRACE_BEGIN"; ///< Nanoseconds of the steady clock.
constexpr const char* endVariable = "WARPBENCH_TRACE_END";
constexpr const char* profilerVariable = "WARPBENCH_TRACE_PROFILER_RANGE";
constexpr const char* cuptiVariable = "WARPBENCH_CUPTI";
constexpr const char* cupti12Variable = "WARPBENCH_CUPTI_12"; ///< For drivers from before CUDA 13.
constexpr const char* fileSuffix = ".wbraw";

constexpr std::uint64_t magic = 0x31'57'41'52'42'57; // "WBRAW1"
constexpr std::uint32_t pageBytes = 4096;
constexpr std::uint32_t maxChunkBytes = 1 << 20;
constexpr std::uint32_t maxTextBytes = 16'384;

/// The counts are current while the program runs.
struct Header {
    std::uint64_t magic;
    std::uint32_t processId;
    std::uint32_t isOpen; ///< Set while CUPTI may hold records that are not here yet.
    std::uint64_t kernels;
    std::uint64_t copies;
    std::uint64_t dropped;
    std::array<char, 64> name;

    /// Threads take these in turn, since one shared count would cost every call a locked instruction.
    struct alignas(64) Count {
        std::uint64_t value;
    };
    std::array<Count, 62> calls;
};

static_assert(sizeof(Header) == pageBytes);

struct Chunk {
    std::uint32_t sizeBytes;
    std::uint32_t threadId;
};

enum class Type : std::uint8_t {
    End,
    Function,
    Enter,
    Arguments,
    Leave,
    KernelName,
    LocalMemory,
    Kernel,
    Transfer,
    Allocation,
    Range,
    ThreadName,
    Gpu,
    Library,
    Problem,
    Correlation,
    Pause,
    Rank,
};

struct Tag {
    Type type;
    std::uint8_t reserved;
    std::uint16_t textBytes;
    std::uint32_t sizeBytes; ///< Of the whole record.
};

/// A function's id is CUPTI's, with this added for the driver's.
constexpr std::uint32_t firstDriverFunction = 2048;

/// The Wine bridge's come after those: even for the runtime's, and odd for the driver's and NVML's.
constexpr std::uint32_t firstBridgedFunction = 2 * firstDriverFunction;

constexpr bool isDriverFunction(std::uint32_t id)
{
    return id < firstBridgedFunction ? id >= firstDriverFunction : id % 2 == 1;
}

/// Followed by its name.
struct Function {
    static constexpr Type type = Type::Function;
    std::uint32_t id;
};

struct Enter {
    static constexpr Type type = Type::Enter;
    std::uint64_t timeNs;
    std::uint32_t function;
    std::uint32_t correlation;
};

/// Followed by the arguments of the thread's open call. A later one replaces it.
struct Arguments {
    static constexpr Type type = Type::Arguments;
};

/// That of the thread's open call, which a bridged call learns only once it has reached Linux.
struct Correlation {
    static constexpr Type type = Type::Correlation;
    std::uint32_t id;
};

struct Leave {
    static constexpr Type type = Type::Leave;
    std::uint64_t timeNs;
    std::uint64_t result;
};

/// Followed by the mangled name.
struct KernelName {
    static constexpr Type type = Type::KernelName;
    std::uint32_t id;
};

/// Followed by the kernel's mangled name.
struct LocalMemory {
    static constexpr Type type = Type::LocalMemory;
    std::uint32_t bytesPerThread;
};

struct Work {
    std::uint64_t startNs;
    std::uint64_t endNs;
    std::uint32_t gpu;
    std::uint32_t stream;
    std::uint32_t correlation;
    std::uint32_t graph; ///< 0 unless a graph launched it.
};

struct Kernel {
    static constexpr Type type = Type::Kernel;
    Work work;
    std::uint32_t name;
    std::array<std::uint32_t, 3> grid;
    std::array<std::uint32_t, 3> block;
    std::uint32_t registers;
    std::uint32_t sharedBytes;
    std::uint32_t localBytes;
};

/// A copy or a memset. The kinds are CUPTI's numbers.
struct Transfer {
    static constexpr Type type = Type::Transfer;
    Work work;
    std::uint64_t bytes;
    std::uint16_t isMemset;
    std::uint16_t copyKind;
    std::uint16_t sourceKind;
    std::uint16_t targetKind;
};

struct Allocation {
    static constexpr Type type = Type::Allocation;
    std::uint64_t timeNs;
    std::uint64_t address;
    std::uint64_t bytes;
    std::uint32_t gpu;
    std::uint32_t isRelease;
};

/// Followed, where it begins, by its name.
struct Range {
    enum class Edge : std::uint8_t { Push, Pop, Start, End, Mark };

    static constexpr Type type = Type::Range;
    std::uint64_t timeNs;
    std::uint64_t key; ///< The domain, whose stack a push or pop uses, or the id of a start or end.
    Edge edge;
};

/// Followed by the name.
struct ThreadName {
    static constexpr Type type = Type::ThreadName;
    std::uint32_t threadId;
};

/// Followed by its name. The limits are those of one multiprocessor.
struct Gpu {
    static constexpr Type type = Type::Gpu;
    std::array<char, 16> uuid;
    std::uint32_t index;
    std::uint32_t multiprocessors;
    std::uint32_t maxWarps;
    std::uint32_t maxBlocks;
    std::uint32_t registers;
    std::uint32_t sharedBytes;
};

/// Nothing is recorded from here on, for a while or for good.
struct Pause {
    static constexpr Type type = Type::Pause;
    std::uint64_t timeNs;
};

/// Of this process, in a job of several.
struct Rank {
    static constexpr Type type = Type::Rank;
    std::uint32_t number;
    std::uint32_t worldSize; ///< 0 if it is not known.
};

/// Followed by the path of a library that the program has loaded.
struct Library {
    static constexpr Type type = Type::Library;
};

/// Followed by what the loader, CUPTI or the Wine bridge said.
struct Problem {
    enum class Cause : std::uint8_t { NoCupti, OtherProfiler, Refused, Failed, Bridge };

    static constexpr Type type = Type::Problem;
    Cause cause;
};

} // namespace warpbench::trace::raw
