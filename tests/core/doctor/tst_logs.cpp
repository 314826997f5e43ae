// data/doctor-logs.jsonl is model-written and model-labelled, after the public reports that it cites. So is
// data/doctor-shapes.tsv, whose rows are a cause and the lines of a log.

#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/log/log_reader.h"
#include "tests/support/findings.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTest>

using namespace warpbench;
using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

/// As a terminal or a CI service would have changed it. Lines break anywhere but inside a number.
QByteArray pasted(const QByteArray& log, qsizetype width, const QByteArray& before, const QByteArray& after)
{
    const auto isInNumber = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
    const QByteArray noise =
        QByteArray(
            "[ 42%] Building CUDA object src/CMakeFiles/app.dir/kernel.cu.o\nstep 7, loss 0.35, error 35\n")
            .repeated(20);
    QByteArray text;
    for (QByteArray line : (noise + log + '\n' + noise).split('\n')) {
        while (!line.isEmpty()) {
            qsizetype length = std::min(width, line.size());
            while (length < line.size() && isInNumber(line[length - 1]) && isInNumber(line[length]))
                ++length;
            text += before + line.left(length) + after;
            line.remove(0, length);
        }
    }
    return text;
}

QString stackIn(const QByteArray& log)
{
    Snapshot snapshot;
    snapshot.facts = readLog(log);
    const QList<StackLink> stack = stackOf(snapshot, diagnose(snapshot));
    return stack[1].value + ", " + stack[2].value + ", " + stack[3].value;
}

} // namespace

