#include "cuda/tracer/launch/memory_dump.h"

#include "core/capture/dump_format.h"
#include "cuda/tracer/launch/driver_calls.h"
#include "cuda/tracer/launch/json_text.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace warpbench::tracer {
namespace {

using capture::dump::pageBytes;
constexpr std::uint64_t wordBytes = 8;

/// What the driver knows of an address. It is all zeros for one that is not CUDA's.
struct Place {
    explicit Place(std::uint64_t address)
    {
        std::array attributes{CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                              CU_POINTER_ATTRIBUTE_IS_MANAGED,
                              CU_POINTER_ATTRIBUTE_MAPPED,
                              CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                              CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                              CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                              CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
                              CU_POINTER_ATTRIBUTE_MAPPING_SIZE};
        std::array<void*, attributes.size()> values{&type,       &isManaged,  &isMapped,     &device,
                                                    &rangeBegin, &rangeBytes, &mappingBegin, &mappingBytes};
        static auto* const ask = WARPBENCH_DRIVER(cuPointerGetAttributes);
        if (ask(attributes.size(), attributes.data(), values.data(), address) != CUDA_SUCCESS ||
            (isMapped == 0 && isManaged == 0))
            type = 0;
    }

    /// A range is an allocation. Or it is a reservation, of which only some parts are mapped.
    std::pair<std::uint64_t, std::uint64_t> extent() const
    {
        if (isManaged != 0 || mappingBytes == 0)
            return {rangeBegin, rangeBegin + rangeBytes};
        std::uint64_t begin = mappingBegin;
        std::uint64_t end = mappingBegin + mappingBytes;
        while (begin > rangeBegin && Place(begin - 1).isBeside(*this))
            begin = Place(begin - 1).mappingBegin;
        while (end < rangeBegin + rangeBytes && Place(end).isBeside(*this))
            end += Place(end).mappingBytes;
        return {std::max(begin, rangeBegin), std::min(end, rangeBegin + rangeBytes)};
    }

    bool isBeside(const Place& other) const
    {
        return type == other.type && device == other.device && mappingBytes > 0;
    }

