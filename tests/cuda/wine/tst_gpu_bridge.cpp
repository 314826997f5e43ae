// A Windows program under Wine, on the real runtimes and driver.

#include "tests/support/real_gpu.h"
#include "tests/support/traces.h"
#include "tests/support/wine_prefix.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace warpbench;
using namespace warpbench::test;
using trace::Kind;

class GpuBridgeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        std::unique_ptr<gpu::Gpu> gpu;
        openGpuOrSkip(gpu);
    }

    void aKernelGivesTheRightResult_data()
    {
        QTest::addColumn<QString>("version");
        QTest::newRow("12") << "12";
        QTest::newRow("13") << "13";
    }

    void aKernelGivesTheRightResult()
    {
        QFETCH(QString, version);
        if (QJsonDocument::fromJson(runProgram({"wine", "status", "--json"}).out)["runtimes"][version] == "")
            QSKIP("That Linux runtime is not installed.");
        const QStringList command{"--", clientPath("gpu_" + version + ".exe"), clientPath("gpu.fatbin")};
        const QStringList expected{"node on another Wine thread", "node on another Wine thread",
                                   "1000000 values are right", "memory of type 2 and then 99",
                                   "loading by path gives 0"};
        const QString file = m_scratch.path(version + ".wbtrace");
        for (const QStringList& options : {QStringList(), QStringList{"-o", file}}) {
            const Outcome outcome = runProgram(QStringList{"wine", "run"} + options + command);
            QCOMPARE(linesPrintedIn(outcome), expected);
            QCOMPARE(outcome.exitCode, 0);
        }

        const SavedTrace saved(file);
        QCOMPARE(saved.notices(), "");
        QCOMPARE(linesOf(saved.trace, Kind::RuntimeCall).size(), 28);
        QCOMPARE(linesOf(saved.trace, Kind::DriverCall).size(), 1);
        QStringList launchers;
        for (const trace::EventIndex kernel : eventsOf(saved.trace, Kind::Kernel)) {
            for (const trace::EventIndex call : eventsOf(saved.trace, Kind::RuntimeCall)) {
                if (saved.trace.events[call].correlation == saved.trace.events[kernel].correlation)
                    launchers << trace::shortName(saved.trace, saved.trace.events[call]);
            }
        }
        QCOMPARE(launchers, (QStringList{"__cudaLaunchKernel", "cudaGraphLaunch", "cudaGraphLaunch"}));
    }

private:
    Scratch m_scratch;
    WinePrefix m_prefix;
};

QTEST_GUILESS_MAIN(GpuBridgeTest)
#include "tst_gpu_bridge.moc"
