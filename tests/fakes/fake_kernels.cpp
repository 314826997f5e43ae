// Enough kernels for the host link, peer, memory and arithmetic benchmarks, the health test, extensions and
// pairs of genomes.

#include "tests/fakes/fake_kernels.h"

#include "cuda/bench/expected.h"
#include "cuda/bench/harness_kernels.h"
#include "cuda/genome/extend/extension_lane.h"
#include "cuda/health/pattern_kernels.h"
#include "cuda/identity/pair_kernels.h"
#include "tests/fakes/fake_clock.h"

#include <map>
#include <utility>

namespace warpbench::fake {
namespace {

using namespace gpu;

std::map<const void*, uint64_t> tableBytesOfArrays;
std::map<const void*, FakeGpu> ownersOfArrays;

void run(const FakeGpu& gpu, const FillArguments& arguments, uint64_t /*items*/)
{
    const RepeatedWords& array = arguments.array;
    tableBytesOfArrays[array.words] = 4ULL * array.tableWords;
    ownersOfArrays[array.words] = gpu;
    for (uint32_t index = 0; index < workedBytes(gpu, 4ULL * array.wordCount) / 4; ++index)
        array.words[index] = array.table[index % array.tableWords];
}

void run(const FakeGpu& gpu, const CompareArguments& arguments, uint64_t /*items*/)
{
    const RepeatedWords& array = arguments.array;
    if (const auto owner = ownersOfArrays.find(array.words);
        owner != ownersOfArrays.end() && owner->second.index != gpu.index &&
        (gpu.flag("corrupts_reads") || owner->second.flag("corrupts_reads")))
        ++arguments.faults->wrongWords;
    for (uint32_t index = 0; index < workedBytes(gpu, 4ULL * array.wordCount) / 4; ++index)
        checkWord(&array.words[index], array.words[index], array.table[index % array.tableWords],
                  arguments.faults);
}

void run(const FakeGpu& gpu, const StampArguments& arguments, uint64_t /*items*/)
{
    const Moment moment = now(gpu);
    *arguments.stamps = {static_cast<uint64_t>(moment.cycles), static_cast<uint64_t>(moment.nanoseconds)};
}

void run(const FakeGpu& gpu, const StreamArguments& arguments, uint64_t items)
{
    for (uint64_t index = 0; index < workedBytes(gpu, 8 * items) / 8; ++index)
        arguments.a[index] = streamResult(arguments.operation, arguments.b[index], arguments.c[index]);
}

void run(const FakeGpu& gpu, const DotArguments& arguments, uint64_t items)
{
    const uint64_t period = gpu.hasProfile() ? tableBytesOfArrays[arguments.b] / 8 : items;
    *arguments.sum +=
        dotOfRepeated({arguments.b, arguments.b + period}, {arguments.c, arguments.c + period}, items);
}

void run(const FakeGpu& gpu, const ChainArguments& arguments, uint64_t sizeBytes)
{
    static std::map<std::tuple<NumberType, uint32_t, uint64_t>, uint64_t> ends;
    for (uint64_t index = 0; index < workedBytes(gpu, sizeBytes) / 8; ++index) {
        const uint64_t start = static_cast<const uint64_t*>(arguments.input)[index];
        const auto [end, isNew] = ends.try_emplace({arguments.type, arguments.steps, start});
        if (isNew)
            end->second = recast<uint64_t>(chainEnds(recast<uint32_t>(std::vector{start}), arguments.type,
                                                     arguments.steps))
                              .at(0);
        static_cast<uint64_t*>(arguments.output)[index] = end->second;
    }
}

void run(const FakeGpu& gpu, const TensorArguments& arguments, uint64_t blocks)
{
    constexpr uint32_t words = TensorArguments::side * TensorArguments::rowWords;
    const Words sums =
        tensorSums({arguments.left, arguments.left + words}, {arguments.right, arguments.right + words},
                   arguments.type, arguments.rounds);
    for (uint64_t block = 0; block < workedBytes(gpu, 4 * blocks * sums.size()) / 4 / sums.size(); ++block)
        std::memcpy(arguments.sums + block * sums.size(), sums.data(), 4 * sums.size());
}

void run(const FakeGpu& gpu, const PatternArguments& arguments, uint64_t items)
{
    const uint64_t worked = workedBytes(gpu, 8 * items) / 8;
    for (uint64_t& word : std::span(arguments.words, worked))
        applyPattern(arguments, &word, word);
    if (uint64_t* middle = arguments.words + items / 2; items / 2 >= worked)
        applyPattern(arguments, middle, *middle);
}

/// The real lanes, one after another.
genome::Band fillBand(const ExtendArguments& arguments, const genome::Extension& extension,
                      const WarpMatrix& matrix)
{
    std::vector<ExtensionLane> lanes;
    while (lanes.size() < 32)
        lanes.emplace_back(static_cast<uint32_t>(lanes.size()), arguments, extension);
    genome::Band band(extension, arguments.breakLength, arguments.scores);
    const auto step = [&]<bool MovesDown> {
        std::array<ExtensionLane::Edge, 32> edges{};
        std::ranges::transform(lanes, edges.begin(), &ExtensionLane::edge<MovesDown>);
        int32_t highest = std::numeric_limits<int32_t>::min();
        for (uint32_t lane = 0; lane < 32; ++lane) {
            const ExtensionLane::Outcome outcome =
                lanes[lane].step<MovesDown>(band, edges[(lane + (MovesDown ? 1 : 31)) % 32]);
            matrix.store(band, lane, outcome.moves);
            highest = std::max(highest, outcome.highestRank);
        }
        return highest;
    };
    for (int32_t firstRow = 0; band.advance(); firstRow = band.firstRow())
        band.takeHighestRank(band.firstRow() != firstRow ? step.operator()<true>()
                                                         : step.operator()<false>());
    return band;
}

genome::MovesRun runAt(const WarpMatrix& matrix, genome::Band::Place place)
{
    genome::MovesRun run{matrix.movesAt(place)};
    while (place.step > 2 * run.length &&
           matrix.movesAt({place.step - 2 * run.length, place.row - run.length}) % 4 == run.moves % 4)
        ++run.length;
    return run;
}

/// The last extension comes first, since a GPU keeps no order either.
void run(const FakeGpu& /*gpu*/, const ExtendArguments& arguments, uint64_t warps)
{
    for (uint32_t index = arguments.extensionCount; index-- > 0;) {
        const WarpMatrix matrix(arguments, index % warps);
        const genome::Band band = fillBand(arguments, arguments.extensions[index], matrix);
        uint32_t& total = arguments.counters->editCount;
        const uint32_t count =
            genome::traceBack(band.end(), std::bind_front(runAt, matrix), arguments.edits + total);
        arguments.answers[index] = {std::exchange(total, total + count), static_cast<std::uint16_t>(count),
                                    band.reachedTarget()};
    }
}

void run(const FakeGpu& /*gpu*/, const StepPairsArguments& arguments, uint64_t /*tiles*/)
{
    for (const identity::PairView& pair : std::span(arguments.pairs, arguments.pairCount)) {
        for (uint32_t tile = pair.tileCount; tile-- > 0;)
            pair.take(arguments.step, arguments.index, tile);
    }
}

template <typename... Kernels>
bool runOneOf(const FakeGpu& gpu, std::string_view name, uint64_t blocks, const void* arguments)
{
    return ((name == Kernels::kernel &&
             (run(gpu, *static_cast<const Kernels*>(arguments), blocks * Kernels::blockItems), true)) ||
            ...);
}

} // namespace

void forgetArray(const void* array)
{
    tableBytesOfArrays.erase(array);
    ownersOfArrays.erase(array);
}

uint64_t workedBytes(const FakeGpu& gpu, uint64_t sizeBytes)
{
    return gpu.hasProfile() ? std::min<uint64_t>(sizeBytes, 1 << 16) : sizeBytes;
}

void readArray(const FakeGpu& gpu, void* target, const void* array, uint64_t sizeBytes)
{
    const auto table = tableBytesOfArrays.find(array);
    const uint64_t step = workedBytes(gpu, sizeBytes) < sizeBytes && table != tableBytesOfArrays.end()
                              ? table->second
                              : sizeBytes;
    for (uint64_t done = 0; done < sizeBytes; done += step)
        std::memcpy(static_cast<char*>(target) + done, array, std::min(step, sizeBytes - done));
}

bool runKernel(const FakeGpu& gpu, std::string_view name, uint64_t blocks, const void* arguments)
{
    if (name == "writeMark") {
        **static_cast<unsigned* const*>(arguments) = 42;
        return true;
    }
    return runOneOf<FillArguments, CompareArguments, StampArguments, StreamArguments, DotArguments,
                    ChainArguments, TensorArguments, PatternArguments, ExtendArguments, StepPairsArguments>(
        gpu, name, blocks, arguments);
}

} // namespace warpbench::fake
