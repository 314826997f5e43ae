#include "core/align/settings.h"
#include "core/job/time_left.h"
#include "core/job/worker_process.h"
#include "core/project/project.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"

#include <QSignalSpy>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

WorkOrder orderFor(const Scratch& scratch, const QString& query)
{
    align::Settings settings;
    settings.referencePath = scratch.write("r.fa", ">r\nACGTTGCA\n");
    settings.queryPaths = {query};
    settings.device.kind = DeviceChoice::Kind::Cpu;
    return {{align::jobKind, settings.toJson()}, scratch.path("p.wbproj")};
}

/// Runs the event loop until the job ends, and says how it did.
QString outcomeAfter(WorkerProcess& worker, const std::function<void()>& action)
{
    QString outcome;
    const QObject context;
    QObject::connect(&worker, &WorkerProcess::finished, &context,
                     [&](qint64 id) { outcome = QString("run %1").arg(id); });
    QObject::connect(&worker, &WorkerProcess::failed, &context,
                     [&](const Error& error) { outcome = error.message(); });
    QObject::connect(&worker, &WorkerProcess::cancelled, &context, [&] { outcome = "cancelled"; });
    action();
    return QTest::qWaitFor([&] { return !outcome.isEmpty(); }, 60'000) ? outcome : "still running";
}

} // namespace

class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void theTimeLeftFollowsEachPhasesOwnPace()
    {
        TimeLeft left;
        const auto at = [&](int seconds, const Progress& progress) {
            return left.after(progress, TimeLeft::Clock::time_point(std::chrono::seconds(seconds)));
        };
        QCOMPARE(at(100, {"Align", 0.2}), "");
        QCOMPARE(at(101, {"Align", 0.21}), "");
        QCOMPARE(at(105, {"Read", 0.5}), "");
        QCOMPARE(at(120, {"Align", 0.3}), "about 2 min left");
        QCOMPARE(at(125, {"Read", 0.85}), "about 10 s left");
        QCOMPARE(at(130, {"Read", std::nullopt}), "");
        QCOMPARE(at(140, {"Read", 0}), "");
        QCOMPARE(at(212, {"Read", 0.01}), "about 2 h left");
    }

    void eventsSurviveTheWire()
    {
        const QList<WorkerEvent> events{Progress{"a\nb", 0.5},
                                        Progress{"pipe", std::nullopt},
                                        Notice{true, "é"},
                                        RunSaved{7},
                                        Error(ErrorCode::GpuMemory, "what", "how"),
                                        Cancelled()};
        for (const WorkerEvent& event : events) {
            const QByteArray line = encodeEvent(event);
            QCOMPARE(line.count('\n'), 1);
            QCOMPARE(encodeEvent(decodeEvent(line).value_or(RunSaved{})), line);
        }
        QVERIFY(!decodeEvent("a library's warning\n"));
    }

    void aJobEndsInASavedRunOrAnError()
    {
        const Scratch scratch;
        WorkerProcess worker(programPath());
        const WorkOrder order = orderFor(scratch, scratch.path("r.fa"));
        QCOMPARE(outcomeAfter(worker, [&] { worker.start(order); }), "run 1");
        VERIFY_CONTAINS(outcomeAfter(worker, [&] { worker.start(orderFor(scratch, "absent.fa")); }),
                        "absent.fa: there is no such file");
        VERIFY_CONTAINS(outcomeAfter(worker, [&] { worker.start({{"juggle", {}}, order.projectPath}); }),
                        "does not know jobs of the kind");
        QCOMPARE(Project::open(order.projectPath).runs().size(), 1);
    }

    void aLargeReferenceIsKeptUntilItChanges()
    {
        const Scratch scratch;
        const QByteArray bases = "ACGTTGCAAGGCTTAACCGGATATCGCGTAGCTAGGATCC";
        const auto writeReference = [&](const QByteArray& name) {
            QFile file(
                scratch.write("large.fa", '>' + name + '\n' + bases + QByteArray(17 << 20, 'N') + '\n'));
            return file.open(QIODevice::Append) &&
                   file.setFileTime(QDate(2020, 1, 1).startOfDay(), QFile::FileModificationTime);
        };
        WorkOrder order = orderFor(scratch, scratch.write("q.fa", ">q\n" + bases + '\n'));
        align::Settings settings = align::Settings::fromJson(order.request.settings);
        settings.referencePath = scratch.path("large.fa");
        settings.outputPath = scratch.path("matches");
        settings.match.onlyAcgt = settings.format.alwaysNames = true;
        order.request.settings = settings.toJson();
        order.mayStay = true;

        WorkerProcess worker(programPath());
        QStringList phases;
        connect(&worker, &WorkerProcess::progressed,
                [&](const Progress& progress) { phases << progress.phase; });
        const auto readsReference = [&](const WorkOrder& next) {
            phases.clear();
            return outcomeAfter(worker, [&] { worker.start(next); }).startsWith("run") &&
                   phases.contains("Read the reference");
        };
        QVERIFY(writeReference("one") && readsReference(order));
        QVERIFY(!worker.isRunning());
        const qint64 first = worker.processId();
        QVERIFY(!readsReference(order));
        QCOMPARE(worker.processId(), first);
        const QList<Run> runs = Project::open(order.projectPath).runs();
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0].inputs.front().checksum, runs[1].inputs.front().checksum);
        VERIFY_CONTAINS(readFile(scratch.path("matches")), "one");

        QVERIFY(writeReference("other") && readsReference(order));
        VERIFY_CONTAINS(readFile(scratch.path("matches")), "other");

        order.mayStay = false;
        QVERIFY(readsReference(order));
        QCOMPARE(worker.processId(), 0);
    }

    void evenAStuckJobCanBeCancelled()
    {
        const Scratch scratch;
        WorkerProcess worker(programPath());
        QSignalSpy progress(&worker, &WorkerProcess::progressed);
        const Pipe idle(scratch);
        worker.start(orderFor(scratch, idle.path()));
        QVERIFY(progress.wait(30'000));
        QCOMPARE(outcomeAfter(worker, [&] { worker.cancel(); }), "cancelled");
        QVERIFY(!QFile::exists(scratch.path("p.wbproj")));
    }

    void aKilledWorkerIsAnError()
    {
        const Scratch scratch;
        WorkerProcess worker(programPath());
        QSignalSpy progress(&worker, &WorkerProcess::progressed);
        const Pipe idle(scratch);
        worker.start(orderFor(scratch, idle.path()));
        QVERIFY(progress.wait(30'000));
        VERIFY_CONTAINS(outcomeAfter(worker, [&] { killProcess(worker.processId()); }),
                        "stopped unexpectedly");
    }

    void aMissingWorkerIsAnError()
    {
        const Scratch scratch;
        WorkerProcess worker(scratch.path("absent"));
        VERIFY_CONTAINS(outcomeAfter(worker, [&] { worker.start(orderFor(scratch, "q")); }), "Cannot start");
    }
};

QTEST_GUILESS_MAIN(WorkerTest)
#include "tst_worker.moc"
