// Enough kernels for the host link, peer, memory and arithmetic benchmarks, the health test and extensions.

#include "tests/fakes/fake_kernels.h"

#include "cuda/bench/expected.h"
#include "cuda/bench/harness_kernels.h"
#include "cuda/genome/extend/extension_kernels.h"
#include "cuda/health/pattern_kernels.h"

#include <chrono>
#include <map>
#include <numeric>
#include <utility>

namespace warpbench::fake {
namespace {

using namespace gpu;

void run(const FillArguments& arguments, uint64_t /*items*/)
{
    const RepeatedWords& array = arguments.array;
    for (uint32_t index = 0; index < array.wordCount; ++index)
        array.words[index] = array.table[index % array.tableWords];
}

void run(const CompareArguments& arguments, uint64_t /*items*/)
{
    const RepeatedWords& array = arguments.array;
    for (uint32_t index = 0; index < array.wordCount; ++index)
        checkWord(&array.words[index], array.words[index], array.table[index % array.tableWords],
                  arguments.faults);
}

/// The fake's clock runs at 2 GHz.
void run(const StampArguments& arguments, uint64_t /*items*/)
{
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    *arguments.stamps = {2 * static_cast<uint64_t>(now.count()), static_cast<uint64_t>(now.count())};
}

void run(const StreamArguments& arguments, uint64_t items)
{
    for (uint64_t index = 0; index < items; ++index)
        arguments.a[index] = streamResult(arguments.operation, arguments.b[index], arguments.c[index]);
}

void run(const DotArguments& arguments, uint64_t items)
{
    *arguments.sum += std::inner_product(arguments.b, arguments.b + items, arguments.c, 0.0);
}

void run(const ChainArguments& arguments, uint64_t sizeBytes)
{
    static std::map<std::tuple<NumberType, uint32_t, uint64_t>, uint64_t> ends;
    for (uint64_t index = 0; index < sizeBytes / 8; ++index) {
        const uint64_t start = static_cast<const uint64_t*>(arguments.input)[index];
        const auto [end, isNew] = ends.try_emplace({arguments.type, arguments.steps, start});
        if (isNew)
            end->second = recast<uint64_t>(chainEnds(recast<uint32_t>(std::vector{start}), arguments.type,
                                                     arguments.steps))
                              .at(0);
        static_cast<uint64_t*>(arguments.output)[index] = end->second;
    }
}

void run(const TensorArguments& arguments, uint64_t blocks)
{
    constexpr uint32_t words = TensorArguments::side * TensorArguments::side / 2;
    const Words sums =
        tensorSums({arguments.left, arguments.left + words}, {arguments.right, arguments.right + words});
    for (uint64_t block = 0; block < blocks; ++block)
        std::memcpy(arguments.sums + block * sums.size(), sums.data(), 4 * sums.size());
}

void run(const PatternArguments& arguments, uint64_t items)
{
    for (uint64_t& word : std::span(arguments.words, items))
        applyPattern(arguments, &word, word);
}

/// The real lanes, one after another.
genome::Band fillBand(const ExtendArguments& arguments, const genome::Extension& extension,
                      std::uint16_t* moves)
{
    std::vector<ExtensionLane> lanes;
    while (lanes.size() < 32)
        lanes.emplace_back(static_cast<uint32_t>(lanes.size()), arguments, extension);
    genome::Band band(extension, arguments.breakLength, arguments.scores);
    while (band.advance()) {
        ExtensionLane::Edge before = lanes.back().edge();
        int32_t highest = std::numeric_limits<int32_t>::min();
        for (ExtensionLane& lane : lanes) {
            const ExtensionLane::Outcome outcome =
                lane.step(band, std::exchange(before, lane.edge()), arguments.scores);
            *moves++ = static_cast<std::uint16_t>(outcome.moves);
            highest = std::max(highest, outcome.highestRank);
        }
        band.takeHighestRank(highest);
    }
    return band;
}

/// The last extension comes first, since a GPU keeps no order either.
void run(const ExtendArguments& arguments, uint64_t warps)
{
    const auto claimEdits = [&](uint32_t count) {
        return std::exchange(arguments.counters->editCount, arguments.counters->editCount + count);
    };
    for (uint32_t index = arguments.extensionCount; index-- > 0;) {
        const uint64_t firstStep = index % warps * arguments.stepCapacity;
        std::uint16_t* moves = arguments.warpMoves + firstStep * 32;
        arguments.answers[index] =
            answerOf(arguments, fillBand(arguments, arguments.extensions[index], moves), moves,
                     arguments.warpEdits + firstStep, claimEdits);
    }
}

template <typename... Kernels>
bool runOneOf(std::string_view name, uint64_t blocks, const void* arguments)
{
    return ((name == Kernels::kernel &&
             (run(*static_cast<const Kernels*>(arguments), blocks * Kernels::blockItems), true)) ||
            ...);
}

} // namespace

bool runKernel(std::string_view name, uint64_t blocks, const void* arguments)
{
    if (name == "writeMark") {
        **static_cast<unsigned* const*>(arguments) = 42;
        return true;
    }
    return runOneOf<FillArguments, CompareArguments, StampArguments, StreamArguments, DotArguments,
                    ChainArguments, TensorArguments, PatternArguments, ExtendArguments>(name, blocks,
                                                                                        arguments);
}

} // namespace warpbench::fake
