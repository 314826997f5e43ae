#include "core/bench/catalogue.h"

#include <array>

namespace warpbench::bench {
namespace {

using enum Chart::Axis::Scale;

constexpr auto benchmarkTable = std::to_array<Benchmark>({
    {"host-link", "Host link", "Copies between host and GPU, pinned and pageable, by size",
     "Copies between the host's memory and the GPU's, one straight after another. Each byte counts once, and "
     "both ways at once is the sum of the two directions. Pageable memory is what malloc gives: the driver "
     "has the CPU copy it through a buffer."},
    {"peer", "Peers", "Copies to and from each other GPU, by size",
     "Copies between this GPU's memory and each other GPU's. Each byte counts once, and both ways at once is "
     "the sum of the two directions. Without peer access they go through the host."},
    {"memory", "Memory", "Copy, scale, add, triad and dot on large arrays",
     "The STREAM kernels on arrays of doubles far larger than the caches. Bytes read and bytes written both "
     "count, so a copy counts its array twice, and triad (a = b + s × c) counts three arrays."},
    {"cache", "Caches", "Bandwidth and latency by the size of the working set",
     "Every multiprocessor reads one working set over and over, and one thread follows a random chain of "
     "pointers through it. Each step in the curves is where the working set outgrows a cache."},
    {"access", "Access", "The cost of misaligned, strided and narrow accesses, and of bank conflicts",
     "Copies that start off a 128-byte line, skip words or use narrow loads, and shared-memory reads that "
     "collide in its 32 banks. Only the bytes asked for count, read and written, so the drop is what the "
     "pattern wastes."},
    {"arithmetic", "Arithmetic",
     "FP64, FP32, FP16 and INT32, and tensor cores on FP16, BF16, TF32, FP8 and INT8",
     "Multiply-adds on changing data that is already on the chip, each counted as two operations. The tensor "
     "cores multiply dense matrices and add in 32 bits, after a second's load so that the clock has "
     "settled."},
    {"roofline", "Roofline", "Where memory stops being the limit and arithmetic starts",
     "A kernel reads each number, does more and more multiply-adds on it, and writes it back. Left of the "
     "bend memory limits a program, and right of it arithmetic does."},
    {"latency", "Latency", "Launches, synchronisation and graph launches",
     "The time that a one-thread kernel costs, launched alone, in a queue or from a graph. Whatever includes "
     "waiting is timed on the CPU, and all of it depends on the CPU too. Less is better."},
    {"align", "Genomes", "Sequence alignment, GPU against CPU",
     "Indexes a generated genome and finds the unique matches of a copy with 1% of its bases changed, on "
     "both strands, in memory. The rate is in query bases a second. The GPU and the CPU must find the same "
     "matches."},
});

constexpr auto chartTable = std::to_array<ChartKind>({
    {"pinned", "host-link", "Pinned memory", "Size of a copy", Bytes, Linear, "peak_link_gbs"},
    {"pageable", "host-link", "Pageable memory", "Size of a copy", Bytes, Linear},
    {"peer", "peer", "Between GPUs", "Size of a copy", Bytes, Linear},
    {"stream", "memory", "Bandwidth", nullptr, Linear, Linear},
    {"set-bandwidth", "cache", "Read bandwidth", "Working set", Bytes, Logarithmic},
    {"set-latency", "cache", "Latency", "Working set", Bytes, Linear},
    {"offset", "access", "By offset", "Offset (4-byte words)", Linear, Linear},
    {"stride", "access", "By stride", "Stride (4-byte words)", Doubling, Linear},
    {"width", "access", "By width", "Bytes in an access", Doubling, Linear},
    {"banks", "access", "Shared memory", "Stride (4-byte words)", Linear, Linear},
    {"rates", "arithmetic", "CUDA cores", nullptr, Linear, Linear},
    {"tensor-rates", "arithmetic", "Tensor cores", nullptr, Linear, Linear},
    {"roofline", "roofline", "Roofline", "Operations for each byte moved", Doubling, Logarithmic},
    {"batch", "latency", "Time for each kernel", "Kernels launched before waiting", Doubling, Linear},
    {"waits", "latency", "Single calls", nullptr, Linear, Linear},
    {"genomes", "align", "Throughput", "Genome (Mb)", Doubling, Logarithmic},
});

constexpr Unit gigabytes{"GB/s", 1e9};
constexpr Unit teraflops{"TFLOPS", 1e12};
constexpr Unit microseconds{"µs", 1e-6, true};
constexpr Unit megabases{"Mb/s", 1e6};

constexpr auto seriesTable = std::to_array<SeriesKind>({
    {"pinned-to-device", "pinned", "To the GPU", gigabytes},
    {"pinned-to-host", "pinned", "To the host", gigabytes},
    {"pinned-both", "pinned", "Both at once", gigabytes},
    {"pageable-to-device", "pageable", "To the GPU", gigabytes},
    {"pageable-to-host", "pageable", "To the host", gigabytes},
    {"pageable-both", "pageable", "Both at once", gigabytes},
    {"peer-to", "peer", "To", gigabytes},
    {"peer-from", "peer", "From", gigabytes},
    {"peer-both", "peer", "Both ways with", gigabytes},
    {"copy", "stream", "Copy", gigabytes},
    {"scale", "stream", "Scale", gigabytes},
    {"add", "stream", "Add", gigabytes},
    {"triad", "stream", "Triad", gigabytes},
    {"dot", "stream", "Dot", gigabytes},
    {"set-bandwidth", "set-bandwidth", "Bandwidth", gigabytes},
    {"set-latency", "set-latency", "Latency", {"ns", 1e-9, true}},
    {"offset", "offset", "Copy", gigabytes},
    {"stride", "stride", "Copy", gigabytes},
    {"width", "width", "Copy", gigabytes},
    {"banks", "banks", "Read", gigabytes},
    {"fp64", "rates", "FP64", teraflops},
    {"fp32", "rates", "FP32", teraflops},
    {"fp16", "rates", "FP16", teraflops},
    {"int32", "rates", "INT32", {"TOPS", 1e12}},
    {"tensor", "tensor-rates", "FP16", teraflops},
    {"bf16", "tensor-rates", "BF16", teraflops},
    {"tf32", "tensor-rates", "TF32", teraflops},
    {"fp8", "tensor-rates", "FP8", teraflops},
    {"int8", "tensor-rates", "INT8", {"TOPS", 1e12}},
    {"roofline-fp32", "roofline", "FP32", teraflops},
    {"roofline-fp64", "roofline", "FP64", teraflops},
    {"stream-batch", "batch", "Launched one by one", microseconds},
    {"graph-batch", "batch", "As one graph", microseconds},
    {"synchronise", "waits", "Idle wait", microseconds},
    {"launch", "waits", "Launch", microseconds},
    {"graph-launch", "waits", "Graph launch", microseconds},
    {"align-gpu", "genomes", "GPU", megabases},
    {"align-cpu", "genomes", "CPU", megabases},
});

constexpr Peak link{"peak_link_gbs", 0.5};
constexpr Peak linkBothWays{"peak_link_gbs", 0, false, 2};
constexpr Peak peer{nullptr, 0.5};
constexpr Peak memory{"peak_memory_gbs", 0.75};
constexpr Peak fp64{"peak_fp64_tflops", 0.75, true};
constexpr Peak fp32{"peak_fp32_tflops", 0.85, true};

/// For a figure that is low by design.
constexpr Peak wasteful(Peak peak)
{
    peak.usualShare = 0;
    return peak;
}

constexpr Peak onChip{"peak_shared_memory_gbs", 0, true};

constexpr auto figureTable = std::to_array<FigureKind>({
    {"host-to-device", "pinned-to-device", "To the GPU, pinned", link},
    {"device-to-host", "pinned-to-host", "To the host, pinned", link},
    {"host-both-ways", "pinned-both", "Both at once, pinned", linkBothWays},
    {"pageable-to-device", "pageable-to-device", "To the GPU, pageable", wasteful(link)},
    {"pageable-to-host", "pageable-to-host", "To the host, pageable", wasteful(link)},
    {"pageable-both-ways", "pageable-both", "Both at once, pageable", linkBothWays},
    {"peer-to", "peer-to", "To", peer},
    {"peer-from", "peer-from", "From", peer},
    {"peer-both-ways", "peer-both", "Both ways with", {nullptr, 0, false, 2}},
    {"copy", "copy", "Copy", memory},
    {"scale", "scale", "Scale", memory},
    {"add", "add", "Add", memory},
    {"triad", "triad", "Triad", memory},
    {"dot", "dot", "Dot", memory},
    {"l1-bandwidth", "set-bandwidth", "L1 bandwidth", onChip, 0},
    {"l2-bandwidth", "set-bandwidth", "L2 bandwidth", {}, FigureKind::insideL2},
    {"read-bandwidth", "set-bandwidth", "Memory read bandwidth", memory},
    {"l1-latency", "set-latency", "L1 latency", {}, 0},
    {"l2-latency", "set-latency", "L2 latency", {}, FigureKind::insideL2},
    {"memory-latency", "set-latency", "Memory latency"},
    {"aligned", "offset", "Aligned words", wasteful(memory), 0},
    {"misaligned", "offset", "One word off", wasteful(memory), 1},
    {"stride-2", "stride", "Every second word", wasteful(memory), 2},
    {"stride-32", "stride", "Every 32nd word", wasteful(memory), 32},
    {"single-bytes", "width", "Single bytes", wasteful(memory), 1},
    {"shared", "banks", "Shared memory, no conflict", onChip, 1},
    {"shared-conflict", "banks", "Shared memory, one bank", onChip, 32},
    {"fp64", "fp64", "FP64", fp64},
    {"fp32", "fp32", "FP32", fp32},
    {"fp16", "fp16", "FP16", {"peak_fp16_tflops", 0.85, true}},
    {"int32", "int32", "INT32", {"peak_int32_tops", 0.85, true}},
    {"tensor", "tensor", "FP16 tensor cores", {"peak_tensor_tflops", 0.7, true}},
    {"bf16", "bf16", "BF16 tensor cores", {"peak_bf16_tflops", 0.7, true}},
    {"tf32", "tf32", "TF32 tensor cores", {"peak_tf32_tflops", 0.7, true}},
    {"fp8", "fp8", "FP8 tensor cores", {"peak_fp8_tflops", 0.7, true}},
    {"int8", "int8", "INT8 tensor cores", {"peak_int8_tops", 0.7, true}},
    {"roof-fp32", "roofline-fp32", "FP32 roof", wasteful(fp32)},
    {"roof-fp64", "roofline-fp64", "FP64 roof", wasteful(fp64)},
    {"launch", "launch", "Launch, in a queue"},
    {"launch-and-wait", "stream-batch", "Launch and wait", {}, 1},
    {"synchronise", "synchronise", "Wait on an idle stream"},
    {"graph-launch", "graph-launch", "Graph launch, in a queue"},
    {"graph-and-wait", "graph-batch", "Graph launch and wait", {}, 1},
    {"graph-kernel", "graph-batch", "Each kernel of a long graph"},
    {"align-gpu", "align-gpu", "On the GPU"},
    {"align-cpu", "align-cpu", "On the CPU"},
});

} // namespace

std::span<const Benchmark> benchmarks()
{
    return benchmarkTable;
}

std::span<const ChartKind> chartKinds()
{
    return chartTable;
}

std::span<const SeriesKind> seriesKinds()
{
    return seriesTable;
}

std::span<const FigureKind> figureKinds()
{
    return figureTable;
}

QString benchmarkOf(const FigureKind& figure)
{
    return named(chartKinds(), named(seriesKinds(), figure.series)->chart)->benchmark;
}

} // namespace warpbench::bench
