// The GPU's extender on the fake driver, which runs the kernel's own lanes on the CPU.

#include "cuda/genome/extend/gpu_extender.h"
#include "tests/support/extension_cases.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QLibrary>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

ExtenderUnderTest withMemory(std::uint64_t sizeBytes)
{
    return [=](const genome::ExtensionJob& job) {
        gpu::Gpu gpu(std::nullopt, sizeBytes);
        gpu::DeviceBuffer<std::uint8_t> scratch(gpu);
        return gpu::extendOnGpu(gpu, job, {}, scratch, {});
    };
}

} // namespace

class ExtensionLanesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        useFakeDriver("FAKE_CUDA_MIB=64");
        QLibrary fake(WARPBENCH_FAKE_CUDA); // Once it is loaded, it answers to the driver's name.
        QVERIFY2(fake.load(), qPrintable(fake.errorString()));
    }

    void shortOnesEqualTheCpus() { checkAgainstCpu(withMemory(0), 600, 40); }
    void theLongestEqualTheCpus() { checkAgainstCpu(withMemory(0), 8, genome::maxExtensionLength); }
    void littleMemoryTakesManyLaunches() { checkAgainstCpu(withMemory(900'000), 1500, 400); }

    void tooLittleMemorySaysWhatIsNeeded()
    {
        const ExtensionCases cases(1, 3, 5000);
        VERIFY_CONTAINS(messageFrom([&] { withMemory(100'000)(cases.job(200)); }), "Aligning the gaps needs");
    }
};

QTEST_GUILESS_MAIN(ExtensionLanesTest)
#include "tst_extension_lanes.moc"