    unsigned type = 0;
    unsigned isManaged = 0;
    unsigned isMapped = 0;
    int device = 0;
    std::uint64_t rangeBegin = 0;
    std::uint64_t rangeBytes = 0;
    std::uint64_t mappingBegin = 0;
    std::uint64_t mappingBytes = 0;
};

std::uint64_t wordAt(std::string_view bytes, std::size_t offset)
{
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

bool isAllZeros(std::string_view bytes)
{
    return bytes.empty() || (bytes.front() == 0 && bytes.substr(1) == bytes.substr(0, bytes.size() - 1));
}

} // namespace

std::string MemoryDump::Blob::json() const
{
    return jsonObject({{"offset", offset}, {"bytes", sizeBytes}});
}

MemoryDump::MemoryDump(const std::filesystem::path& file, const ProgramFacts& facts)
    : m_facts(facts),
      m_path(file),
      m_file(file, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary)
{
    WARPBENCH_REQUIRE(cuCtxGetDevice, &m_device);
}

/// Only the parts that are new.
void MemoryDump::add(std::uint64_t begin, std::uint64_t end)
{
    while (begin < end) {
        if (const Allocation* old = known(begin)) {
            begin = old->end;
            continue;
        }
        const auto next = m_allocations.upper_bound(begin);
        const std::uint64_t last = next == m_allocations.end() ? end : std::min(end, next->first);
        m_allocations[begin] = {last};
        for (; begin < last; begin += m_pieces.back().sizeBytes)
            m_pieces.push_back({begin, std::min(last - begin, pageBytes - begin % pageBytes)});
    }
}

MemoryDump::Allocation* MemoryDump::known(std::uint64_t address)
{
    const auto next = m_allocations.upper_bound(address);
    return next != m_allocations.begin() && address < std::prev(next)->second.end ? &std::prev(next)->second
                                                                                  : nullptr;
}

MemoryDump::Allocation* MemoryDump::reach(std::uint64_t address)
{
    if (Allocation* allocation = known(address); allocation != nullptr || m_strangers.contains(address / 256))
        return allocation;
    const Place place(address);
    if (place.type != 0 &&
        (place.isManaged != 0 || (place.type == CU_MEMORYTYPE_DEVICE && place.device == m_device))) {
        m_hasManaged = m_hasManaged || place.isManaged != 0;
        const auto [begin, end] = place.extent();
        add(begin, end);
        return known(address);
    }
    if (place.type != 0)
        m_omitted = place.type == CU_MEMORYTYPE_HOST ? "the host's memory" : "another GPU's memory";
    else if (address % 256 == 0)
        m_strangers.insert(address / 256);
    return nullptr;
}

void MemoryDump::addArgument(std::string_view bytes)
{
    const std::string omitted = std::exchange(m_omitted, {});
    for (std::size_t offset = 0; offset + wordBytes <= bytes.size(); offset += wordBytes) {
        if (reach(wordAt(bytes, offset)) == nullptr && m_omitted.empty())
            reach(wordAt(bytes, offset) - 1); // It may be the end of an array.
    }
    // In a struct it may be only padding, which holds what was on the stack.
    if (!m_omitted.empty() && bytes.size() == wordBytes)
        throw Refusal("an argument points to " + m_omitted);
    m_omitted = m_omitted.empty() ? omitted : m_omitted;
}

bool MemoryDump::followPointers(std::string_view bytes, std::uint64_t address)
{
    bool hasAny = false;
    for (std::size_t offset = (wordBytes - address % wordBytes) % wordBytes;
         offset + wordBytes <= bytes.size(); offset += wordBytes) {
        const std::uint64_t word = wordAt(bytes, offset);
        if (Allocation* target = m_facts.mayBeAddress(word) ? reach(word) : nullptr) {
            target->lowestTarget = std::min(target->lowestTarget, word);
            hasAny = true;
        }
    }
    return hasAny;
}

std::string_view MemoryDump::download(const Piece& piece)
{
    if (m_buffer == nullptr)
        WARPBENCH_REQUIRE(cuMemHostAlloc, &m_buffer, pageBytes, 0);
    WARPBENCH_REQUIRE(cuMemcpyDtoH, m_buffer, piece.address, piece.sizeBytes);
    return {static_cast<const char*>(m_buffer), piece.sizeBytes};
}

MemoryDump::Blob MemoryDump::save(std::string_view bytes)
{
    // The program may need the disk too, and a write past its limit on files would end it.
    constexpr std::uint64_t spareBytes = 64 << 20;
    const system::Room room = system::roomFor(reinterpret_cast<const char*>(m_path.u8string().c_str()));
    if (m_savedBytes + bytes.size() > room.fileLimitBytes || room.freeBytes < bytes.size() + spareBytes ||
        !m_file.seekp(static_cast<std::streamoff>(m_savedBytes))
             .write(bytes.data(), static_cast<std::streamsize>(bytes.size()))
             .flush())
        throw Refusal("the disk had room for only " + std::to_string(m_savedBytes >> 20) +
                      " MiB of the memory that it can reach");
    return {std::exchange(m_savedBytes, m_savedBytes + bytes.size()), bytes.size()};
}

void MemoryDump::saveBefore()
{
    // NOLINTNEXTLINE(modernize-loop-convert): pointers that are found add pieces.
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        if (const std::string_view bytes = download(m_pieces[index]); !isAllZeros(bytes)) {
            const bool holdsPointers = followPointers(bytes, m_pieces[index].address);
            m_pieces[index].holdsPointers = holdsPointers;
            m_pieces[index].before = save(bytes);
        }
    }
}

void MemoryDump::saveAfter()
{
    std::string before;
    for (Piece& piece : m_pieces) {
        const std::string_view bytes = download(piece);
        before.resize(piece.before.sizeBytes);
        m_file.seekg(static_cast<std::streamoff>(piece.before.offset))
            .read(before.data(), std::ssize(before));
        if (before.empty() ? !isAllZeros(bytes) : bytes != before)
            piece.after = save(bytes);
    }
}

std::string MemoryDump::allocations() const
{
    std::vector<std::string> items;
    items.reserve(m_allocations.size());
    for (const auto& [begin, allocation] : m_allocations)
        items.push_back(jsonObject({{"address", begin}, {"bytes", allocation.end - begin}}));
    return jsonList(items);
}

std::string MemoryDump::pieces() const
{
    std::vector<std::string> items;
    items.reserve(m_pieces.size());
    for (const Piece& piece : m_pieces)
        items.push_back(jsonObject({{"address", piece.address},
                                    {"bytes", piece.sizeBytes},
                                    {"before", piece.before.json()},
                                    {"after", piece.after.json()},
                                    {"pointers", jsonTruth(piece.holdsPointers)}}));
    return jsonList(items);
}

std::string MemoryDump::targets() const
{
    std::vector<std::string> items;
    for (const auto& [begin, allocation] : m_allocations) {
        if (allocation.lowestTarget != UINT64_MAX)
            items.push_back(std::to_string(allocation.lowestTarget));
    }
    return jsonList(items);
}

} // namespace warpbench::tracer
