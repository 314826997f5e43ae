#pragma once

#include "core/genome/seed/search.h"
#include "core/genome/sequence/alphabet.h"
#include "core/genome/sequence/packed_text.h"
#include "core/job/job.h"

namespace warpbench::genome {

/// The processor that found a run's matches.
struct DeviceInfo {
    bool isGpu = false;
    QString name;
    QJsonObject versions; ///< For the run's environment.
    std::uint64_t peakGpuBytes = 0;
};

DeviceInfo cpuDeviceInfo();

/// Indexes a text, and finds matches in query texts. The CPU and the GPU give
/// the same results in the same order. One thread makes and uses it.
class Matcher {
public:
    /// Takes the next matches by query position. All that start before position `searchedTo` have now come.
    using MatchSink = std::function<void(BulkVector<RawMatch> matches, uint32_t searchedTo)>;

    Matcher() = default;
    virtual ~Matcher() = default;
    Q_DISABLE_COPY_MOVE(Matcher)

    /// The most memory that an index may take, and what one of `textSize` symbols takes while it is built.
    virtual uint64_t memoryBytes() const = 0;
    virtual uint64_t indexBytes(uint32_t textSize, const IndexShape& shape) const = 0;

    /// For a text whose size fits. One that is largely a single repeat may still need too much.
    virtual bool canIndex(const PackedText& /*text*/, const IndexShape& /*shape*/) const { return true; }

    /// Replaces any earlier index. `text` must outlive the matcher.
    virtual void buildIndex(const PackedText& text, const IndexShape& shape, const JobContext& context) = 0;

    /// Before a search: the text that the one after it will have, which must live until then.
    virtual void expect(const PackedText& /*query*/) {}

    /// Calls `sink` with blocks of bounded size, the last of which reaches the end of the text.
    virtual void search(const PackedText& query, const SearchOptions& options, const MatchSink& sink,
                        const std::stop_token& stop) = 0;

    virtual DeviceInfo deviceInfo() const = 0;
};

/// How much a matcher takes on at once. Tests shrink these to put every boundary inside a small input.
struct SearchLimits {
    uint32_t windowPositions = 0; ///< Query positions searched before their matches are handed on.
    uint32_t blockMatches = 0;    ///< Matches handed on together.
};

IndexShape indexShapeFor(const Alphabet& alphabet, uint32_t textSize, uint32_t minLength);

inline SearchView searchView(const IndexView& index, const TextView& query, const SearchOptions& options)
{
    return {index, query, options.minLength, options.selection};
}

void forEachWindow(const PackedText& query, SearchLimits limits,
                   const std::function<void(uint32_t begin, uint32_t end)>& search);

/// Passes the `count` matches of a window to `sink` in blocks. `expand` fills each, from match number
/// `first`.
void handOnMatches(uint64_t count, uint32_t windowEnd, SearchLimits limits,
                   const std::function<void(uint64_t first, std::span<RawMatch>)>& expand,
                   const Matcher::MatchSink& sink);

constexpr const char* indexPhase = "Index the reference";

} // namespace warpbench::genome
