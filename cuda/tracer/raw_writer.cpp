#include "cuda/tracer/raw_writer.h"

#include "cuda/tracer/system.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <utility>

namespace warpbench::tracer {
namespace {

// All state is plain data, since programs call CUDA from their destructors, after ours would have run.

struct File {
    raw::Header* header = nullptr;
    std::uint64_t sizeBytes = raw::pageBytes;
    std::size_t threadCount = 0;
    bool isFull = false;
    bool wantsSpare = false;
    char* spare = nullptr; ///< A large chunk whose pages are present. Its second word is its offset.
    system::Text path{};
};

struct ThreadChunk {
    char* begin = nullptr;
    char* next = nullptr;
    char* end = nullptr;
    std::uint64_t offset = 0;
    std::uint64_t* calls = nullptr;
};

/// A first chunk has room for this beside its first record.
constexpr std::size_t maxThreadNameBytes = 256;

File file;
std::uint32_t generation = 1;
thread_local ThreadChunk chunk;

/// Passing the program's limit on a file's size would end it, and it may need the last of the disk itself.
bool mayGrowTo(std::uint64_t sizeBytes)
{
    constexpr std::uint64_t alwaysAllowedBytes = 16 << 20;
    constexpr std::uint64_t gibibyte = 1 << 30;
    const system::Room room = system::roomFor(file.path.data());
    return sizeBytes <= std::min(room.fileLimitBytes, 16 * gibibyte) &&
           (sizeBytes <= alwaysAllowedBytes || room.freeBytes >= std::min(room.diskBytes / 20, gibibyte));
}

char* mapPart(std::uint64_t offset, std::size_t sizeBytes)
{
    const system::ThreadStateGuard here;
    return mayGrowTo(offset + sizeBytes) ? system::mapFile(file.path.data(), offset, sizeBytes) : nullptr;
}

void releaseChunk()
{
    if (chunk.begin)
        system::unmapFile(chunk.begin, static_cast<std::size_t>(chunk.end - chunk.begin));
    chunk = {};
}

void createFile()
{
    if (generation == 1) {
        system::aroundFork(nullptr, nullptr, [] {
            releaseChunk();
            file = {};
            ++generation;
        });
    }
    const system::Text folder = system::variable(raw::folderVariable);
    // The time keeps apart the programs that one process runs in turn.
    if (folder.front() == '\0' ||
        std::snprintf(file.path.data(), file.path.size(), "%s/%020llu-%u%s", folder.data(),
                      static_cast<unsigned long long>(nowNs()), system::processId(), raw::fileSuffix) < 0)
        return;
    file.header = reinterpret_cast<raw::Header*>(mapPart(0, raw::pageBytes));
    if (!file.header)
        return;
    file.header->processId = system::processId();
    nameProgram(system::programName().data());
    file.header->magic = raw::magic;
}

char* claimChunk(std::size_t sizeBytes, std::uint64_t& offset)
{
    offset = std::atomic_ref(file.sizeBytes).fetch_add(sizeBytes);
    char* memory = mapPart(offset, sizeBytes);
    if (!memory)
        std::atomic_ref(file.isFull) = true;
    return memory;
}

/// A thread's chunks must lie in order, so a spare from before `offset` is of no use.
char* takeSpare(std::uint64_t& offset)
{
    std::atomic_ref(file.wantsSpare) = true;
    char* spare = std::atomic_ref(file.spare).exchange(nullptr);
    if (!spare)
        return nullptr;
    const std::uint64_t before =
        std::exchange(offset, std::exchange(reinterpret_cast<std::uint64_t*>(spare)[1], 0));
    if (offset > before)
        return spare;
    system::unmapFile(spare, raw::maxChunkBytes);
    return nullptr;
}

/// Chunks start small and double, so that a thread with few calls costs little.
bool takeChunk(std::size_t recordBytes)
{
    if (!openFile() || std::atomic_ref(file.isFull))
        return false;
    const ThreadChunk last = chunk;
    const std::size_t sizeBytes =
        std::clamp<std::size_t>(2 * static_cast<std::size_t>(last.end - last.begin),
                                (recordBytes / raw::pageBytes + 2) * raw::pageBytes, raw::maxChunkBytes);
    releaseChunk();
    std::uint64_t offset = last.offset;
    char* memory = sizeBytes == raw::maxChunkBytes ? takeSpare(offset) : nullptr;
    memory = memory ? memory : claimChunk(sizeBytes, offset);
    if (!memory)
        return false;
    const raw::Chunk header{static_cast<std::uint32_t>(sizeBytes), system::threadId()};
    std::memcpy(memory, &header, sizeof(header));
    auto& counts = file.header->calls;
    chunk = {memory, memory + sizeof(header), memory + sizeBytes, offset,
             last.calls ? last.calls : &counts[std::atomic_ref(file.threadCount)++ % counts.size()].value};
    system::atThreadEnd(releaseChunk);
    return true;
}

constexpr std::size_t sizeOfRecord(std::size_t contentBytes)
{
    return (sizeof(raw::Tag) + contentBytes + 7) / 8 * 8;
}

void append(ThreadChunk& to, raw::Type type, const void* fields, std::size_t fieldBytes,
            std::string_view text)
{
    const std::size_t sizeBytes = sizeOfRecord(fieldBytes + text.size());
    char* record = std::exchange(to.next, to.next + sizeBytes);
    std::memcpy(record + sizeof(raw::Tag), fields, fieldBytes);
    text.copy(record + sizeof(raw::Tag) + fieldBytes, text.size());
    const raw::Tag tag{type, 0, static_cast<std::uint16_t>(text.size()),
                       static_cast<std::uint32_t>(sizeBytes)};
    std::atomic_ref(*reinterpret_cast<std::uint64_t*>(record))
        .store(std::bit_cast<std::uint64_t>(tag), std::memory_order_release);
}

/// A thread's first chunk begins with its name.
[[gnu::cold, gnu::noinline]] bool makeRoom(raw::Type type, std::size_t sizeBytes)
{
    const bool isFirst = chunk.begin == nullptr;
    const system::ThreadStateGuard here;
    const bool hasRoom = takeChunk(sizeBytes);
    if (const system::Text name = hasRoom && isFirst ? system::threadName() : system::Text();
        name.front() != '\0') {
        const raw::ThreadName thread{system::threadId()};
        append(chunk, raw::ThreadName::type, &thread, sizeof(thread),
               textOf(name.data()).substr(0, maxThreadNameBytes));
    }
    const bool isPartOfCall =
        type == raw::Type::Arguments || type == raw::Type::Correlation || type == raw::Type::Leave;
    if (!hasRoom && !isPartOfCall)
        count(&raw::Header::dropped);
    return hasRoom;
}

} // namespace

std::uint64_t nowNs()
{
    const std::chrono::nanoseconds time = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<std::uint64_t>(time.count());
}

bool openFile()
{
    system::onceInProcess(createFile);
    return file.header != nullptr;
}

void nameProgram(std::string_view name)
{
    file.header->name = {};
    name.copy(file.header->name.data(), file.header->name.size() - 1);
}

std::uint32_t fileGeneration()
{
    return generation;
}

void writeRecord(raw::Type type, const void* fields, std::size_t fieldBytes, std::string_view text)
{
    text = text.substr(0, raw::maxTextBytes);
    const std::size_t sizeBytes = sizeOfRecord(fieldBytes + text.size());
    ThreadChunk& own = chunk;
    if (static_cast<std::size_t>(own.end - own.next) < sizeBytes && !makeRoom(type, sizeBytes))
        return;
    append(own, type, fields, fieldBytes, text);
    if (type == raw::Type::Enter) {
        const std::atomic_ref calls(*own.calls);
        calls.store(calls.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }
}

void prepareSpareChunk()
{
    if (std::atomic_ref(file.spare).load() != nullptr || !std::atomic_ref(file.wantsSpare).exchange(false))
        return;
    std::uint64_t offset = 0;
    char* memory = claimChunk(raw::maxChunkBytes, offset);
    if (!memory)
        return;
    std::fill_n(memory, raw::maxChunkBytes, 0);
    reinterpret_cast<std::uint64_t*>(memory)[1] = offset;
    std::atomic_ref(file.spare) = memory;
}

void count(std::uint64_t raw::Header::* counter, std::uint64_t amount)
{
    if (openFile())
        std::atomic_ref(file.header->*counter).fetch_add(amount, std::memory_order_relaxed);
}

void setOpen(bool isOpen)
{
    if (openFile())
        file.header->isOpen = isOpen ? 1 : 0;
}

} // namespace warpbench::tracer
