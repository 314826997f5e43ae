#include "cuda/tracer/raw_writer.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

namespace warpbench::tracer {
namespace {

// All state is plain data, since programs call CUDA from their destructors, after ours would have run.

struct File {
    pthread_once_t opening = PTHREAD_ONCE_INIT;
    std::array<char, PATH_MAX> path{};
    raw::Header* header = nullptr;
    std::uint64_t sizeBytes = raw::pageBytes;
    bool isFull = false;
};

struct ThreadChunk {
    char* begin = nullptr;
    char* next = nullptr;
    char* end = nullptr;
};

File file;
std::uint32_t generation = 1;
pthread_key_t threadEnd;
thread_local ThreadChunk chunk;

/// The file is opened anew each time, because a program may close or reuse any descriptor. Its space is
/// claimed first, because a write through a mapping to a full disk ends the process, as does passing the
/// limit.
char* mapPart(std::uint64_t offset, std::size_t sizeBytes)
{
    rlimit limit{};
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || offset + sizeBytes > limit.rlim_cur)
        return nullptr;
    const int descriptor =
        open(file.path.data(), O_RDWR | O_CLOEXEC | (offset == 0 ? O_CREAT | O_EXCL : 0), 0600);
    if (descriptor < 0)
        return nullptr;
    int status = EINTR;
    while (status == EINTR)
        status = posix_fallocate(descriptor, static_cast<off_t>(offset), static_cast<off_t>(sizeBytes));
    void* memory = status != 0 ? MAP_FAILED
                               : mmap(nullptr, sizeBytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor,
                                      static_cast<off_t>(offset));
    close(descriptor);
    return memory == MAP_FAILED ? nullptr : static_cast<char*>(memory);
}

void releaseChunk(void* /*key*/ = nullptr)
{
    if (chunk.begin)
        munmap(chunk.begin, static_cast<std::size_t>(chunk.end - chunk.begin));
    chunk = {};
}

void createFile()
{
    if (generation == 1) {
        pthread_key_create(&threadEnd, releaseChunk);
        pthread_atfork(nullptr, nullptr, [] {
            releaseChunk();
            file = {};
            ++generation;
        });
    }
    const char* folder = std::getenv(raw::folderVariable);
    if (!folder)
        return;
    // The time keeps apart the programs that one process runs in turn.
    (void)std::snprintf(file.path.data(), file.path.size(), "%s/%020llu-%d%s", folder,
                        static_cast<unsigned long long>(nowNs()), getpid(), raw::fileSuffix);
    file.header = reinterpret_cast<raw::Header*>(mapPart(0, raw::pageBytes));
    if (!file.header)
        return;
    file.header->processId = static_cast<std::uint32_t>(getpid());
    textOf(program_invocation_short_name).copy(file.header->name.data(), file.header->name.size() - 1);
    file.header->magic = raw::magic;
}

void writeThreadName()
{
    std::array<char, 16> name{};
    if (pthread_getname_np(pthread_self(), name.data(), name.size()) == 0)
        write(raw::ThreadName{static_cast<std::uint32_t>(gettid())}, name.data());
}

/// Chunks start small and double, so that a thread with few calls costs little.
bool takeChunk(std::size_t recordBytes)
{
    if (!openFile() || std::atomic_ref(file.isFull))
        return false;
    const auto lastBytes = static_cast<std::size_t>(chunk.end - chunk.begin);
    const std::size_t neededBytes = (recordBytes / raw::pageBytes + 2) * raw::pageBytes;
    const std::size_t sizeBytes =
        std::max(neededBytes, std::min<std::size_t>(2 * lastBytes, raw::maxChunkBytes));
    releaseChunk();
    char* memory = mapPart(std::atomic_ref(file.sizeBytes).fetch_add(sizeBytes), sizeBytes);
    if (!memory) {
        std::atomic_ref(file.isFull) = true;
        return false;
    }
    const raw::Chunk header{static_cast<std::uint32_t>(sizeBytes), static_cast<std::uint32_t>(gettid())};
    std::memcpy(memory, &header, sizeof(header));
    chunk = {memory, memory + sizeof(header), memory + sizeBytes};
    pthread_setspecific(threadEnd, memory);
    return true;
}

} // namespace

std::uint64_t nowNs()
{
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + static_cast<std::uint64_t>(time.tv_nsec);
}

bool openFile()
{
    pthread_once(&file.opening, createFile);
    return file.header != nullptr;
}

std::uint32_t fileGeneration()
{
    return generation;
}

// NOLINTNEXTLINE(misc-no-recursion): a new thread's name is one more record, for which its chunk has room.
void writeRecord(raw::Type type, const void* fields, std::size_t fieldBytes, std::string_view text)
{
    text = text.substr(0, raw::maxTextBytes);
    const std::size_t sizeBytes = (sizeof(raw::Tag) + fieldBytes + text.size() + 7) / 8 * 8;
    if (static_cast<std::size_t>(chunk.end - chunk.next) < sizeBytes) {
        const bool isFirst = !chunk.begin;
        const int programsError = errno;
        const bool hasRoom = takeChunk(sizeBytes);
        if (hasRoom && isFirst)
            writeThreadName();
        errno = programsError;
        if (!hasRoom) {
            const bool isPartOfCall = type == raw::Type::Arguments || type == raw::Type::Leave;
            count(&raw::Header::dropped, isPartOfCall ? 0 : 1);
            return;
        }
    }
    char* record = std::exchange(chunk.next, chunk.next + sizeBytes);
    std::memcpy(record + sizeof(raw::Tag), fields, fieldBytes);
    text.copy(record + sizeof(raw::Tag) + fieldBytes, text.size());
    const raw::Tag tag{type, 0, static_cast<std::uint16_t>(text.size()),
                       static_cast<std::uint32_t>(sizeBytes)};
    std::atomic_ref(*reinterpret_cast<std::uint64_t*>(record))
        .store(std::bit_cast<std::uint64_t>(tag), std::memory_order_release);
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
