#include "core/genome/extend/extender.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/vector_width.h"
#include "core/genome/extend/band_matrix.h"

#include <atomic>
#include <memory>

namespace warpbench::genome {
namespace {

/// Scores of 16 bits are three times as fast. Only a gap of thousands of bases needs more.
class ThreadExtender {
public:
    Extended extend(const ExtensionJob& job, const Extension& extension, std::vector<Edit>& edits)
    {
        std::optional<Extended> answer;
        withWidestVectors([&]<unsigned Bytes> {
            answer = m_narrow.extend<Bytes>(job, extension, edits);
            if (!answer)
                answer = m_wide.extend<Bytes>(job, extension, edits);
        });
        return answer.value_or(Extended{});
    }

private:
    static_assert(-100 * maxSteps > Cell::unreachable / 2, "The wide matrix always has an answer");

    BandMatrix<NarrowScore> m_narrow;
    BandMatrix<int32_t> m_wide;
};

} // namespace

std::span<Edit> ExtensionResults::addEdits(std::size_t count)
{
    if (edits.size() + count > std::numeric_limits<uint32_t>::max())
        throw JobError("One query record has too many alignments.",
                       "Use unique anchors, or raise the shortest match or the shortest cluster.");
    edits.resize(edits.size() + count);
    return std::span(edits).last(count);
}

uint32_t ExtensionResults::appendEdits(std::span<const Edit> more)
{
    std::ranges::copy(more, addEdits(more.size()).begin());
    return static_cast<uint32_t>(edits.size() - more.size());
}

ExtensionResults extendOnCpu(const ExtensionJob& job, const std::stop_token& stop)
{
    const std::span extensions = job.extensions;
    constexpr std::size_t chunkSize = 64;
    ExtensionResults results{std::vector<Extended>(extensions.size()), {}};
    std::vector<std::vector<Edit>> chunks(divideRoundingUp(extensions.size(), chunkSize));
    std::atomic<std::size_t> nextChunk = 0;
    parallelFor(std::min(chunks.size(), static_cast<std::size_t>(threadCount())),
                [&](std::size_t /*thread*/) {
                    const auto extender = std::make_unique_for_overwrite<ThreadExtender>();
                    for (std::size_t chunk = nextChunk++; chunk < chunks.size(); chunk = nextChunk++) {
                        throwIfStopped(stop);
                        const std::size_t end = std::min(extensions.size(), (chunk + 1) * chunkSize);
                        for (std::size_t index = chunk * chunkSize; index < end; ++index)
                            results.answers[index] = extender->extend(job, extensions[index], chunks[chunk]);
                    }
                });

    uint32_t firstOfChunk = 0;
    for (std::size_t index = 0; index < extensions.size(); ++index) {
        if (index % chunkSize == 0)
            firstOfChunk = results.appendEdits(chunks[index / chunkSize]);
        results.answers[index].firstEdit += firstOfChunk;
    }
    return results;
}

} // namespace warpbench::genome
