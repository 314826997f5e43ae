#include "cuda/genome/extend/gpu_extender.h"

#include "cuda/driver/arena.h"
#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"
#include "cuda/genome/extend/extension_kernels.h"

namespace warpbench::gpu {
namespace {

using genome::Edit;
using genome::Extended;
using genome::Extension;

uint32_t stepsOf(const Extension& extension)
{
    return uint32_t{extension.referenceLength} + extension.queryLength;
}

/// The GPU memory in which one launch works.
struct Workspace {
    static constexpr uint64_t bytesPerWarpStep = 33 * sizeof(std::uint16_t) + sizeof(Edit);
    static constexpr uint64_t bytesPerExtension = sizeof(Extension) + sizeof(Extended);

    struct Shape {
        uint32_t warps;
        uint32_t longestSteps; ///< Of one extension.
        uint32_t extensions;
        uint32_t totalSteps;

        uint64_t warpSteps() const { return uint64_t{warps} * longestSteps; }
        uint64_t sizeBytes() const
        {
            return warpSteps() * bytesPerWarpStep + extensions * bytesPerExtension +
                   totalSteps * sizeof(Edit) + 8 * Arena::alignmentBytes;
        }
    };

    /// Half of what is free goes to the warps, a quarter to their edits, and an eighth to their extensions.
    static Shape shapeFor(const Gpu& gpu, uint64_t heldBytes, std::span<const Extension> extensions)
    {
        constexpr uint64_t block = ExtendArguments::blockItems;
        uint32_t longest = 1;
        uint64_t total = 0;
        for (const Extension& extension : extensions) {
            longest = std::max(longest, stepsOf(extension));
            total += stepsOf(extension);
        }
        const uint64_t blockBytes = block * longest * bytesPerWarpStep;
        const uint64_t leastBytes = std::max(2 * blockBytes, 64 * Arena::alignmentBytes);
        gpu.requireMemory(leastBytes - std::min(leastBytes, heldBytes), "Aligning the gaps");
        const uint64_t free = gpu.availableBytes() + heldBytes;
        const uint64_t warps =
            block * std::min({uint64_t{gpu.multiprocessorCount()} * 8, free / 2 / blockBytes,
                              divideRoundingUp(extensions.size(), block)});
        // Even if all went as far as they may, a launch would end well before a display's watchdog.
        const uint64_t stepsInTime = warps * genome::maxSteps * 16;
        return {static_cast<uint32_t>(warps), longest,
                static_cast<uint32_t>(std::min<uint64_t>(extensions.size(), free / 8 / bytesPerExtension)),
                static_cast<uint32_t>(std::min<uint64_t>(
                    {total, stepsInTime, free / 4 / sizeof(Edit), std::numeric_limits<uint32_t>::max()}))};
    }

    Workspace(Arena memory, Shape wanted)
        : shape(wanted),
          extensions(memory.take<Extension>(shape.extensions)),
          answers(memory.take<Extended>(shape.extensions)),
          edits(memory.take<Edit>(shape.totalSteps)),
          counters(memory.take<ExtensionCounters>(1)),
          warpMoves(memory.take<std::uint16_t>(shape.warpSteps() * 32)),
          warpFirstRows(memory.take<std::uint16_t>(shape.warpSteps())),
          warpEdits(memory.take<Edit>(shape.warpSteps()))
    {
    }

    /// As many of the first as one launch can take, which is at least one.
    std::span<const Extension> firstThatFit(std::span<const Extension> waiting) const
    {
        const std::size_t most = std::min<std::size_t>(waiting.size(), shape.extensions);
        std::size_t count = 0;
        for (uint64_t steps = 0; count < most && (steps += stepsOf(waiting[count])) <= shape.totalSteps;)
            ++count;
        return waiting.first(count);
    }

    Shape shape;
    Extension* extensions;
    Extended* answers;
    Edit* edits;
    ExtensionCounters* counters;
    std::uint16_t* warpMoves;
    std::uint16_t* warpFirstRows;
    Edit* warpEdits;
};

/// The text itself if it is `resident`, and otherwise a copy in `buffer`.
genome::Bases onGpu(genome::Bases text, const uint64_t* resident, DeviceBuffer<uint64_t>& buffer)
{
    if (!resident)
        buffer.upload({text.words, text.wordCount});
    text.words = resident ? resident : buffer.data();
    return text;
}

} // namespace

genome::ExtensionResults extendOnGpu(Gpu& gpu, const genome::ExtensionJob& job, ResidentTexts resident,
                                     DeviceBuffer<std::uint8_t>& scratch, const std::stop_token& stop)
{
    if (job.extensions.empty())
        return {};
    if (!resident.query && gpu.availableBytes() < job.query.wordCount * sizeof(uint64_t))
        scratch.release();
    DeviceBuffer<uint64_t> referenceCopy(gpu);
    DeviceBuffer<uint64_t> queryCopy(gpu);
    const genome::Bases reference = onGpu(job.reference, resident.reference, referenceCopy);
    const genome::Bases query = onGpu(job.query, resident.query, queryCopy);
    const Module module("extension_kernels");
    const Workspace::Shape shape = Workspace::shapeFor(gpu, scratch.size(), job.extensions);
    scratch.reserve(shape.sizeBytes());
    const Workspace space(Arena(scratch.data()), shape);

    genome::ExtensionResults results{std::vector<Extended>(job.extensions.size()), {}};
    for (std::size_t done = 0; done < job.extensions.size();) {
        throwIfStopped(stop);
        const std::span extensions = space.firstThatFit(job.extensions.subspan(done));
        upload(gpu, space.extensions, extensions);
        clear(space.counters, 1);
        module.launch(space.shape.warps,
                      ExtendArguments{reference, query, space.extensions, space.answers, space.edits,
                                      space.counters, space.warpMoves, space.warpFirstRows, space.warpEdits,
                                      static_cast<uint32_t>(extensions.size()), space.shape.longestSteps,
                                      static_cast<int32_t>(job.breakLength), job.scores});

        const std::span answers = std::span(results.answers).subspan(done, extensions.size());
        download(gpu, space.answers, answers);
        const auto firstEdit = static_cast<uint32_t>(results.edits.size());
        download(gpu, space.edits, results.addEdits(download(space.counters).editCount));
        for (Extended& answer : answers)
            answer.firstEdit += firstEdit;
        done += extensions.size();
    }
    return results;
}

genome::Backend makeGpuBackend(std::optional<int> index, std::uint64_t memoryCapBytes,
                               std::optional<genome::SearchLimits> limits)
{
    std::unique_ptr<GpuMatcher> owned = makeGpuMatcher(index, memoryCapBytes, limits);
    const auto extend = [matcher = owned.get()](const genome::ExtensionJob& job,
                                                const std::stop_token& stop) {
        matcher->gpu().makeCurrent();
        const ResidentTexts resident = matcher->makeResident({job.reference.words, job.reference.wordCount},
                                                             {job.query.words, job.query.wordCount});
        return extendOnGpu(matcher->gpu(), job, resident, matcher->scratch(), stop);
    };
    return {std::move(owned), extend};
}

} // namespace warpbench::gpu
