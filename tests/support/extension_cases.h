#pragma once

#include "core/genome/extend/extender.h"
#include "tests/support/match_case.h"

#include <functional>

namespace warpbench::test {

/// Seeded extensions in both directions, between sequences that are related, unrelated, or first one and then
/// the other. Each has a part of the two texts to itself.
class ExtensionCases {
public:
    struct Pair {
        std::string reference; ///< From the origin outwards.
        std::string query;
    };

    ExtensionCases(unsigned seed, std::size_t count, std::size_t maxLength);

    genome::ExtensionJob job(uint32_t breakLength) const;
    const Pair& pair(std::size_t index) const { return m_pairs[index]; }

private:
    std::vector<Pair> m_pairs;
    std::vector<genome::Extension> m_extensions;
    std::vector<uint64_t> m_reference;
    std::vector<uint64_t> m_query;
};

using ExtenderUnderTest = std::function<genome::ExtensionResults(const genome::ExtensionJob&)>;

/// It must give the CPU's edits. This uses Qt Test's macros.
void checkAgainstCpu(const ExtenderUnderTest& extend, std::size_t count, std::size_t maxLength);

} // namespace warpbench::test
