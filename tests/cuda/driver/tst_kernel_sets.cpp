#include "cuda/driver/kernel_set.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QTest>

#include <array>

using namespace warpbench::gpu;
using namespace warpbench::test;

namespace {

constexpr std::array packaged{KernelSet{13, 75}, KernelSet{12, 60}};

QString choiceFor(int driverVersion, int capability)
{
    try {
        return QString::number(chooseKernels(packaged, driverVersion, capability, "It").cuda);
    } catch (const warpbench::Error& error) {
        return error.message();
    }
}

} // namespace

class KernelSetsTest : public QObject {
    Q_OBJECT

private slots:
    void theNewestThatRunsIsChosen()
    {
        QCOMPARE(choiceFor(13'000, 75), "13");
        QCOMPARE(choiceFor(14'010, 130), "13");
        QCOMPARE(choiceFor(12'090, 120), "12");
        QCOMPARE(choiceFor(12'000, 90), "12");
        QCOMPARE(choiceFor(13'000, 70), "12");
        QCOMPARE(choiceFor(13'000, 60), "12");
    }

    void aRefusalNamesTheLeastThatWouldDo()
    {
        QCOMPARE(choiceFor(11'080, 86),
                 "The NVIDIA driver supports CUDA 11.8, and Warpbench's kernels need 12.0.");
        QCOMPARE(choiceFor(13'000, 52), "It has compute capability 5.2, and Warpbench's kernels need 6.0.");
    }

    /// The fake has only the entry points that a driver of CUDA 12.0 has.
    void eachEmbeddedSetServesItsOldestDriverAndGpu()
    {
        for (const KernelSet& set : embeddedKernelSets()) {
            const QStringList machine = withFakeDriver(
                {QString("FAKE_CUDA_VERSION=%1").arg(set.cuda * 1000),
                 QString("FAKE_CUDA_DEVICES=%1").arg(set.oldestCapability), "FAKE_CUDA_MIB=16"});
            const QJsonDocument listed =
                QJsonDocument::fromJson(runProgram({"devices", "--json"}, {}, machine).out);
            QCOMPARE(listed["devices"][0]["kernels_cuda"], QString::number(set.cuda));
            const Outcome measured = runProgram({"bench", "memory", "--effort", "0.001"}, {}, machine);
            QVERIFY2(measured.exitCode == 0, qPrintable(measured.err));
        }
    }

    void askingForASetThatIsNotThereIsAnError()
    {
        const Outcome outcome = runProgram({"bench"}, {}, withFakeDriver({"WARPBENCH_KERNELS=11"}));
        QCOMPARE(outcome.exitCode, 3);
        VERIFY_CONTAINS(outcome.err, "WARPBENCH_KERNELS is 11");
    }
};

QTEST_GUILESS_MAIN(KernelSetsTest)
#include "tst_kernel_sets.moc"
