// What must hold on both systems, and is reached differently on each.

#include "core/base/shell.h"
#include "core/base/system.h"
#include "core/job/worker_process.h"
#include "core/project/project.h"
#include "core/trace/settings.h"
#include "tests/support/system.h"
#include "tests/support/traces.h"

#include <QDirIterator>
#include <QSignalSpy>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr const char* genome = ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n";

} // namespace

class SystemTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("WARPBENCH_CUPTI", qPrintable(fakeCuptiPath())); }

    /// In Windows' text mode, Ctrl+Z ends the input and each line gains a carriage return.
    void theStandardStreamsCarryBytesUnchanged()
    {
        const Scratch scratch;
        QByteArray packed = gzipped(genome);
        packed.replace(4, 4, "\x1a\r\n\x1a"); // Its time stamp.
        const QString project = scratch.path("p");
        QCOMPARE(
            runProgram({"align", "-C", "--project", project, scratch.write("r.fa", genome), "-"}, packed).out,
            "> g\n       1         1        34\n");
        QCOMPARE(runProgram({"report", project, "-o", scratch.path("r.md")}).exitCode, 0);
        QVERIFY(!readFile(scratch.path("r.md")).contains('\r'));

        const QByteArray pdf = runProgram({"report", project, "--format", "pdf", "-o", "-"}).out;
        const qsizetype index =
            pdf.mid(pdf.lastIndexOf("startxref") + 9).trimmed().split('\n')[0].toLongLong();
        QCOMPARE(pdf.mid(index, 4), "xref");
    }

    /// The window's own tests link its libraries in another order than this program does.
    void theWindowsProgramStartsAndRunsTheExample()
    {
        const Scratch scratch;
        QProcess window;
        window.setProcessEnvironment(
            environmentWith({"QT_QPA_PLATFORM=offscreen", "WARPBENCH_DATA=" + scratch.path()}));
        window.start(QFileInfo(programPath()).dir().filePath("warpbench-gui"), {"--example"});
        const auto hasRun = [&] {
            QDirIterator file(scratch.path(), {"*.wbproj"}, QDir::Files, QDirIterator::Subdirectories);
            return file.hasNext() && !Project::open(file.next()).runs().isEmpty();
        };
        QTRY_VERIFY_WITH_TIMEOUT(window.state() == QProcess::NotRunning || hasRun(), 60'000);
        QVERIFY(!window.waitForFinished(1000) && hasRun());
        window.kill();
        window.waitForFinished();
    }

    void longPathsInAnyScriptServeForEveryKindOfFile()
    {
        const Scratch scratch;
        const QString deep = QString("Größe 基因组 🧬 данные %1 & a good deal more, to be long/").repeated(6);
        QVERIFY(deep.size() > 300 && QDir(scratch.path()).mkpath(deep));
        const auto in = [&](const char* name) { return scratch.path(deep + name); };
        const QString reference = scratch.write(deep + "ré.fa.gz", gzipped(genome));
        const Outcome aligned = runProgram({"align", "-C", "-o", in("匹配"), "--plot", in("图.png"),
                                            "--project", in("项目.wbproj"), reference, reference});
        QVERIFY2(aligned.exitCode == 0, qPrintable(aligned.err));
        QCOMPARE(readFile(in("匹配")), "> g\n       1         1        34\n");
        QVERIFY(readFile(in("图.png")).startsWith("\x89PNG"));
        QCOMPARE(runProgram({"report", in("项目.wbproj"), "-o", in("报告.html")}).exitCode, 0);
        VERIFY_CONTAINS(readFile(in("报告.html")), "ré against ré");

        runProgram({"trace", "record", "-o", in("след"), fakeProgramPath(), "start", "calls"});
        QCOMPARE(SavedTrace(in("след")).run.result["kernels"], 1);
        VERIFY_CONTAINS(runProgram({"runs", in("нет")}).err, in("нет") + ": there is no such file");
    }

    void aProjectTooDeepForSqliteSaysSo()
    {
        const Scratch scratch;
        const QString deep = (QString(99, 'd') + '/').repeated(6);
        QDir(scratch.path()).mkpath(deep);
        const Outcome outcome =
            runProgram({"doctor", "--log", "-", "--project", scratch.path(deep + "p")}, "x");
        QCOMPARE(outcome.err.contains("at most 504 bytes"), !isWindows);
        QCOMPARE(QFile::exists(scratch.path(deep + "p")), isWindows);
    }

    void theNullDeviceTakesOutput()
    {
        const Outcome outcome = runProgram({"align", "-C", "--example", "-o", QProcess::nullDevice()});
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.err));
    }

    void aCommandForCopyingPassesItsWordsUnchanged()
    {
        for (const char* word :
             {"two words", R"(C:\a folder\)", "a&b|c>d^e(f)", "it's $(x) `y`", "größe 基因"}) {
            const Outcome outcome = runTyped(commandLine({"warpbench", word}));
            VERIFY_CONTAINS(outcome.err, QString("'%1' is not a command").arg(word));
        }
        // moc cannot read quotes in a raw string.
        QCOMPARE(quotedForCmd(R"(a\"b %PATH%)").replace('"', '`'), R"(`a\\`\^``b `^%`PATH`^%``)");
    }

    void aJobsProgramAndItsChildrenEndWithIt_data()
    {
        QTest::addColumn<QString>("how");
        for (const char* how : {"finish", "cancel", "kill"})
            QTest::newRow(how) << how;
    }

    void aJobsProgramAndItsChildrenEndWithIt()
    {
        QFETCH(const QString, how);
        const Scratch scratch;
        trace::Settings settings;
        // Linux has no way to end the children of a program whose recorder is killed outright.
        const bool hasChild = isWindows || how != "kill";
        settings.command = QStringList{fakeProgramPath(), hasChild ? "child" : "id", "hang"};
        WorkerProcess worker(programPath());
        QString output;
        connect(&worker, &WorkerProcess::updated,
                [&](const QJsonObject& update) { output += update["output"].toString(); });
        QSignalSpy ended(&worker, &WorkerProcess::ended);
        worker.start({{trace::jobKind, settings.toJson()}, scratch.path("p")});
        QTRY_VERIFY_WITH_TIMEOUT(output.contains("waiting"), 30'000);
        const qint64 id = output.section('\n', 0, 0).toLongLong();
        QVERIFY(isRunning(id));

        if (how == "finish")
            worker.finish();
        else if (how == "cancel")
            worker.cancel();
        else
            killProcess(worker.processId());
        QVERIFY(ended.wait(30'000));
        QTRY_VERIFY(!isRunning(id));
        QCOMPARE(QFile::exists(scratch.path("p")), how == "finish");
    }
};

QTEST_GUILESS_MAIN(SystemTest)
#include "tst_system.moc"
