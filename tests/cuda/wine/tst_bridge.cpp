// Windows programs under real Wine, on Linux libraries that print what reaches them.

#include "core/doctor/binary/binary.h"
#include "core/job/command_line.h"
#include "core/trace/describe.h"
#include "core/trace/settings.h"
#include "core/wine/bridge.h"
#include "core/wine/contract.h"
#include "tests/support/toolchain.h"
#include "tests/support/traces.h"
#include "tests/support/wine_prefix.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using trace::Kind;

namespace {

Outcome runClient(const QString& name, const QStringList& arguments = {}, const QStringList& options = {})
{
    return runProgram(QStringList{"wine", "run"} + options + QStringList{"--", clientPath(name)} + arguments);
}

/// What each of the bridge's messages is about.
QStringList subjectsIn(const QString& messages)
{
    QStringList subjects = messages.split('\n').filter(wine::signature);
    return subjects.replaceInStrings(QRegularExpression(R"(^.*?bridge: (\S+) .*)"), R"(\1)");
}

QSet<QString> exportsOf(const QString& path)
{
    return doctor::readBinary(path, doctor::Binary::Depth::Symbols).exports;
}

} // namespace

class BridgeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!isInstalled("wine"))
            QSKIP("Wine is not installed.");
        WinePrefix::useEchoes();
        const Outcome first = runClient("driver.exe", {"nothing", R"(a "b" \ $HOME %PATH%)", "--trace"});
        VERIFY_CONTAINS(first.err, "The Wine bridge was installed in " + m_prefix.path());
        QCOMPARE(linesPrintedIn(first), (QStringList{R"(a "b" \ $HOME %PATH%)", "--trace"}));
        QCOMPARE(first.exitCode, 7);
    }

    void theDriverGetsWhatWasMeant_data()
    {
        QTest::addColumn<QStringList>("expected");
        QTest::newRow("values") << QStringList{
            "cuLaunchKernel 1 2 3 4 5 6 7 0x8 9 0xa", "cuTexRefSetMipmapLevelClamp 0x1 0.25 -1e+09",
            "cuIpcOpenMemHandle a z 1", "cuMemAdvise 139716164221082 1099511627776 5 1 -2"};
        QTest::newRow("longs") << QStringList{"nvmlDeviceGetCpuAffinityWithinScope 2 1", "1 2 3 99", "77 2"};
        QTest::newRow("paths") << QStringList{"read addition", "read addition", "read addition",
                                              "digraph 301"};
        QTest::newRow("variable") << QStringList{"cuInit sees 1,0", "cuInit sees all"};
        QTest::newRow("functions") << QStringList{"cuCtxCreate 1000 gives 2",
                                                  "cuCtxCreate",
                                                  "cuCtxCreate_v2",
                                                  "cuCtxCreate_v2",
                                                  "cuCtxCreate_v3",
                                                  "cuCtxCreate_v3",
                                                  "cuCtxCreate 12050 gives 1", // The fake lacks that form.
                                                  "cuStreamQuery",
                                                  "cuStreamQuery_ptsz",
                                                  "cuStreamQuery 6000 gives 2",
                                                  "cuCtxCreate_v2",
                                                  "cuStreamQuery 14000 gives 1",
                                                  "cuNoSuchThing 12000 gives 1",
                                                  "1 1"};
        QTest::newRow("callbacks") << QStringList{
            "host function on another Wine thread", "0x5 719 0x6 another Wine thread",
            "destructor on another Wine thread",    "0x7 1 careful 7",
            "occupancy on the main thread",         "128 1"};
        QTest::newRow("graphs") << QStringList{"1 1", "node on another Wine thread",
                                               "node on another Wine thread",
                                               "general node on another Wine thread", "1 4096"};
        QTest::newRow("exports") << QStringList{"cuInit 1", "cuEventElapsedTime_v2 0", "cuD3D9GetDevice 1"};
        QTest::newRow("plugin") << QStringList{"801"};
        QTest::newRow("together") << QStringList{"500"};
        QTest::newRow("ending") << QStringList{"ending"};
    }

    void theDriverGetsWhatWasMeant()
    {
        QFETCH(QStringList, expected);
        const Outcome outcome = runClient("driver.exe", {QTest::currentDataTag()});
        QCOMPARE(linesPrintedIn(outcome), expected);
        QCOMPARE(outcome.exitCode, 7);
    }

    void eachRuntimeReachesItsOwnVersion_data()
    {
        QTest::addColumn<QString>("version");
        QTest::newRow("12") << "12";
        QTest::newRow("13") << "13";
    }

    /// Programs bring NVIDIA's own DLL, which Wine finds first.
    void eachRuntimeReachesItsOwnVersion()
    {
        QFETCH(QString, version);
        const QString program =
            copyTo(clientPath("runtime_" + version + ".exe"), m_scratch.path(version + "/a.exe"));
        compile(mingw64, "int cudaRuntimeGetVersion() { return 35; }",
                m_scratch.path(version + "/CUDART64_" + version + ".dll"), {"-shared"});
        const Outcome outcome = runProgram({"wine", "run", "--", program});
        const QStringList expected{"CUDA " + version,
                                   "__cudaRegisterFunction 0x1 0x2 add -1 10",
                                   "__cudaPushCallConfiguration 1 2 3 4 5 6 7 0x8",
                                   "cudaLaunchKernel_ptsz 3 6 2.5 7",
                                   "some error",
                                   "cudaMemset3D 0x1 2 4 5 6 8",
                                   "8 32 2",
                                   "0x3 99",
                                   "host function on another Wine thread",
                                   "cuStreamQuery_ptsz",
                                   "801 801 801 0"};
        QCOMPARE(linesPrintedIn(outcome), expected);
        QCOMPARE(outcome.exitCode, 0);
    }

    void whatCannotBeBridgedIsNamedOnce()
    {
        const Outcome outcome = runClient("driver.exe", {"refusals"});
        QCOMPARE(linesPrintedIn(outcome), (QStringList{"801 801 801 3", "801 801 801 3"}));
        QCOMPARE(subjectsIn(outcome.err),
                 (QStringList{"cuD3D11GetDevice", "cuGetExportTable", "cuMemFree_v2", "nvmlShutdown"}));
        VERIFY_CONTAINS(outcome.err, "cuMemFree_v2 is not supported: this machine's libcuda.so.1 lacks it");
        VERIFY_CONTAINS(runProgram({"doctor", "--log", "-"}, outcome.err.toUtf8()).out,
                        "undocumented tables");
    }

    void aMissingRuntimeIsNamed()
    {
        const Outcome outcome = runClient("runtime_12.exe", {}, {"--env", "WARPBENCH_CUDART_12=/nowhere.so"});
        VERIFY_CONTAINS(outcome.err, "cudart64_12.dll needs Linux's libcudart.so.12");
        QVERIFY(outcome.out.isEmpty() && outcome.exitCode != 0);
        VERIFY_CONTAINS(runProgram({"doctor", "--log", "-"}, outcome.err.toUtf8()).out,
                        "needs a Linux runtime");
    }

    /// By the export tables of NVIDIA's own libraries, which the generator never sees.
    void everyFunctionIsExported()
    {
        QMap<QString, QString> libraries{
            {"cudart64_12", WARPBENCH_WHEELS "/nvidia/cuda_runtime/lib/libcudart.so.12"},
            {"cudart64_13", WARPBENCH_WHEELS "/nvidia/cu13/lib/libcudart.so.13"}};
        if (QFile::exists(WARPBENCH_DRIVER_STUB)) // The toolkit's wheels have none.
            libraries["nvcuda"] = WARPBENCH_DRIVER_STUB;
        static const QRegularExpression onWindows("^(?!.*(EGL|Egl|VDPAU))(__)?cu");
        for (const auto& [dll, path] : libraries.asKeyValueRange()) {
            const QSet<QString> thunks = exportsOf(wine::bridgeFile(dll + ".dll"));
            QStringList names = exportsOf(path).values().filter(onWindows);
            QVERIFY(names.size() > 400);
            names.removeIf([&](const QString& name) {
                return thunks.contains("bridge_" + name) || thunks.contains("refused_" + name);
            });
            QCOMPARE(names.join(' '), "");
        }
    }

    void aTraceHasEveryCall()
    {
        const QString file = m_scratch.path("driver.wbtrace");
        QCOMPARE(runClient("driver.exe", {"refusals"}, {"-o", file}).exitCode, 7);
        const SavedTrace saved(file);
        QStringList calls = linesOf(saved.trace, Kind::DriverCall);
        calls.replaceInStrings(QRegularExpression("0x[0-9a-f]{4,}"), "P");
        const QStringList expected{
            "cuD3D11GetDevice CUDA_ERROR_NOT_SUPPORTED",
            R"(cuGetExportTable(ppExportTable=P, *pExportTableId={bytes=""}) CUDA_ERROR_NOT_SUPPORTED)",
            "cuMemFree_v2(dptr=0x1) CUDA_ERROR_NOT_SUPPORTED",
            "nvmlShutdown NVML_ERROR_NOT_SUPPORTED",
            "cuDeviceGetCount(*count=3)",
            R"(cuModuleLoad(module=NULL, fname="C:\none.ptx") CUDA_ERROR_FILE_NOT_FOUND)"};
        QCOMPARE(calls.mid(4), expected);
        QCOMPARE(saved.trace.processes.value(0).name, "driver.exe");
        QCOMPARE(subjectsIn(saved.notices()).size(), 4);
        QCOMPARE(saved.run.notices.size(), 4);
        QCOMPARE(argumentsOf(trace::settingTable(), saved.run.request.settings).mid(0, 5),
                 (QStringList{"wine", "run", "--trace", "--prefix", m_prefix.path()}));
    }

    void traceRecordKnowsAWindowsProgram()
    {
        const QString file = m_scratch.path("runtime.wbtrace");
        QCOMPARE(runProgram({"trace", "record", "-o", file, "--", clientPath("runtime_13.exe")}).exitCode, 0);
        QStringList calls = linesOf(SavedTrace(file).trace, Kind::RuntimeCall);
        calls.replaceInStrings(QRegularExpression("0x[0-9a-f]{4,}"), "P");
        const QStringList expected{
            "__cudaPushCallConfiguration(gridDim={1, 2, 3}, blockDim={4, 5, 6}, sharedMem=7, stream=0x8, "
            "returned=0)",
            "cudaLaunchKernel_ptsz(func=NULL, gridDim={1, 2, 3}, blockDim={4, 5, 6}, args=P, sharedMem=7, "
            "stream=NULL) "
            "cudaErrorInvalidConfiguration",
            R"(cudaGetErrorString(error=cudaErrorInvalidConfiguration, returned="some error"))"};
        QCOMPARE(calls.mid(3, 3), expected);
        QCOMPARE(calls.size(), 15);
    }

    void aChildThatOutlivesTheProgramIsMentioned()
    {
        VERIFY_CONTAINS(runClient("driver.exe", {"child"}, {"-o", m_scratch.path("child.wbtrace")}).err,
                        "left 1 process running");
    }

    void plainWineFindsTheInstalledBridge()
    {
        const ProcessResult result = runProcess({"wine", {clientPath("driver.exe"), "variable"}, 120}, {});
        VERIFY_CONTAINS(result.output, "cuInit sees 1,0");
    }

    void aMissingProgramOrWineIsNamed()
    {
        VERIFY_CONTAINS(runProgram({"wine", "run", "--", "./none.exe"}).err, "there is no such program");
        const Outcome outcome =
            runProgram({"wine", "run", "--", clientPath("driver.exe")}, {}, {"PATH=/nowhere"});
        VERIFY_CONTAINS(outcome.err, "Wine is not installed");
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(runProgram({"wine", "run"}).exitCode, 2);
        QCOMPARE(runProgram({"wine", "uninstall"}).exitCode, 2);
    }

private:
    Scratch m_scratch;
    WinePrefix m_prefix;
};

QTEST_GUILESS_MAIN(BridgeTest)
#include "tst_bridge.moc"