class LogsTest : public QObject {
    Q_OBJECT

private slots:
    void theCauseComesFirstHoweverItWasPasted_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("cause");
        for (const QByteArray& line : readFile(dataPath("doctor-logs.jsonl")).trimmed().split('\n')) {
            const QJsonDocument json = QJsonDocument::fromJson(line);
            QTest::newRow(qPrintable(json["id"].toString()))
                << json["log"].toString().toUtf8() << json["cause"].toString();
        }
    }

    void theCauseComesFirstHoweverItWasPasted()
    {
        QFETCH(const QByteArray, log);
        const Finding first = findingsIn(log).front();
        QTEST(first.cause, "cause");
        QVERIFY(first.cause == "none" || (!first.evidence.isEmpty() && !first.fixes.isEmpty()));
        QCOMPARE(first.check.isEmpty(), first.isCertain);
        QTEST(findingsIn(pasted(log, 80, "2026-01-02T03:04:05.678Z ", "\r\n")).front().cause, "cause");
        QTEST(findingsIn(pasted(log, 37, "\x1b[1;31m", "\x1b[0m\n")).front().cause, "cause");
        QTEST(findingsIn(pasted(log, 200, "#12 3.456 │ ", " │\n")).front().cause, "cause");
    }

    void aSnapshotKeepsTheCause_data() { theCauseComesFirstHoweverItWasPasted_data(); }

    void aSnapshotKeepsTheCause()
    {
        QFETCH(const QByteArray, log);
        const Scratch scratch;
        Snapshot snapshot;
        snapshot.facts = readLog(log);
        saveSnapshot(snapshot, {scratch.path("s.json")});
        QTEST(diagnose(loadSnapshot(scratch.path("s.json"))).front().cause, "cause");
    }

    void shapesAreReadInAnyWording_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("cause");
        for (const QByteArray& line : readFile(dataPath("doctor-shapes.tsv")).trimmed().split('\n')) {
            const QByteArrayList cells = line.split('\t');
            QTest::newRow(cells[1].left(70).constData()) << cells.mid(1).join('\n') << QString(cells[0]);
        }
    }

    void shapesAreReadInAnyWording()
    {
        QFETCH(const QByteArray, log);
        const Finding first = findingsIn(log).front();
        QTEST(first.cause, "cause");
        QVERIFY(!first.evidence.isEmpty());
        QVERIFY(first.cause == "none" ||
                std::ranges::any_of(first.fixes, [](const Fix& fix) { return !fix.commands.isEmpty(); }));
        QTEST(findingsIn(pasted(log, 400, "2026-01-02T03:04:05.678Z \x1b[31m", "\r\n")).front().cause,
              "cause");
        QTEST(findingsIn("### Steps\n```\n" + pasted(log, 400, "> ", "\n") + "```\nThanks!").front().cause,
              "cause");
    }

    void anUnknownErrorIsShownWithWhatIsKnown()
    {
        const Finding finding =
            findingsIn("TF-TRT Warning: Could not find TensorRT\nstep 1\nstep number 2\nstep number 3\n"
                       "error: cudaGraphLaunch gave cudaErrorLossyQuery\nmake: *** [all] Error 1")
                .front();
        QCOMPARE(finding.cause, "unexplained");
        VERIFY_CONTAINS(finding.summary, "cudaErrorLossyQuery from cudaGraphLaunch");
        QCOMPARE(finding.evidence.front(), "error: cudaGraphLaunch gave cudaErrorLossyQuery");
        QVERIFY(!finding.isCertain && finding.check.startsWith("nvidia-smi"));
    }

    void theStackShowsOnlyWhatTheLogSays()
    {
        const QByteArray log = "Driver/library version mismatch\nNVRM version: Kernel Module 535.54.03\n";
        QCOMPARE(stackIn(log), "535.54.03, Unknown, Unknown");
        QCOMPARE(stackIn(log + "rc nvidia-driver-525 525.60.13-1\nii nvidia-driver-535 535.86.05-1"),
                 "535.54.03, 535.86.05, Unknown");
        QCOMPARE(stackIn("| CUDA | 11.8 |"), "Unknown, Unknown, CUDA 11.8");
        QCOMPARE(stackIn("Driver Version : 535.54.03\nCUDA Version : 12.2"), "535.54.03, 535.54.03, Unknown");
    }

    void evidenceHasNoFences()
    {
        const QString error = "libcudnn.so.8: cannot open shared object file";
        for (const char* form : {"```sh\n%1\n```\n\nThat is all that the program printed.", "```%1```"})
            QCOMPARE(findingsIn(QString(form).arg(error).toUtf8()).front().evidence.front(), error);
    }

    void innocentTextIsNoError()
    {
        const QByteArray healthy = "NVIDIA-SMI 535.104.05 Driver Version: 535.104.05 CUDA Version: 12.2\n";
        for (const char* text :
             {"modprobe: ERROR: could not insert 'vboxdrv': Key was rejected by service",
              "CUDA_VISIBLE_DEVICES: None",
              "[WARNING] sparse_attn requires a torch version >= 1.5 but detected 2.4",
              "    raise RuntimeError(\"No CUDA GPUs are available\")",
              "torch 2.5.1+cpu\nIs CUDA available: False\nGPU models and configuration: No CUDA",
              "nvidia/cuda:13.0.0-base  4 weeks ago",
              "No CUDA runtime is found, using CUDA_HOME='/usr/local/cuda'",
              "warning: cast to pointer from integer of different size\n[100%] Built target app",
              "arm-none-eabi-gcc: No such file or directory"}) {
            const Finding first = findingsIn(healthy + text).front();
            QVERIFY2(first.severity != "error" || first.cause == "unexplained", text);
        }
        QCOMPARE(findingsIn("Card name: Intel(R) HD Graphics\nDriver Version: 10.18.10.4358\nCard name: "
                            "NVIDIA GeForce GTX 1060\nDriver Version: 31.0.15.3623\ntorch 2.1.0+cu121")
                     .front()
                     .cause,
                 "none");
        QCOMPARE(findingsIn("GeForce GT 710\nGeForce RTX 5090\nDriver Version: 580.65").front().cause,
                 "none");
    }

    void theTallyCountsWhatIsThere()
    {
        QCOMPARE(countsInWords(findingsIn("CUDA out of memory. Tried to allocate 2.00 GiB")), "1 note");
        QCOMPARE(countsInWords(findingsIn("no kernel image is available")), "2 possible causes");
        QCOMPARE(countsInWords({}), "No findings");
    }

    void oneMessageHasSeveralCauses()
    {
        const QByteArray message = "CUDA driver version is insufficient for CUDA runtime version\n";
        const QList<Finding> open = findingsIn(message);
        QVERIFY(open.size() > 1 && !open.front().isCertain);
        QCOMPARE(open.front().check, "nvidia-smi; nvcc --version");

        const QList<Finding> settled = findingsIn(
            "noise 50%\r\x1b[31m" + message + "Driver Version: 470.82.01\nPyTorch version: 2.5.1+cu124\n");
        QCOMPARE(settled.size(), 1);
        QCOMPARE(settled.front().summary, "The driver (470.82.01), made for CUDA 11.4, is too old for the "
                                          "program's CUDA 12.4. That needs driver 525.60.13 or later.");
        QCOMPARE(settled.front().evidence.front(), message.trimmed());
    }

    void consequencesAreFoldedUnderTheirCause()
    {
        const QList<Finding> findings =
            findingsIn("No CUDA toolset found.\nNo CMAKE_CUDA_COMPILER could be found.");
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings.front().consequences.size(), 1);
    }

    void aFileMayBeUtf16AndMustBeTextWithinTheLimit()
    {
        const Scratch scratch;
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(u"driver ü");
        QCOMPARE(readTextFile(scratch.write("a", utf16), 100), "driver ü");
        VERIFY_CONTAINS(messageFrom([&] { readTextFile(scratch.write("b", gzipped("text")), 100); }),
                        "not plain text");
        VERIFY_CONTAINS(messageFrom([&] { readTextFile("/dev/zero", 100); }), "larger than the limit");
    }
};

QTEST_GUILESS_MAIN(LogsTest)
#include "tst_logs.moc"
