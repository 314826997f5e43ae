#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/input/raw_input.h"

#include <QFile>
#include <QScopeGuard>

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>

namespace warpbench {
namespace {

constexpr std::size_t pieceBytes = 1 << 19;

/// One thread copies only about 2 GB a second from the system's cache. Returns whether `bytes` were filled.
/// If not, the file's position is as it was.
bool readInPieces(int descriptor, std::span<char> bytes, const std::stop_token& stop)
{
    const off_t start = lseek(descriptor, 0, SEEK_CUR);
    std::atomic<bool> isWhole = start >= 0;
    parallelChunks(bytes.size(), pieceBytes, stop, [&](std::size_t begin, std::size_t end) {
        if (isWhole && pread(descriptor, &bytes[begin], end - begin, start + static_cast<off_t>(begin)) !=
                           static_cast<ssize_t>(end - begin))
            isWhole = false;
    });
    return isWhole && lseek(descriptor, std::ssize(bytes), SEEK_CUR) >= 0;
}

/// Until there is something to read, or the end. Returns false if it cannot wait.
bool awaitInput(int descriptor, const std::stop_token& stop)
{
    if (pollfd request{descriptor, POLLIN, 0}; poll(&request, 1, 0) > 0)
        return true;
    const int stopped = eventfd(0, EFD_CLOEXEC);
    if (stopped < 0)
        return false;
    const QScopeGuard closing([&] { close(stopped); });
    const std::stop_callback interrupt(stop, [&] { eventfd_write(stopped, 1); });
    std::array requests{pollfd{descriptor, POLLIN, 0}, pollfd{stopped, POLLIN, 0}};
    for (; requests[0].revents == 0; poll(requests.data(), requests.size(), -1))
        throwIfStopped(stop);
    return true;
}

} // namespace

/// Without O_NONBLOCK, opening a named pipe waits for its writer.
RawInput::RawInput(const QString& path)
    : m_descriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(QFile::encodeName(path).constData(), O_RDONLY | O_NONBLOCK | O_CLOEXEC))
{
    if (m_descriptor < 0)
        m_problem = qt_error_string();
    m_firstStamp = stamp();
}

RawInput::Stamp RawInput::stamp() const
{
    struct stat status = {};
    if (fstat(m_descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return {};
    return {status.st_size, status.st_mtim.tv_sec % 1'000'000'000 * 1'000'000'000 + status.st_mtim.tv_nsec};
}

RawInput::~RawInput()
{
    if (m_descriptor >= 0)
        close(m_descriptor);
}

std::size_t RawInput::readSome(std::span<char> bytes, const std::stop_token& stop)
{
    if (bytes.size() >= 4 * pieceBytes && m_firstStamp.first >= 4 * std::ssize(bytes) &&
        readInPieces(m_descriptor, bytes, stop))
        return bytes.size();
    while (m_problem.isEmpty()) {
        const ssize_t count =
            awaitInput(m_descriptor, stop) ? read(m_descriptor, bytes.data(), bytes.size()) : -1;
        if (count >= 0)
            return count > 0 ? static_cast<std::size_t>(count) : reachEnd();
        if (errno != EINTR && errno != EAGAIN)
            m_problem = qt_error_string();
    }
    return 0;
}

} // namespace warpbench
