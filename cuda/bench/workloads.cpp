#include "cuda/bench/workloads.h"

#include "cuda/driver/handles.h"

#include <algorithm>
#include <array>

namespace warpbench::gpu {

Faults Workload::check(Checker& checker)
{
    const Faults faults = checker.compare(m_output, m_outputBytes, m_expected);
    Checker::poison(m_output, m_outputBytes);
    return faults;
}

void Workload::expect(void* output, uint64_t sizeBytes, Words expected)
{
    m_output = output;
    m_outputBytes = sizeBytes;
    m_expected = std::move(expected);
    Checker::poison(output, sizeBytes);
}

void Workload::fitLaunch(uint32_t least, uint32_t most, const std::function<void(uint32_t)>& setWork)
{
    constexpr float enoughMs = 2.5;
    const Event start = makeEvent();
    const Event end = makeEvent();
    const auto time = [&] {
        driver().cuEventRecord(start.get(), nullptr);
        launch();
        driver().cuEventRecord(end.get(), nullptr);
        driver().cuCtxSynchronize();
        float milliseconds = 0;
        driver().cuEventElapsedTime(&milliseconds, start.get(), end.get());
        return milliseconds;
    };
    // A long launch may only have loaded the kernel, or waited for another program.
    const auto isLongEnough = [&] {
        constexpr int tries = 3;
        int longOnes = 0;
        while (longOnes < tries && time() > enoughMs)
            ++longOnes;
        return longOnes == tries;
    };
    uint32_t work = least;
    for (setWork(work); work < most && !isLongEnough(); setWork(work))
        work *= 2;
}

ChainWorkload::ChainWorkload(Gpu& gpu, Checker& checker, NumberType type, uint64_t sizeBytes)
    : m_type(type), m_input(gpu, sizeBytes / 4), m_output(gpu, sizeBytes / 4)
{
    checker.fill(m_input.data(), sizeBytes, chainStarts(type));
    constexpr uint32_t leastSteps = 64;
    const uint64_t fittedBytes = std::min(sizeBytes, peakBytes(gpu));
    fitLaunch(leastSteps, peakSteps, [&](uint32_t steps) { resize(fittedBytes, steps); });
    resize(sizeBytes, m_steps);
}

void ChainWorkload::resize(uint64_t sizeBytes, uint32_t steps)
{
    m_steps = steps;
    expect(m_output.data(), sizeBytes, chainEnds(chainStarts(m_type), m_type, steps));
}

void ChainWorkload::launch()
{
    m_module.launch(outputBytes(), ChainArguments{m_input.data(), m_output.data(), m_steps, m_type});
}

double ChainWorkload::amount() const
{
    constexpr std::array numberBytes{8, 4, 2, 4}; // In the order of NumberType.
    return 2.0 * m_steps * static_cast<double>(outputBytes()) /
           numberBytes.at(static_cast<std::size_t>(m_type));
}

QList<TensorWorkload::Kind> TensorWorkload::kindsOf(const device::Device& device)
{
    QList<Kind> kinds{{TensorType::Fp16, "FP16", "tensor"},
                      {TensorType::Bf16, "BF16", "bf16"},
                      {TensorType::Tf32, "TF32", "tf32"},
                      {TensorType::Fp8, "FP8", "fp8"},
                      {TensorType::Int8, "INT8", "int8"}};
    kinds.removeIf([&](const Kind& kind) { return !device.tensorTypes().contains(kind.name); });
    return kinds;
}

TensorWorkload::TensorWorkload(Gpu& gpu, TensorType type)
    : m_type(type),
      m_blocks(uint64_t{12} * gpu.multiprocessorCount()),
      m_left(gpu),
      m_right(gpu),
      m_sums(gpu, m_blocks * TensorArguments::side * TensorArguments::side),
      m_isMissing(gpu, 1)
{
    const Words left = tensorOperand(type, 1);
    const Words right = tensorOperand(type, 2);
    m_left.upload(left);
    m_right.upload(right);
    clear(m_isMissing.data(), 1);
    fitLaunch(1, TensorArguments::mostRounds, [this](uint32_t rounds) { m_rounds = rounds; });
    expect(m_sums.data(), m_sums.sizeBytes(), tensorSums(left, right, type, m_rounds));
}

void TensorWorkload::launch()
{
    m_module.launch(m_blocks, TensorArguments{m_left.data(), m_right.data(), m_sums.data(),
                                              m_isMissing.data(), m_rounds, m_type});
}

double TensorWorkload::amount() const
{
    return 2.0 * tensorDepth(m_type) * m_rounds * TensorArguments::roundProducts *
           static_cast<double>(m_sums.size());
}

QString missingKernelText(const QString& typeName)
{
    return QString("This build of Warpbench has no kernel for %1 on this card, so that was left out.")
        .arg(typeName);
}

StreamWorkload::StreamWorkload(Gpu& gpu, Checker& checker, uint64_t sizeBytes)
    : m_bTable(smallNumbers(1021, 1000, 1)),
      m_cTable(smallNumbers(1021, 1000, 2)),
      m_a(gpu, sizeBytes / 8),
      m_b(gpu, sizeBytes / 8),
      m_c(gpu, sizeBytes / 8)
{
    checker.fill(m_b.data(), sizeBytes, recast<uint32_t>(m_bTable));
    checker.fill(m_c.data(), sizeBytes, recast<uint32_t>(m_cTable));
    select(m_operation);
}

void StreamWorkload::select(StreamOperation operation)
{
    m_operation = operation;
    std::vector<double> results(m_bTable.size());
    std::ranges::transform(m_bTable, m_cTable, results.begin(),
                           [operation](double b, double c) { return streamResult(operation, b, c); });
    expect(m_a.data(), m_a.sizeBytes(), recast<uint32_t>(results));
}

void StreamWorkload::launch()
{
    m_module.launch(m_a.size(), StreamArguments{m_a.data(), m_b.data(), m_c.data(), m_operation});
}

double StreamWorkload::amount() const
{
    return (m_operation >= StreamOperation::Add ? 3 : 2) * static_cast<double>(m_a.sizeBytes());
}

void StreamWorkload::launchDot(double* sum)
{
    m_module.launch(m_b.size(), DotArguments{sum, m_b.data(), m_c.data()});
}

double StreamWorkload::expectedDot() const
{
    return dotOfRepeated(m_bTable, m_cTable, m_b.size());
}

} // namespace warpbench::gpu
