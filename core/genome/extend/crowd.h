#pragma once

#include "core/genome/extend/containment_filter.h"
#include "core/genome/extend/extender.h"

namespace warpbench::genome {

/// Short paths that lie thick along a query. In a satellite every copy aligns with every other for as far as
/// it may, and a few of those say all there is. So each path is first tried a little way in both directions.
/// The best are extended, and where they show a satellite the others are left out.
class Crowd {
public:
    static constexpr uint32_t longestPath = 1000;
    static constexpr std::uint16_t trialLength = 800;

    struct Member {
        Box box;
        uint32_t firstAnchor;
        uint32_t lastAnchor;
        std::int64_t trialScore = 0; ///< The better of its two.
    };

    Crowd() = default;

    /// Takes those of the paths that are in a crowd. They come by query position.
    explicit Crowd(std::span<const Member> paths);

    std::span<Member> members() { return m_members; }

    /// After their trials: takes out the best of each stretch of the query.
    void releaseBest();

    /// For each forward extension that has gone its whole way.
    void noteExtension(const Extension& extension, std::span<const Edit> edits);

    /// Those over which enough copies were still good where they had to stop.
    std::vector<Member> membersInSatellites();

private:
    std::vector<Member> m_members;
    std::vector<uint32_t> m_copyBegins;
    std::vector<uint32_t> m_copyEnds;
};

} // namespace warpbench::genome
