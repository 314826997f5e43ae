#include "cuda/tracer/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

namespace warpbench::tracer::system {
namespace {

Text copyOf(const char* text)
{
    Text copy{};
    std::string_view(text ? text : "").copy(copy.data(), copy.size() - 1);
    return copy;
}

void call(void* work)
{
    reinterpret_cast<void (*)()>(work)();
}

/// Runs under the loader's lock, so it only takes names.
int addLibraryName(dl_phdr_info* library, std::size_t /*sizeBytes*/, void* names) noexcept
try {
    static unsigned long long loadCount = 0;
    if (!library->dlpi_name || *library->dlpi_name == '\0') // The program, which comes first.
        return std::exchange(loadCount, library->dlpi_adds) == library->dlpi_adds ? 1 : 0;
    static_cast<std::vector<std::string>*>(names)->emplace_back(library->dlpi_name);
    return 0;
} catch (const std::bad_alloc&) {
    return 1;
}

} // namespace

ThreadStateGuard::ThreadStateGuard() : m_errno(errno)
{
    int before = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before);
    m_systemState = static_cast<std::uint32_t>(before);
}

ThreadStateGuard::~ThreadStateGuard()
{
    pthread_setcancelstate(static_cast<int>(m_systemState), nullptr);
    errno = m_errno;
}

std::uint32_t processId()
{
    return static_cast<std::uint32_t>(getpid());
}

std::uint32_t threadId()
{
    return static_cast<std::uint32_t>(gettid());
}

Text programName()
{
    return copyOf(program_invocation_short_name);
}

Text threadName()
{
    Text name{};
    pthread_getname_np(pthread_self(), name.data(), name.size());
    return name;
}

Text variable(const char* name)
{
    return copyOf(std::getenv(name));
}

void onceInProcess(void (*work)())
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static std::atomic_flag isForkHandled;
    if (!isForkHandled.test_and_set())
        pthread_atfork(nullptr, nullptr, [] { once = PTHREAD_ONCE_INIT; });
    pthread_once(&once, work);
}

void aroundFork(void (*before)(), void (*inParent)(), void (*inCopy)())
{
    pthread_atfork(before, inParent, inCopy);
}

void atThreadEnd(void (*work)())
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static pthread_key_t key;
    pthread_once(&once, [] { pthread_key_create(&key, call); });
    pthread_setspecific(key, reinterpret_cast<void*>(work));
}

void atProgramEnd(void (*work)())
{
    (void)std::atexit(work);
}

void runInBackground(void (*work)())
{
    const auto run = [](void* function) -> void* {
        pthread_setname_np(pthread_self(), "warpbench");
        call(function);
        return nullptr;
    };
    sigset_t all;
    sigset_t programs;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &programs);
    if (pthread_t thread{}; pthread_create(&thread, nullptr, run, reinterpret_cast<void*>(work)) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &programs, nullptr);
}

Stack threadStack()
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return {};
    void* low = nullptr;
    std::size_t sizeBytes = 0;
    pthread_attr_getstack(&attributes, &low, &sizeBytes);
    pthread_attr_destroy(&attributes);
    return {reinterpret_cast<std::uintptr_t>(low), reinterpret_cast<std::uintptr_t>(low) + sizeBytes};
}

bool copyIfReadable(void* target, const void* source, std::size_t sizeBytes)
{
    const iovec to{target, sizeBytes};
    const iovec from{const_cast<void*>(source), sizeBytes};
    return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == static_cast<ssize_t>(sizeBytes);
}

Room roomFor(const char* path)
{
    Room room;
    if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0)
        room.fileLimitBytes = limit.rlim_cur;
    if (struct statvfs disk = {}; statvfs(path, &disk) == 0) {
        room.freeBytes = disk.f_bavail * disk.f_frsize;
        room.diskBytes = disk.f_blocks * disk.f_frsize;
    }
    return room;
}

char* mapFile(const char* path, std::uint64_t offset, std::size_t sizeBytes)
{
    const int descriptor = open(path, O_RDWR | O_CLOEXEC | (offset == 0 ? O_CREAT | O_EXCL : 0), 0600);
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

void unmapFile(char* memory, std::size_t sizeBytes)
{
    munmap(memory, sizeBytes);
}

void* loadedLibrary(const char* name)
{
    return dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
}

void* loadLibrary(const char* path, std::string& problem)
{
    void* library = dlopen(path, RTLD_LAZY);
    if (!library)
        problem = copyOf(dlerror()).data();
    return library;
}

void* functionIn(void* library, const char* name)
{
    return dlsym(library, name);
}

void* driverFunction(const char* name)
{
    void* driver = loadedLibrary("libcuda.so.1");
    return driver ? dlsym(driver, name) : nullptr;
}

std::vector<std::string> libraryNames()
{
    std::vector<std::string> names;
    dl_iterate_phdr(addLibraryName, &names);
    return names;
}

std::string realPath(const std::string& name)
{
    std::error_code ignored;
    return std::filesystem::canonical(name, ignored).string();
}

std::string toUtf8(std::wstring_view text)
{
    return std::filesystem::path(std::u32string(text.begin(), text.end())).string(); // In any locale.
}

} // namespace warpbench::tracer::system
