// Preloaded, it leaves no room on any disk: only pipes, sockets and devices can be written to.

#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/types.h>

#include <cerrno>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-redundant-declaration)
extern "C" long syscall(long number, ...) noexcept;

namespace {

bool isFull(int descriptor)
{
    struct stat status{};
    const bool isFile = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    errno = isFile ? ENOSPC : errno;
    return isFile;
}

} // namespace

extern "C" ssize_t write(int descriptor, const void* bytes, size_t count)
{
    return isFull(descriptor) ? -1 : syscall(SYS_write, descriptor, bytes, count);
}

extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset)
{
    return isFull(descriptor) ? -1 : syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-redundant-declaration)
