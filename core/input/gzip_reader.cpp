#include "core/input/gzip_reader.h"

#include "core/base/parallel.h"

#include <QtEndian>

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <atomic>

namespace warpbench {
namespace {

/// The most that a BGZF block holds, packed or not.
constexpr std::size_t maxBlockBytes = 1 << 16;

/// The size of the BGZF block at the start of `bytes`, or 0 if no whole one is there. The header's extra
/// field is a row of subfields: two letters, a length, and that many bytes.
std::size_t blockSize(std::span<const char> bytes)
{
    constexpr std::size_t extraStart = 12;
    constexpr std::size_t trailerBytes = 8;
    constexpr char hasExtraField = 4;
    if (bytes.size() < extraStart || !std::string_view(bytes.data(), 3).starts_with("\x1f\x8b\x08") ||
        (bytes[3] & hasExtraField) == 0)
        return 0;
    const auto numberAt = [&](std::size_t offset) -> std::size_t {
        return qFromLittleEndian<quint16>(&bytes[offset]);
    };
    const std::size_t extraEnd = extraStart + numberAt(extraStart - 2);
    for (std::size_t at = extraStart; at + 6 <= std::min(extraEnd, bytes.size());
         at += 4 + numberAt(at + 2)) {
        if (bytes[at] == 'B' && bytes[at + 1] == 'C') {
            const std::size_t size = numberAt(at + 4) + 1;
            return size >= extraEnd + trailerBytes && size <= bytes.size() ? size : 0;
        }
    }
    return 0;
}

void startMember(inflate_state& state)
{
    isal_inflate_init(&state);
    state.crc_flag = ISAL_GZIP;
}

/// Takes what it has used off the front of both spans. False for damaged data.
bool inflateSome(inflate_state& state, std::span<char>& packed, std::span<char>& room)
{
    state.next_in = reinterpret_cast<std::uint8_t*>(packed.data());
    state.avail_in = static_cast<std::uint32_t>(packed.size());
    state.next_out = reinterpret_cast<std::uint8_t*>(room.data());
    state.avail_out = static_cast<std::uint32_t>(room.size());
    const int status = isal_inflate(&state);
    if (state.avail_in > packed.size() || state.avail_out > room.size())
        return false; // After some errors, ISA-L's counts make no sense.
    packed = packed.last(state.avail_in);
    room = room.last(state.avail_out);
    return status >= ISAL_DECOMP_OK;
}

} // namespace

GzipReader::GzipReader(std::span<const char> start, Source source)
    : m_source(std::move(source)),
      m_packed(start.begin(), start.end()),
      m_unread(m_packed),
      m_member(std::make_unique<inflate_state>())
{
}

GzipReader::~GzipReader() = default;

std::size_t GzipReader::read(std::span<char> bytes)
{
    std::size_t done = 0;
    while (done < bytes.size() && m_end == End::NotYet) {
        if (!m_ready.empty()) {
            const std::size_t count = std::min(m_ready.size(), bytes.size() - done);
            std::ranges::copy(m_ready.first(count), &bytes[done]);
            m_ready = m_ready.subspan(count);
            done += count;
        } else if (m_isInMember) {
            done += unpackMember(bytes.subspan(done));
        } else {
            beginMember();
        }
    }
    return done;
}

/// Keeps any header and any block whole. The buffer starts small, since many readers want only a file's
/// start.
void GzipReader::topUp()
{
    constexpr std::size_t mostBytes = 8 << 20;
    if (m_unread.size() >= 2 * maxBlockBytes || m_hasSourceEnded)
        return;
    const std::size_t kept = m_unread.size();
    const std::size_t size = std::clamp(2 * m_packed.size(), 4 * maxBlockBytes, mostBytes);
    m_packed.erase(m_packed.begin(), m_packed.end() - std::ssize(m_unread));
    m_packed.resize(size);
    m_unread = std::span(m_packed).first(kept + m_source(std::span(m_packed).subspan(kept)));
    m_hasSourceEnded = m_unread.size() < m_packed.size();
}

void GzipReader::beginMember()
{
    topUp();
    const std::string_view next(m_unread.data(), m_unread.size());
    if (next.empty()) {
        m_end = m_needsLastBlock ? End::LacksLastBlock : End::Whole;
    } else if (next.front() == '\0') { // Padding, which gzip allows too.
        m_unread = m_unread.subspan(std::min(next.size(), next.find_first_not_of('\0')));
        m_isPadded = true;
    } else if (m_isPadded || !std::string_view("\x1f\x8b").starts_with(next.substr(0, 2))) {
        m_end = End::Damaged; // Zeros before more data are a hole, as an unfinished download has them.
    } else if (!unpackBlocks()) {
        startMember(*m_member);
        m_isInMember = true;
        m_needsLastBlock = false;
    }
}

/// Unpacks the BGZF blocks that come next, and says whether there were any.
bool GzipReader::unpackBlocks()
{
    struct Block {
        std::span<char> packed;
        std::size_t offset;
        std::size_t size;
    };
    constexpr std::size_t mostBlocks = 512;
    std::vector<Block> blocks;
    std::size_t total = 0;
    while (const std::size_t size = blocks.size() < mostBlocks ? blockSize(m_unread) : 0) {
        const std::size_t unpackedSize = qFromLittleEndian<quint32>(&m_unread[size - 4]);
        blocks.push_back({m_unread.first(size), total, std::min(unpackedSize, maxBlockBytes)});
        total += blocks.back().size;
        m_unread = m_unread.subspan(size);
    }
    if (blocks.empty())
        return false;

    m_unpackedBlocks.resize(total);
    m_ready = m_unpackedBlocks;
    m_needsLastBlock = blocks.back().size > 0;
    std::atomic<bool> isDamaged = false;
    parallelChunks(blocks.size(), 4, {}, [&](std::size_t begin, std::size_t end) {
        const auto state = std::make_unique<inflate_state>();
        for (Block& block : std::span(blocks).subspan(begin, end - begin)) {
            std::span<char> room = m_ready.subspan(block.offset, block.size);
            startMember(*state);
            if (!inflateSome(*state, block.packed, room) || state->block_state != ISAL_BLOCK_FINISH ||
                !block.packed.empty() || !room.empty())
                isDamaged = true;
        }
    });
    m_end = isDamaged ? End::Damaged : End::NotYet;
    return true;
}

std::size_t GzipReader::unpackMember(std::span<char> bytes)
{
    topUp();
    std::span<char> room = bytes;
    if (!inflateSome(*m_member, m_unread, room))
        m_end = End::Damaged;
    else if (m_member->block_state == ISAL_BLOCK_FINISH)
        m_isInMember = false;
    else if (m_hasSourceEnded && m_unread.empty() && room.size() == bytes.size())
        m_end = End::CutOff;
    return bytes.size() - room.size();
}

} // namespace warpbench
