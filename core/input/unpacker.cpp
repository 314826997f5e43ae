#include "core/input/unpacker.h"

#include <archive.h>

namespace warpbench {

bool Unpacker::canUnpack(std::string_view start)
{
    // pzstd begins with a frame that is to be skipped.
    return (start.starts_with("BZh") && start.size() > 3 && start[3] >= '1' && start[3] <= '9') ||
           start.starts_with("\xfd\x37zXZ") || start.starts_with("\x28\xb5\x2f\xfd") ||
           start.starts_with("\x50\x2a\x4d\x18");
}

Unpacker::Unpacker(std::function<std::span<char>()> next)
    : m_next(std::move(next)), m_archive(nullptr, archive_read_free)
{
}

void Unpacker::open()
{
    m_archive.reset(archive_read_new());
    archive* reader = m_archive.get();
    if (!reader)
        throw std::bad_alloc();
    for (const auto support :
         {archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd,
          archive_read_support_format_empty, archive_read_support_format_raw})
        support(reader);
    const auto pull = [](archive* /*reader*/, void* self, const void** bytes) {
        const std::span<char> next = static_cast<Unpacker*>(self)->pull();
        *bytes = next.data();
        return static_cast<la_ssize_t>(next.size());
    };
    archive_entry* entry = nullptr;
    int status = archive_read_open(reader, this, nullptr, pull, nullptr);
    status = status == ARCHIVE_OK ? archive_read_next_header(reader, &entry) : status;
    m_hasEnded = status != ARCHIVE_OK;
    m_hasFailed = status < ARCHIVE_OK || archive_filter_count(reader) < 2;
}

/// An exception must not pass through the library.
std::span<char> Unpacker::pull() noexcept
try {
    const std::span<char> bytes = m_thrown ? std::span<char>() : m_next();
    m_packedBytes += std::ssize(bytes);
    return bytes;
} catch (...) {
    m_thrown = std::current_exception();
    return {};
}

std::size_t Unpacker::read(std::span<char> bytes)
{
    if (!m_archive)
        open();
    std::size_t done = 0;
    while (done < bytes.size() && !m_hasEnded && !m_hasFailed) {
        const la_ssize_t count = archive_read_data(m_archive.get(), &bytes[done], bytes.size() - done);
        done += static_cast<std::size_t>(std::max<la_ssize_t>(0, count));
        m_hasEnded = count == 0;
        // The library takes whatever follows a stream for the end of the file, even a damaged second stream.
        m_hasFailed =
            count < 0 ||
            (m_hasEnded && (archive_filter_bytes(m_archive.get(), -1) < m_packedBytes || !pull().empty()));
    }
    if (m_thrown)
        std::rethrow_exception(m_thrown);
    return done;
}

} // namespace warpbench
