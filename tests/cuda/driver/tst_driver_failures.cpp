// The driver is loaded once a process, so each case runs the program against the fake.

#include "tests/support/match_case.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

/// The query is a pipe, whose size is unknown, so `auto` tries the GPU.
Outcome alignOn(const QString& device, const QString& fakeSettings, std::size_t referenceSize = 100,
                const QStringList& flags = {})
{
    const Scratch scratch;
    const std::string genome = CaseMaker(1).randomLetters(referenceSize);
    return runProgram(
        QStringList{"align", "--device", device, scratch.write("r.fa", toFasta({{"r", genome}})), "-"} +
            flags,
        toFasta({{"q", genome.substr(0, 50)}}), withFakeDriver(fakeSettings.split(' ', Qt::SkipEmptyParts)));
}

constexpr const char* expectedRows = "> q\n       1         1        50\n";

} // namespace

class DriverFailuresTest : public QObject {
    Q_OBJECT

private slots:
    void gpuFailsAndAutoFallsBack_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* settings, int exitCode, const char* cause) {
            QTest::newRow(settings) << settings << exitCode << cause;
        };
        row("FAKE_CUDA_FAIL=cuInit=100", 3, "sees no GPU");
        row("FAKE_CUDA_FAIL=cuInit=34", 3, "stub");
        row("FAKE_CUDA_FAIL=cuInit=803", 3, "different versions");
        row("FAKE_CUDA_FAIL=cuInit=999", 3, "cuInit: error 999");
        row("FAKE_CUDA_DEVICES=", 3, "sees no GPU");
        row("FAKE_CUDA_VERSION=11040", 3, "supports CUDA 11.4");
        row("FAKE_CUDA_DEVICES=35,37", 3, "GPU 1: Fake 1 has compute capability 3.7");
        row("FAKE_CUDA_FAIL=cuDevicePrimaryCtxRetain=46", 3, "to itself");
        row("FAKE_CUDA_FAIL=cuModuleLoadData=209", 3, "no kernels for this GPU");
        row("FAKE_CUDA_FAIL=cuMemAlloc=2", 1, "ran out of memory");
        row("FAKE_CUDA_FAIL=cuLaunchKernel=702", 1, "watchdog");
        row("FAKE_CUDA_DEVICES=35,90", 1,
            "selectRange: error 700"); // It got as far as the second GPU's first launch.
    }

    void gpuFailsAndAutoFallsBack()
    {
        QFETCH(const QString, settings);
        QFETCH(const QString, cause);
        const Outcome forced = alignOn("gpu", settings);
        QTEST(forced.exitCode, "exitCode");
        QCOMPARE(forced.out, "");
        VERIFY_CONTAINS(forced.err, cause);

        const Outcome automatic = alignOn("auto", settings);
        QCOMPARE(automatic.exitCode, 0);
        QCOMPARE(automatic.out, expectedRows);
        VERIFY_CONTAINS(automatic.err, "Using the CPU");
        VERIFY_CONTAINS(automatic.err, cause);
    }

    void anIndexMeansThatGpuAndNoOther()
    {
        VERIFY_CONTAINS(alignOn("0", "FAKE_CUDA_DEVICES=35,90").err, "Fake 0 has compute capability 3.5");
        const Outcome absent = alignOn("2", "FAKE_CUDA_DEVICES=35,90");
        QCOMPARE(absent.exitCode, 3);
        VERIFY_CONTAINS(absent.err, "There is no GPU 2");
    }

    void aReferenceThatDoesNotFitSaysWhatItNeeds()
    {
        VERIFY_CONTAINS(alignOn("gpu", "FAKE_CUDA_MIB=0", 100'000).err,
                        "KiB of GPU memory, and Fake 0 has 0 B free");
        const Outcome capped = alignOn("auto", "", 10'000, {"--gpu-memory", "100K"});
        VERIFY_CONTAINS(capped.err, "the limit set for the job is 100 KiB");
        QCOMPARE(capped.out, expectedRows);
    }

    void aSmallJobNeverStartsTheGpu()
    {
        const Scratch scratch;
        const QString file = scratch.write("r.fa", ">r\nACGT\n");
        const QStringList fake = withFakeDriver({"FAKE_CUDA_FAIL=cuInit=999"});
        VERIFY_CONTAINS(runProgram({"align", file, file}, {}, fake).err, "an input this small");
        QCOMPARE(runProgram({"align", "--quiet", file, file}, {}, fake).err, "");
    }
};

QTEST_GUILESS_MAIN(DriverFailuresTest)
#include "tst_driver_failures.moc"
