#pragma once

#include <QString>

#include <exception>
#include <functional>
#include <memory>
#include <span>

struct archive;

namespace warpbench {

/// Unpacks bzip2, xz and zstd.
class Unpacker {
public:
    static bool canUnpack(std::string_view start);

    /// `next` gives the next packed bytes, or none at the end.
    explicit Unpacker(std::function<std::span<char>()> next);

    /// Fills `bytes`, or as much of it as there is, and returns how much that was.
    std::size_t read(std::span<char> bytes);

    /// Whether it ended early, at data that is cut off, damaged or of another sort.
    bool hasFailed() const { return m_hasFailed; }

private:
    void open();
    std::span<char> pull() noexcept;

    std::function<std::span<char>()> m_next;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    std::exception_ptr m_thrown;
    qint64 m_packedBytes = 0;
    bool m_hasEnded = false;
    bool m_hasFailed = false;
};

} // namespace warpbench
