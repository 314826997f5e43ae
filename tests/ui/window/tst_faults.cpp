// Each kind of job meets each fault. The window must say what to do, keep its runs, and do the next job.

#include "tests/support/strains.h"
#include "tests/support/system.h"
#include "tests/ui/window_fixture.h"

#include <QComboBox>
#include <QProgressBar>

using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

constexpr const char* fasta = ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n";

QList<qint64> childrenOf(qint64 process)
{
    QList<qint64> children;
    for (const QByteArray& id : readFile(QString("/proc/%1/task/%1/children").arg(process)).split(' ')) {
        if (!id.isEmpty())
            children << id.toLongLong();
    }
    return children;
}

void chooseDevice(const FreshWindow& window, const QString& device)
{
    findLabelled<QComboBox>(*window, "Device").setCurrentText(device);
}

void align(const FreshWindow& window, const QString& device)
{
    const QString path = window.scratch.write("g.fa", fasta);
    window->openFiles({path, path});
    click(*window, "What matches exactly?");
    chooseDevice(window, device);
    click(*window, "Align");
}

/// `spoil` runs once the window has seen the GPU and has a run to lose.
void startSpoilt(const FreshWindow& window, const QString& page, const std::function<void()>& spoil,
                 const QString& steps)
{
    align(window, "CPU");
    QCOMPARE(window.label("Matches"), "1");
    window.goTo("Devices");
    QCOMPARE(window.label("Memory"), "16 MiB");
    spoil();
    const QString device = qEnvironmentVariableIsSet("LD_PRELOAD") ? "CPU" : "GPU";
    if (page == "Genomes") {
        align(window, device);
    } else if (page == "Map" || page == "Call variants") {
        window.goTo("Genomes");
        click(*window, page == "Map" ? "Where do these go?" : "What differs?");
        chooseDevice(window, device);
        click(*window, page);
    } else if (page == "Identity") {
        const QString folder = window.scratch.path("strains");
        QDir().mkpath(folder);
        QRandomGenerator random(1);
        const QByteArray genome = randomBases(random, 5000);
        for (const char* name : {"strains/a.fa", "strains/b.fa"})
            window.scratch.write(name, asFasta({Strain(random, genome, 0.01).bases}));
        window->openFiles({folder});
        chooseDevice(window, device);
        click(*window, "Compare all");
    } else if (page == "Kernels" &&
               device == "CPU") { // The fake driver runs no kernel of the lab, so a search is replayed.
        window->openFiles({window.scratch.write(
            "cache.json",
            R"({"tune_params_keys": ["x"], "tune_params": {"x": [7]}, "cache": {"7": {"x": 7, "time": 1}}})")});
    } else if (page == "Benchmarks") {
        window.benchmarkMemory();
    } else if (page == "Trace") {
        window.record(steps);
    } else {
        window.goTo(page);
        if (page == "Health")
            findLabelled<QComboBox>(*window, "Duration").setCurrentText("1s");
        click(*window, QMap<QString, QString>{{"Devices", "Save a snapshot"},
                                              {"Health", "Start the test"},
                                              {"Kernels", "Tune"},
                                              {"Doctor", "Check this machine"}}[page]);
    }
}

void requireGoingOn(const FreshWindow& window)
{
    QTRY_VERIFY_WITH_TIMEOUT(!window->findChild<QProgressBar*>()->isVisible(), patienceMs);
    choose(*window, "Runs", "g against g");
    QCOMPARE(window.label("Matches"), "1");
    window.goTo("Genomes");
    click(*window, "Try the example");
    QVERIFY(window.says("example-assembly against"));
}

void addPages()
{
    QTest::addColumn<QString>("page");
    for (const char* page : {"Genomes", "Map", "Call variants", "Identity", "Devices", "Benchmarks", "Health",
                             "Kernels", "Trace", "Doctor"})
        QTest::newRow(page) << page;
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

private slots:
    void theWorkerIsKilled_data() { addPages(); }

    void theWorkerIsKilled()
    {
        QFETCH(const QString, page);
        const FreshWindow window;
        startSpoilt(window, page, [] { useFakeDriver("FAKE_CUDA_HANG=1"); }, "start calls hang");
        findNamed<QProgressBar>(*window);
        QList<qint64> started;
        const bool startsAProgram = page == "Trace" || page == "Doctor";
        QVERIFY(QTest::qWaitFor(
            [&] {
                for (const qint64 worker : childrenOf(QCoreApplication::applicationPid()))
                    started << childrenOf(worker);
                return !startsAProgram || !started.isEmpty();
            },
            patienceMs));
        useFakeDriver("FAKE_CUDA_HANG=0");
        std::ranges::for_each(childrenOf(QCoreApplication::applicationPid()), killProcess);

        VERIFY_CONTAINS(window.banner("problem"), "stopped unexpectedly");
        VERIFY_CONTAINS(window.banner("problem"), "start it again");
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::none_of(started, isRunning), patienceMs);
        requireGoingOn(window);
    }

    void theDiskIsFull_data() { addPages(); }

    void theDiskIsFull()
    {
        QFETCH(const QString, page);
        const FreshWindow window;
        startSpoilt(window, page, [] { qputenv("LD_PRELOAD", WARPBENCH_FULL_DISK); }, "start calls");
        VERIFY_CONTAINS(window.banner("problem"), "Free some space");
        qunsetenv("LD_PRELOAD");
        requireGoingOn(window);
    }

    void theGpuHasNoMemoryLeft_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("words");
        for (const char* call : {"cuDevicePrimaryCtxRetain", "cuMemAlloc"}) {
            for (const char* page : {"Genomes", "Map", "Call variants", "Identity", "Benchmarks", "Health"})
                QTest::addRow("%s in %s", page, call) << page << call << "Close other programs that use";
            QTest::addRow("Doctor in %s", call) << "Doctor" << call << "See what is using it";
        }
        QTest::newRow("Devices, which needs none") << "Devices" << "cuDevicePrimaryCtxRetain" << "Recorded";
        QTest::newRow("Trace") << "Trace" << "cuMemAlloc" << "cudaErrorMemoryAllocation";
    }

    void theGpuHasNoMemoryLeft()
    {
        QFETCH(const QString, page);
        QFETCH(const QString, call);
        QFETCH(const QString, words);
        const FreshWindow window;
        startSpoilt(window, page, [&] { useFakeDriver("FAKE_CUDA_FAIL=" + call + "=2"); }, "start greedy");
        if (page == "Trace")
            clickRow(findNamed<QAbstractItemView>(*window, "Failed calls"), 0);
        QVERIFY(window.says(words));
        useFakeDriver("FAKE_CUDA_DEVICES=");
        requireGoingOn(window);
    }
};

QTEST_MAIN(FaultsTest)
#include "tst_faults.moc"
