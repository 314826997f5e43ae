#pragma once

#include "core/base/bulk_vector.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

struct inflate_state; // NOLINT(readability-identifier-naming): ISA-L's.

namespace warpbench {

/// Unpacks gzip. BGZF is a row of small members that state their sizes, and those are shared among all cores.
///
/// zlib's gzread() would do this in one call, but it takes a damaged member for the end of the file, which
/// silently drops the rest of a genome. It is also less than half as fast as ISA-L.
class GzipReader {
public:
    enum class End : std::uint8_t {
        NotYet,
        Whole,
        CutOff,
        /// BGZF that is cut between two members is still good gzip. To show that, it ends with an empty
        /// member (the SAM specification, 4.1.2).
        LacksLastBlock,
        Damaged,
    };

    /// Fills its argument with packed bytes, or as much of it as there are, and returns how many that was.
    using Source = std::function<std::size_t(std::span<char>)>;

    /// `start` is what has been taken from the source so far.
    GzipReader(std::span<const char> start, Source source);
    ~GzipReader();

    /// Fills `bytes`, or as much of it as there is before the end, and returns how much that was.
    std::size_t read(std::span<char> bytes);

    End end() const { return m_end; }

    /// Taken from the source, and not unpacked yet.
    std::size_t waitingBytes() const { return m_unread.size(); }

private:
    void topUp();
    void beginMember();
    bool unpackBlocks();
    std::size_t unpackMember(std::span<char> bytes);

    Source m_source;
    BulkVector<char> m_packed;
    std::span<char> m_unread;
    BulkVector<char> m_unpackedBlocks;
    std::span<char> m_ready;
    std::unique_ptr<inflate_state> m_member;
    bool m_isInMember = false;
    bool m_isPadded = false;
    bool m_needsLastBlock = false;
    bool m_hasSourceEnded = false;
    End m_end = End::NotYet;
};

} // namespace warpbench
