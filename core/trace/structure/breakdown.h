#pragma once

// Where a trace's time goes by step, operator and rank. A run keeps it, and all that is shown reads it.

#include "core/trace/trace.h"

namespace warpbench::trace {

class Structure;

/// Each moment of a step goes to the first of these that holds. After Copies, the GPU is idle.
enum class Part : std::uint8_t {
    Computing,
    OtherRank,
    Communication,
    Copies,
    DataLoading,
    Allocation,
    CopyCalls,
    Optimizer,
    Wait,
    Launches,
    Host,
};

/// Nanoseconds of each part.
struct Parts {
    static constexpr auto keys =
        std::to_array({"computing", "other_rank", "communication", "copies", "data_loading", "allocation",
                       "copy_calls", "optimizer", "wait", "launches", "host"});

    std::array<double, keys.size()> ns{};

    double operator[](Part part) const { return ns.at(static_cast<std::size_t>(part)); }

    static void fields(auto& self, auto&& field)
    {
        for (std::size_t index = 0; index < keys.size(); ++index)
            field(keys.at(index), self.ns.at(index));
    }
};

struct StepTotal {
    QString name;
    int rank = 0;
    Span host;
    std::int64_t durationNs = 0; ///< On the host.
    std::int64_t elapsedNs = 0;  ///< Of the window.
    std::uint64_t kernels = 0;
    double gpuNs = 0;
    bool isRegular = true;
    Parts parts = {};

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("rank", self.rank);
        field("begin_ns", self.host.beginNs);
        field("end_ns", self.host.endNs);
        field("duration_ns", self.durationNs);
        field("elapsed_ns", self.elapsedNs);
        field("kernels", self.kernels);
        field("gpu_ns", self.gpuNs);
        field("regular", self.isRegular);
        field("parts_ns", self.parts);
    }
};

/// The kernels of one name, class, operator or range.
struct Cost {
    QString name;
    double gpuNs = 0;
    double kernels = 0;

    // Of an operator.
    QString inputs = {};  ///< Those with which it takes most time.
    QString source = {};  ///< The Python function behind the longest kernel with those.
    double teraflops = 0; ///< Of a matrix product, a convolution or attention, with known shapes.
    double shareOfPeak = 0;
    std::int64_t exampleNs = 0; ///< When the call with that kernel starts.

    int depth = 0; ///< In a tree.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("gpu_ns", self.gpuNs);
        field("kernels", self.kernels);
        field("inputs", ifAny(self.inputs));
        field("source", ifAny(self.source));
        field("teraflops", ifAny(self.teraflops));
        field("share_of_peak", ifAny(self.shareOfPeak));
        field("depth", ifAny(self.depth));
        field("example_ns", ifAny(self.exampleNs));
    }
};

/// A stretch of one rank's time.
struct RankSpan {
    Span span;
    int rank = 0;

    std::int64_t lengthNs() const { return span.lengthNs(); }
};

/// The mean over all ranks' regular steps.
struct TypicalStep {
    QString source;          ///< "profiler", "range" or "period". Empty if there are no steps.
    std::uint64_t count = 0; ///< Of all steps, in the rank that has most.
    std::uint64_t regularCount = 0;
    double elapsedNs = 0;
    double deviationNs = 0;
    double withOutliersNs = 0;
    RankSpan example; ///< Its rank is not stored.
    Parts parts;
    bool lacksRanks = false; ///< So its communication includes waiting for them.
    QList<Cost> kernels;
    QList<Cost> operators;

    // For advice, and not stored.
    std::array<RankSpan, Parts::keys.size()> longest; ///< The longest stretch of each part.
    RankSpan worstOutlier;

    /// Whether the program itself says where its steps are.
    bool isMarked() const { return regularCount > 0 && source != "period"; }

    static void fields(auto& self, auto&& field)
    {
        field("source", self.source);
        field("count", self.count);
        field("regular_count", self.regularCount);
        field("elapsed_ns", self.elapsedNs);
        field("deviation_ns", self.deviationNs);
        field("with_outliers_ns", self.withOutliersNs);
        field("begin_ns", self.example.span.beginNs);
        field("end_ns", self.example.span.endNs);
        field("parts_ns", self.parts);
        field("lacks_ranks", ifAny(self.lacksRanks));
        field("kernels", self.kernels);
        field("operators", self.operators);
    }
};

struct Communication {
    double totalNs = 0;
    double exposedNs = 0; ///< With no other kernel beside it.

    static void fields(auto& self, auto&& field)
    {
        field("total_ns", self.totalNs);
        field("exposed_ns", self.exposedNs);
    }
};

struct RankTotal {
    int rank = 0;
    double computeNs = 0;
    Communication communication = {};
    double waitNs = 0;   ///< In collectives, for the last rank to arrive.
    double holdUpNs = 0; ///< What the others waited for this one, on average.

    static void fields(auto& self, auto&& field)
    {
        field("rank", self.rank);
        field("compute_ns", self.computeNs);
        field("communication", self.communication);
        field("wait_ns", self.waitNs);
        field("hold_up_ns", self.holdUpNs);
    }
};

/// All collectives of one sort, in all ranks.
struct CollectiveTotal {
    QString name;
    std::uint64_t count = 0;
    double totalNs = 0;
    double bytes = 0;
    double transferNs = 0; ///< Of those with known sizes, without waiting for other ranks.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("count", self.count);
        field("total_ns", self.totalNs);
        field("bytes", self.bytes);
        field("transfer_ns", self.transferNs);
    }
};

struct Breakdown {
    /// Of steps, of operators, and of a typical step's kernels.
    static constexpr qsizetype maxListed = 1000;

    QList<StepTotal> steps;
    TypicalStep typical;
    QList<Cost> operators; ///< The most time first, as are the next.
    QList<Cost> kernelClasses;
    QList<Cost> rangeTree;
    Communication communication; ///< The sum over all GPUs.
    QList<CollectiveTotal> collectives;
    QList<RankTotal> ranks;
    std::optional<int> straggler;
    int worldSize = 0; ///< 0 if it is not known.

    /// Whether the job has more ranks than the trace.
    bool lacksRanks() const { return !ranks.isEmpty() && worldSize > ranks.size(); }

    static void fields(auto& self, auto&& field)
    {
        field("steps", self.steps);
        field("typical_step", self.typical);
        field("operators", self.operators);
        field("range_tree", self.rangeTree);
        field("kernel_classes", self.kernelClasses);
        field("communication", self.communication);
        field("collectives", self.collectives);
        field("ranks", self.ranks);
        field("straggler", self.straggler);
        field("world_size", ifAny(self.worldSize));
    }
};

Breakdown breakdownOf(const Structure& structure);

} // namespace warpbench::trace
