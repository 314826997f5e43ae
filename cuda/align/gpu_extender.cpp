#include "cuda/align/gpu_extender.h"

#include "core/base/error.h"
#include "cuda/align/extension_kernels.h"
#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"

#include <numeric>

namespace warpbench::gpu {
namespace {

using align::Edit;
using align::Extended;
using align::Extension;

uint32_t stepsOf(const Extension& extension)
{
    return uint32_t{extension.referenceLength} + extension.queryLength;
}

/// The GPU memory in which one launch works.
struct Workspace {
    static constexpr uint64_t bytesPerStep = 32 * sizeof(std::uint16_t) + sizeof(Edit);
    static constexpr uint64_t editsPerExtension = 16;
    static constexpr uint64_t bytesPerExtension =
        sizeof(Extension) + sizeof(Extended) + editsPerExtension * sizeof(Edit);

    struct Shape {
        uint32_t warps;
        uint32_t steps;
        uint32_t extensions;
    };

    /// Half of what is free goes to the warps, and the rest to their extensions.
    static Shape shapeFor(const Gpu& gpu, std::span<const Extension> extensions)
    {
        constexpr uint64_t block = ExtendArguments::blockItems;
        const uint32_t steps = std::max(1U, stepsOf(std::ranges::max(extensions, {}, stepsOf)));
        const uint64_t blockBytes = block * steps * bytesPerStep;
        gpu.requireMemory(2 * blockBytes + 4 * bytesPerExtension, "Aligning the gaps");
        const uint64_t blocks =
            std::min({uint64_t{gpu.multiprocessorCount()} * 4, gpu.availableBytes() / 2 / blockBytes,
                      divideRoundingUp(extensions.size(), block)});
        // So few that their edits can be counted in 32 bits, however many there are.
        const uint64_t mostAtOnce = std::numeric_limits<uint32_t>::max() / align::maxSteps;
        const auto atOnce =
            std::min<uint64_t>({extensions.size(), mostAtOnce, gpu.availableBytes() / 4 / bytesPerExtension});
        return {static_cast<uint32_t>(blocks * block), steps, static_cast<uint32_t>(atOnce)};
    }

    /// The edits have room for any one extension, so every launch answers some.
    Workspace(Gpu& gpu, Shape wanted)
        : shape(wanted),
          extensions(gpu, shape.extensions),
          answers(gpu, shape.extensions),
          edits(gpu, shape.extensions * editsPerExtension + shape.steps),
          counters(gpu, 1),
          warpMoves(gpu, uint64_t{shape.warps} * shape.steps * 32),
          warpEdits(gpu, uint64_t{shape.warps} * shape.steps)
    {
    }

    Shape shape;
    DeviceBuffer<Extension> extensions;
    DeviceBuffer<Extended> answers;
    DeviceBuffer<Edit> edits;
    DeviceBuffer<ExtensionCounters> counters;
    DeviceBuffer<std::uint16_t> warpMoves;
    DeviceBuffer<Edit> warpEdits;
};

class GpuExtender {
public:
    GpuExtender(Gpu& gpu, const align::ExtensionJob& job, const align::Bases& reference,
                const align::Bases& query)
        : m_job(job),
          m_space(gpu, Workspace::shapeFor(gpu, job.extensions)),
          m_arguments{reference,
                      query,
                      m_space.extensions.data(),
                      m_space.answers.data(),
                      m_space.edits.data(),
                      m_space.counters.data(),
                      m_space.warpMoves.data(),
                      m_space.warpEdits.data(),
                      0,
                      static_cast<uint32_t>(m_space.edits.size()),
                      m_space.shape.steps,
                      static_cast<int32_t>(job.breakLength)},
          m_results{std::vector<Extended>(job.extensions.size()), {}},
          // Even if all went as far as they may, a launch would end well before a display's watchdog.
          m_stepsAtOnce(uint64_t{m_space.shape.warps} * align::maxSteps * 16)
    {
    }

    /// Those whose edits found no room go round again.
    align::ExtensionResults run(const std::stop_token& stop)
    {
        std::vector<uint32_t> waiting(m_job.extensions.size());
        std::iota(waiting.begin(), waiting.end(), 0);
        while (!waiting.empty()) {
            const std::vector<uint32_t> round = std::exchange(waiting, {});
            for (std::span rest(round); !rest.empty();) {
                throwIfStopped(stop);
                rest = rest.subspan(launchSome(rest, waiting));
            }
        }
        return std::move(m_results);
    }

private:
    /// Returns how many of `indices` it took.
    std::size_t launchSome(std::span<const uint32_t> indices, std::vector<uint32_t>& unanswered)
    {
        std::vector<Extension> extensions;
        const std::size_t most = std::min<std::size_t>(indices.size(), m_space.shape.extensions);
        for (uint64_t steps = 0; extensions.size() < most && steps < m_stepsAtOnce;)
            steps += stepsOf(extensions.emplace_back(m_job.extensions[indices[extensions.size()]]));
        m_space.extensions.upload(extensions);
        clear(m_space.counters.data(), 1);
        m_arguments.extensionCount = static_cast<uint32_t>(extensions.size());
        m_module.launch(m_space.shape.warps, m_arguments);

        std::vector<Extended> answers(extensions.size());
        m_space.answers.download(answers);
        std::vector<Edit> edits(
            std::min(download(m_space.counters.data()).editCount, m_arguments.editCapacity));
        m_space.edits.download(edits);
        const uint32_t firstEdit = m_results.appendEdits(edits);
        for (std::size_t place = 0; place < answers.size(); ++place) {
            if (answers[place].firstEdit == ExtendArguments::unanswered)
                unanswered.push_back(indices[place]);
            answers[place].firstEdit += firstEdit;
            m_results.answers[indices[place]] = answers[place];
        }
        return answers.size();
    }

    const align::ExtensionJob& m_job;
    Module m_module{"extension_kernels"};
    Workspace m_space;
    ExtendArguments m_arguments;
    align::ExtensionResults m_results;
    uint64_t m_stepsAtOnce;
};

} // namespace

align::ExtensionResults extendOnGpu(Gpu& gpu, const align::ExtensionJob& job,
                                    const uint64_t* residentReference, const std::stop_token& stop)
{
    if (job.extensions.empty())
        return {};
    DeviceBuffer<uint64_t> reference(gpu);
    if (!residentReference)
        reference.upload({job.reference.words, job.reference.wordCount});
    DeviceBuffer<uint64_t> query(gpu);
    query.upload({job.query.words, job.query.wordCount});

    const auto onGpu = [](align::Bases bases, const uint64_t* words) {
        bases.words = words;
        return bases;
    };
    return GpuExtender(gpu, job,
                       onGpu(job.reference, residentReference ? residentReference : reference.data()),
                       onGpu(job.query, query.data()))
        .run(stop);
}

} // namespace warpbench::gpu
