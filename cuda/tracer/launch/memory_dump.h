#pragma once

#include "cuda/tracer/launch/program_facts.h"

#include <filesystem>
#include <fstream>
#include <optional>
#include <vector>

namespace warpbench::tracer {

/// Saves every allocation that a launch can reach by pointers, and afterwards what has changed. All of it
/// throws Refusal.
class MemoryDump {
public:
    struct Blob {
        std::uint64_t offset = 0;
        std::uint64_t sizeBytes = 0;

        std::string json() const;
    };

    MemoryDump(const std::filesystem::path& file, const ProgramFacts& facts);

    void addVariable(std::uint64_t address, std::uint64_t sizeBytes) { add(address, address + sizeBytes); }

    /// Any eight bytes of it may be a pointer.
    void addArgument(std::string_view bytes);

    void saveBefore();
    void saveAfter();
    Blob save(std::string_view bytes);

    /// The Capture's members that describe memory, each as JSON.
    std::string allocations() const;
    std::string pieces() const;
    std::string targets() const;

    /// What was pointed to and could not be saved, if anything. The kernel may well leave it alone.
    const std::string& omitted() const { return m_omitted; }
    bool hasManaged() const { return m_hasManaged; }

private:
    struct Allocation {
        std::uint64_t end = 0;
        std::uint64_t lowestTarget = UINT64_MAX; ///< Of the pointers that are in memory.
    };

    struct Piece {
        std::uint64_t address;
        std::uint64_t sizeBytes;
        Blob before = {}; ///< Empty for zeros.
        Blob after = {};  ///< Empty if it is the same.
        bool holdsPointers = false;
    };

    void add(std::uint64_t begin, std::uint64_t end);
    Allocation* known(std::uint64_t address);
    Allocation* reach(std::uint64_t address);
    bool followPointers(std::string_view bytes, std::uint64_t address);
    std::string_view download(const Piece& piece);

    const ProgramFacts& m_facts;
    std::filesystem::path m_path;
    std::fstream m_file;
    std::uint64_t m_savedBytes = 0;
    int m_device = 0;
    std::map<std::uint64_t, Allocation> m_allocations; ///< By their first address.
    std::set<std::uint64_t> m_strangers;               ///< Numbers that lead to none, in units of 256 bytes.
    std::vector<Piece> m_pieces;
    void* m_buffer = nullptr; ///< A pinned page. It is never freed, since that would wait for the GPU.
    std::string m_omitted;
    bool m_hasManaged = false;
};

} // namespace warpbench::tracer
