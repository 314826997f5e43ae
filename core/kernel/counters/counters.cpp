#include "core/kernel/counters/counters.h"

namespace warpbench::kernel {
namespace {

Metric unit(const char* key, const char* counter, const char* label, const char* advice)
{
    return {key, counter + QString(".avg.pct_of_peak_sustained_elapsed"), label, advice};
}

Metric stall(const char* key, const char* label, const char* advice)
{
    return {key, QString("smsp__average_warps_issue_stalled_%1_per_issue_active.ratio").arg(key), label,
            advice};
}

} // namespace

const QList<Metric>& unitMetrics()
{
    static const QList<Metric> all{
        unit("memory", "gpu__dram_throughput", "GPU memory",
             "Move fewer bytes: fuse kernels, or use smaller types."),
        unit("l2", "lts__throughput", "L2 cache", "Reuse data from shared memory or registers."),
        unit("l1", "l1tex__throughput", "L1 cache and shared memory",
             "Reuse data from registers, and load 16 bytes at a time."),
        unit("issue", "sm__issue_active", "Instruction issue slots",
             "Run fewer instructions: unroll, and take index arithmetic out of loops."),
        unit("fma", "sm__pipe_fma_cycles_active", "FP32 pipe",
             "Do less arithmetic, or move it to half precision or the tensor cores."),
        unit("alu", "sm__pipe_alu_cycles_active", "Integer and logic pipe",
             "Simplify index arithmetic, and keep it in 32 bits."),
        unit("fp64", "sm__pipe_fp64_cycles_active", "FP64 pipe",
             "Use float where it is enough. A constant such as 0.5 without its f is a double."),
        unit("tensor", "sm__pipe_tensor_cycles_active", "Tensor cores", "Use a smaller type."),
        unit("xu", "sm__inst_executed_pipe_xu", "Special-function pipe",
             "Use fewer divisions, roots, exponentials and conversions."),
        unit("lsu", "sm__inst_executed_pipe_lsu", "Load and store pipe",
             "Load and store 16 bytes at a time, as with float4.")};
    return all;
}

const QList<Metric>& stallMetrics()
{
    static const QList<Metric> all{
        stall("long_scoreboard", "a load from global or local memory",
              "Have more loads under way at once: several elements for each thread, or more warps."),
        stall("short_scoreboard", "shared memory or a special function",
              "Remove bank conflicts, and keep values in registers."),
        stall("wait", "the result of their last instruction",
              "Give each thread independent chains of arithmetic."),
        stall("barrier", "a barrier", "Use fewer barriers or smaller blocks, and even out the warps' work."),
        stall("membar", "a memory fence", "Use fewer fences, or ones of a smaller scope."),
        stall("mio_throttle", "room in the queue to shared memory", "Use fewer and wider accesses to it."),
        stall("lg_throttle", "room in the queue to global memory", "Use fewer and wider accesses to it."),
        stall("tex_throttle", "room in the texture unit's queue",
              "Use fewer texture reads, and less double precision."),
        stall("math_pipe_throttle", "a busy arithmetic pipe", "Spread the work over other pipes."),
        stall("gmma", "the tensor cores", "Overlap their work with loads."),
        stall("branch_resolving", "a branch", "Unroll short loops."),
        stall("no_instruction", "their next instruction to be fetched",
              "Make the code shorter: unroll less."),
        stall("imc_miss", "a constant or an argument",
              "Give each warp more work, since this is paid when it starts."),
        stall("not_selected", "their turn", "Nothing: there are warps to spare."),
        stall("dispatch_stall", "the dispatcher", "Nothing in the source controls this."),
        stall("drain", "their last stores to finish", "Coalesce the stores, or make them earlier."),
        stall("sleeping", "the end of a sleep", "Sleep for less long.")};
    return all;
}

QStringList metricNames()
{
    using namespace metric;
    QStringList names{duration,
                      activeMultiprocessors,
                      occupancy,
                      memoryBytes,
                      l1Hits,
                      l2Hits,
                      usedOfLoads,
                      usedOfStores,
                      loadHits,
                      loadSectors,
                      storeSectors,
                      loadRequests,
                      storeRequests,
                      localLoadSectors,
                      localStoreSectors,
                      bankConflicts,
                      sharedWavefronts,
                      wavefronts,
                      activeThreads,
                      instructions,
                      cyclesPerInstruction};
    std::ranges::transform(unitMetrics() + stallMetrics(), std::back_inserter(names), &Metric::name);
    return names;
}

} // namespace warpbench::kernel
