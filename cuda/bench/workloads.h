#pragma once

// Kernels with their data, which the benchmarks time and the health test repeats.

#include "core/device/device.h"
#include "cuda/bench/checker.h"

namespace warpbench::gpu {

class Workload {
public:
    Workload() = default;
    virtual ~Workload() = default;
    Q_DISABLE_COPY_MOVE(Workload)

    virtual void launch() = 0;

    /// The operations or bytes that one launch counts as.
    virtual double amount() const = 0;

    /// Compares the output of the last launch with the host's, then spoils it, so that the next must write it
    /// anew.
    Faults check(Checker& checker);

    uint64_t outputBytes() const { return m_outputBytes; }

protected:
    /// Doubles the work of a launch from `least` until it takes a few milliseconds on this card, or is
    /// `most`. So a slow unit neither takes all the time nor nears a display's watchdog.
    void fitLaunch(uint32_t least, uint32_t most, const std::function<void(uint32_t)>& setWork);

    /// From now on, launches must fill that much of `output` with `expected`, repeated.
    void expect(void* output, uint64_t sizeBytes, Words expected);

private:
    void* m_output = nullptr;
    uint64_t m_outputBytes = 0;
    Words m_expected;
};

class ChainWorkload : public Workload {
public:
    /// Enough of both to reach the peak in about a millisecond.
    static uint64_t peakBytes(const Gpu& gpu)
    {
        return uint64_t{24} * gpu.multiprocessorCount() * ChainArguments::blockItems;
    }
    static constexpr uint32_t peakSteps = 8192;

    /// Starts with the whole array, and with peakSteps or as many as suit the card.
    ChainWorkload(Gpu& gpu, Checker& checker, NumberType type, uint64_t sizeBytes);

    void resize(uint64_t sizeBytes, uint32_t steps);
    void launch() override;
    double amount() const override;

    uint32_t* input() const { return m_input.data(); }

private:
    Module m_module{"chain_kernels"};
    NumberType m_type;
    uint32_t m_steps = 0;
    DeviceBuffer<uint32_t> m_input;
    DeviceBuffer<uint32_t> m_output;
};

class TensorWorkload : public Workload {
public:
    struct Kind {
        TensorType type;
        const char* name;   ///< As a Device lists it.
        const char* series; ///< Of the benchmark.
    };

    /// Those that the card has.
    static QList<Kind> kindsOf(const device::Device& device);

    TensorWorkload(Gpu& gpu, TensorType type);

    /// False if this build's code for the card lacks the type, as when the card is newer than the build.
    bool canRun() const { return download(m_isMissing.data()) == 0; }

    void launch() override;
    double amount() const override;

private:
    Module m_module{"tensor_kernels"};
    TensorType m_type;
    uint32_t m_rounds = 0;
    uint64_t m_blocks;
    DeviceBuffer<uint32_t> m_left;
    DeviceBuffer<uint32_t> m_right;
    DeviceBuffer<uint32_t> m_sums;
    DeviceBuffer<uint32_t> m_isMissing;
};

/// For a type that TensorWorkload::canRun() denies.
QString missingKernelText(const QString& typeName);

class StreamWorkload : public Workload {
public:
    /// Takes three arrays of that size, and starts with triad.
    StreamWorkload(Gpu& gpu, Checker& checker, uint64_t sizeBytes);

    void select(StreamOperation operation);
    void launch() override;
    double amount() const override;

    /// Adds the dot product of the two inputs to `sum`.
    void launchDot(double* sum);
    double expectedDot() const;

private:
    Module m_module{"stream_kernels"};
    StreamOperation m_operation = StreamOperation::Triad;
    std::vector<double> m_bTable;
    std::vector<double> m_cTable;
    DeviceBuffer<double> m_a;
    DeviceBuffer<double> m_b;
    DeviceBuffer<double> m_c;
};

} // namespace warpbench::gpu
