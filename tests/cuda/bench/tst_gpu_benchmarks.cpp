// Each benchmark checks its own kernels, and throws if one is wrong. Here they run small and briefly.

#include "core/bench/score.h"
#include "cuda/bench/harness.h"
#include "cuda/device/inventory.h"
#include "cuda/health/health_test.h"
#include "tests/support/real_gpu.h"

using namespace warpbench;
using namespace warpbench::gpu;

class GpuBenchmarksTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        test::openGpuOrSkip(m_gpu);
        if (!m_gpu)
            return;
        m_device = inspectDevice(m_gpu->card().index());
    }

    void hostLink() { expectFigures(measureHostLink, 6); }
    void memory() { expectFigures(measureMemory, 5); }
    void caches() { expectFigures(measureCaches, 6); }
    void access() { expectFigures(measureAccess, 7); }
    void arithmetic() { expectFigures(measureArithmetic, 4 + m_device.tensorTypes().size(), 256 * mebibyte); }
    void roofline() { expectFigures(measureRoofline, 2); }
    void latency() { expectFigures(measureLatency, 6); }

    /// Peer copies also work between a GPU and itself, so one is enough.
    void peer()
    {
        expectFigures([](Harness& harness) { measurePeer(harness, harness.gpu.card().index()); }, 3);
    }

    void theCheckerFindsOneWrongBit()
    {
        Checker checker(*m_gpu);
        const Words table = randomWords(1);
        for (const std::size_t wordCount : {1U, 255U, 256U, 257U, 100'003U}) {
            const DeviceBuffer<uint32_t> array(*m_gpu, wordCount);
            checker.fill(array.data(), array.sizeBytes(), table);
            QCOMPARE(checker.compare(array.data(), array.sizeBytes(), table).wrongWords, 0U);
            uint32_t* last = array.data() + wordCount - 1;
            HealthTest::flipBit(last);
            const Faults faults = checker.compare(array.data(), array.sizeBytes(), table);
            QCOMPARE(faults.wrongWords, 1U);
            QCOMPARE(faults.someAddress, addressOf(last));
        }
    }

    void theHealthTestCatchesWhatIsPlantedAndNothingElse()
    {
        using enum health::PlantedFault;
        for (const health::PlantedFault fault : {None, Memory, Compute}) {
            Gpu gpu(m_gpu->card().index(), 1024 * mebibyte);
            const health::Settings settings{std::nullopt, 1, fault};
            const JobContext context;
            health::Findings findings;
            HealthTest test(gpu, m_device, settings, context, findings);
            testMemory(test, [] { return true; });
            stress(test, 0);
            QCOMPARE(findings.wrongWords(), fault == None ? 0 : 1);
            QCOMPARE(findings.answer(), fault == None ? health::Answer::Passed : health::Answer::Failed);
        }
    }

private:
    void expectFigures(void (*benchmark)(Harness&), qsizetype count, uint64_t memoryBytes = 16 * mebibyte)
    {
        Gpu gpu(m_gpu->card().index(), memoryBytes);
        bench::Recorder recorder(0.001, {});
        Harness harness(gpu, m_device, recorder);
        QCOMPARE(test::errorFrom([&] { benchmark(harness); }).value_or(Error({}, "")).message(), "");
        const QList<bench::Score> scores = bench::scoresOf(recorder.outcome(), m_device);
        QCOMPARE(scores.size(), count);
        for (const bench::Score& score : scores)
            QCOMPARE(score.point.clocksMhz.size(), score.point.samples.size());
    }

    std::unique_ptr<Gpu> m_gpu;
    device::Device m_device;
};

QTEST_GUILESS_MAIN(GpuBenchmarksTest)
#include "tst_gpu_benchmarks.moc"
