// What is particular to the files of each profiler.

#include "core/project/database.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "tests/core/trace/small_traces.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

class ProfilersTest : public QObject {
    Q_OBJECT

private slots:
    void memoryIsWhatPyTorchSaysItHolds()
    {
        QCOMPARE(smallRun("03_memory_held_before").result["peak_memory_bytes"].toInteger(), 8'657'043'456);
        QCOMPARE(smallRun("04_memory_no_address").result["peak_memory_bytes"].toInteger(), 419'430'400);
    }

    void timelinesOfJaxAndTensorFlowHaveGpuWork()
    {
        const Trace trace = importTrace(pathOf("06_xla_gpu"), {}).trace;
        QCOMPARE(linesOf(trace, Kind::Kernel),
                 (QStringList{"add_fusion(grid 256, block 128, 16 registers)",
                              "dot_fusion(grid 256, block 128, 16 registers)"}));
        QCOMPARE(summarise(trace, allTime).bytesToGpu, 1 << 20);
        QCOMPARE(summarise(trace, allTime).busyNs, 800'000);

        const QByteArray names =
            R"({"ph":"M","name":"process_name","pid":1,"args":{"name":"/gpu:0/stream:all Compute"}},
                                    {"ph":"M","name":"process_name","pid":2,"args":{"name":"/gpu:0/stream:12 Compute"}})";
        const QByteArray events =
            R"({"ph":"X","cat":"Op","name":"MatMul","pid":1,"ts":5,"dur":7,"args":{"op":"MatMul"}},
                                     {"ph":"X","cat":"Op","name":"MatMul","pid":2,"ts":5,"dur":7,"args":{"op":"MatMul"}})";
        const Run run = runFrom({m_scratch.write("tf.json", '[' + names + ',' + events + ']')});
        QCOMPARE(run.result["kernels"], 1);
        QCOMPARE(breakdownIn(run).operators.value(0).gpuNs, 7000);
        VERIFY_CONTAINS(
            messageFrom([&] { runFrom({m_scratch.write("tf.json", '[' + events + ',' + names + ']')}); }),
            "only after");
    }

    void quotesInANameLoseNoEvent()
    {
        for (const char* name : {"07_quotes_in_name", "07_odd_quotes_in_name"}) {
            const Run run = smallRun(name);
            QCOMPARE(run.result["gpu_busy_ns"], 200'000);
            QVERIFY(noticesOf(run).startsWith("1 event has quotes"));
            QVERIFY(!run.result.contains("cut_off"));
        }
    }

    void whatWasNotTimedIsNotCounted()
    {
        const Run untimed = smallRun("08_zero_timestamp");
        QCOMPARE(untimed.result["duration_ns"], 210'000);
        QCOMPARE(untimed.result["dropped"], 1);
        const Run unrecorded = smallRun("14_launches_without_gpu_records");
        VERIFY_CONTAINS(noticesOf(unrecorded), "2 launches have no GPU records");
        QVERIFY(unrecorded.result["gpu_busy_ns"].isNull());
        QCOMPARE(describe(unrecorded).figures.front().value, "Unknown");
    }

    void shapesAndCollectivesAreKeptThroughAnExport()
    {
        const QString copy = m_scratch.path("copy.json");
        exportTrace(importTrace(pathOf("09_operator_shapes"), {}).trace, allTime, ExportFormat::ChromeJson,
                    {copy}, {});
        VERIFY_CONTAINS(QString(readFile(copy)), R"("Input Dims":[[512,1024],[1024,64]])");
        const Breakdown breakdown = breakdownIn(runFrom({copy}));
        QCOMPARE(breakdown.operators.size(), 1);
        QCOMPARE(breakdown.operators[0].inputs, "float 512×1024, float 1024×64");
        QCOMPARE(breakdown.operators[0].teraflops, 2.0 * 512 * 1024 * 64 / 100e-6 / 1e12);
        QCOMPARE(breakdown.collectives.value(0).name, "allreduce");
        QCOMPARE(breakdown.collectives.value(0).bytes, 4'000'000);
        QCOMPARE(breakdown.communication.exposedNs, 300'000);
    }

    void nsysExportsItsOwnReports()
    {
        if (isWindows)
            QSKIP("The stand-in for nsys is a shell script.");
        const QString report = m_scratch.write("-a report.nsys-rep", "NVIDIA Tegra Profiler Report");
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", QFile::encodeName(QFileInfo(report).path()));
        VERIFY_CONTAINS(messageFrom([&] { importTrace(report, {}); }), "Nsight Systems' own format");

        Database(m_scratch.path("nsys.db"), Database::Mode::Create)
            .execute("CREATE TABLE StringIds(id, value)");
        QFile::setPermissions(
            m_scratch.write("nsys", "#!/bin/sh\ntest -f \"$6\" && /bin/cp \"$0.db\" \"$5\"\n"),
            QFile::ReadOwner | QFile::ExeOwner);
        QCOMPARE(importTrace(report, {}).source, "Nsight Systems");
        QFile::remove(m_scratch.path("nsys.db"));
        VERIFY_CONTAINS(messageFrom([&] { importTrace(report, {}); }), "nsys could not export");
    }

    void otherFormatsAreNamed()
    {
        const QString path = m_scratch.write("profile.xplane.pb", "\n\x11");
        QVERIFY(isImportable(path));
        VERIFY_CONTAINS(messageFrom([&] { importTrace(path, {}); }), "XPlane");
        for (const char* text :
             {R"({"rocprofiler-sdk-tool":[{}]})",
              R"([{"ph":"M","name":"process_name","pid":2,"args":{"name":"CPU HIP API"}}])"})
            VERIFY_CONTAINS(messageFrom([&] { importTrace(m_scratch.write("results.json", text), {}); }),
                            "rocprof");
    }

private:
    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(ProfilersTest)
#include "tst_profilers.moc"
