#include "core/identity/align/sketch.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace warpbench::identity {
namespace {

constexpr uint32_t merBases = 21;
constexpr std::size_t sketchSize = 8000;

/// The finishing step of MurmurHash3.
uint64_t hashOf(uint64_t bits)
{
    bits = (bits ^ bits >> 33) * 0xff51'afd7'ed55'8ccdULL;
    bits = (bits ^ bits >> 33) * 0xc4ce'b9fe'1a85'ec53ULL;
    return bits ^ bits >> 33;
}

/// Up to where it has every hash of its genome.
uint64_t limitOf(const Sketch& sketch)
{
    return sketch.size() < sketchSize ? UINT64_MAX : sketch.back();
}

/// At 80% identity, 0.9% of the 21-mers are shared. Unrelated bacteria share under 0.1%, in their ribosomal
/// genes. A plasmid has few hashes as low as a chromosome's, and if those are too few to tell, the pair is
/// aligned.
bool mayBeRelated(const Sketch& one, const Sketch& other, std::size_t sharedCount)
{
    constexpr std::size_t fewestToTell = 100;
    constexpr std::size_t hashesForEachShared = 400;
    const uint64_t limit = std::min(limitOf(one), limitOf(other));
    const auto countOf = [limit](const Sketch& sketch) {
        return limit >= limitOf(sketch)
                   ? sketch.size()
                   : static_cast<std::size_t>(std::ranges::upper_bound(sketch, limit) - sketch.begin());
    };
    const std::size_t count = std::min(countOf(one), countOf(other));
    return count < fewestToTell || sharedCount * hashesForEachShared >= count;
}

} // namespace

Sketch sketchOf(const Genome& genome)
{
    Sketch sketch;
    uint64_t limit = UINT64_MAX;
    const auto trim = [&] {
        std::ranges::sort(sketch);
        sketch.erase(std::ranges::unique(sketch).begin(), sketch.end());
        sketch.resize(std::min(sketch.size(), sketchSize));
        limit = limitOf(sketch);
    };
    uint64_t forward = 0;
    uint64_t backward = 0;
    uint32_t knownBases = 0;
    genome.forEachBase([&](uint32_t /*position*/, uint32_t base) {
        forward = (forward << 2 | codeOf(base)) & ((uint64_t{1} << 2 * merBases) - 1);
        backward = backward >> 2 | uint64_t{3 - codeOf(base)} << (2 * merBases - 2);
        knownBases = isKnown(base) ? knownBases + 1 : 0;
        if (const uint64_t hash = hashOf(std::min(forward, backward) + 1);
            hash < limit && knownBases >= merBases) {
            sketch.push_back(hash);
            if (sketch.size() == 2 * sketchSize)
                trim();
        }
    });
    trim();
    sketch.shrink_to_fit();
    return sketch;
}

void forEachRelatedPair(const std::vector<Sketch>& sketches,
                        const std::function<void(std::size_t, std::size_t)>& visit)
{
    std::vector<std::pair<uint64_t, uint32_t>> owners;
    for (uint32_t genome = 0; genome < sketches.size(); ++genome) {
        for (const uint64_t hash : sketches[genome])
            owners.emplace_back(hash, genome);
    }
    std::ranges::sort(owners);
    std::vector<std::vector<bool>> related(sketches.size());
    parallelFor(sketches.size(), [&](std::size_t genome) {
        std::vector<std::uint16_t> shared(genome);
        for (const uint64_t hash : sketches[genome]) {
            for (auto owner = std::ranges::lower_bound(owners, std::pair(hash, 0U)); owner->second != genome;
                 ++owner)
                ++shared[owner->second];
        }
        for (std::size_t other = 0; other < genome; ++other)
            related[genome].push_back(mayBeRelated(sketches[genome], sketches[other], shared[other]));
    });
    for (std::size_t genome = 0; genome < sketches.size(); ++genome) {
        for (std::size_t other = 0; other < genome; ++other) {
            if (related[genome][other])
                visit(other, genome);
        }
    }
}

} // namespace warpbench::identity
