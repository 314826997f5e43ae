#include "core/base/error.h"
#include "core/base/system.h"
#include "core/input/raw_input.h"

#include <QScopeGuard>

#include <windows.h>

#include <algorithm>
#include <atomic>

namespace warpbench {
namespace {

/// Windows ends its messages with a full stop, and ours put them inside a sentence.
QString lastProblem()
{
    const QString text = qt_error_string().trimmed();
    return text.endsWith('.') ? text.chopped(1) : text;
}

} // namespace

RawInput::RawInput(const QString& path) : m_handle(INVALID_HANDLE_VALUE)
{
    if (path != "-")
        m_handle = CreateFileW(systemPath(path).toStdWString().c_str(), GENERIC_READ,
                               FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                               FILE_FLAG_SEQUENTIAL_SCAN, nullptr);
    else if (DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(),
                             &m_handle, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0)
        m_handle = INVALID_HANDLE_VALUE;
    if (m_handle == INVALID_HANDLE_VALUE)
        m_problem = lastProblem();
    m_firstStamp = stamp();
}

RawInput::Stamp RawInput::stamp() const
{
    LARGE_INTEGER size{};
    FILE_BASIC_INFO times{};
    if (GetFileType(m_handle) != FILE_TYPE_DISK || GetFileSizeEx(m_handle, &size) == 0 ||
        GetFileInformationByHandleEx(m_handle, FileBasicInfo, &times, sizeof times) == 0)
        return {};
    return {size.QuadPart, times.LastWriteTime.QuadPart};
}

RawInput::~RawInput()
{
    if (m_handle != INVALID_HANDLE_VALUE)
        CloseHandle(m_handle);
}

std::size_t RawInput::readSome(std::span<char> bytes, const std::stop_token& stop)
{
    // Only a read that has begun can be cancelled, and Wine reports success even if none has.
    std::atomic<bool> isReading = false;
    const std::stop_callback interrupt(stop, [&] {
        for (; isReading; Sleep(1))
            CancelIoEx(m_handle, nullptr);
    });
    isReading = true;
    const QScopeGuard leave([&] { isReading = false; });
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30));
    while (m_problem.isEmpty()) {
        throwIfStopped(stop);
        DWORD count = 0;
        if (ReadFile(m_handle, bytes.data(), wanted, &count, nullptr) != 0) {
            // An empty write to a pipe is not its end.
            if (count > 0 || GetFileType(m_handle) != FILE_TYPE_PIPE)
                return count > 0 ? count : reachEnd();
        } else if (GetLastError() == ERROR_BROKEN_PIPE) {
            return 0;
        } else if (GetLastError() != ERROR_OPERATION_ABORTED) {
            m_problem = lastProblem();
        }
    }
    return 0;
}

} // namespace warpbench
