// What needs no GPU. The sample is the kernel `linked` of tests/cuda/kernel/captured_program.cu, on an H100.

#include "core/base/output_file.h"
#include "core/capture/traced_launch.h"
#include "core/kernel/capture/capture_file.h"
#include "core/trace/trace_builder.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QTest>

#include <cstring>

using namespace warpbench;
using namespace warpbench::kernel;
using namespace warpbench::test;

namespace {

QByteArrayList contentOf(const Capture& capture)
{
    QByteArrayList all{capture.bytesOf(capture.code), capture.arguments.join(' ').toLatin1()};
    for (const Capture::Piece& piece : capture.pieces) {
        for (const Capture::Blob& blob : {piece.before, piece.after})
            all << (blob.sizeBytes > 0 ? capture.bytesOf(blob) : QByteArray());
    }
    return all;
}

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("WARPBENCH_DATA", m_scratch.path("data").toUtf8()); }

    void theSampleHasWhatItsKernelWrote()
    {
        const Capture capture = readCapture(m_sample);
        QMap<QString, Range> changed;
        for (const Capture::Output& output : capture.changedSpans())
            changed[output.name] = output;
        QCOMPARE(changed.keys(), QStringList({"arg0_8", "visits"}));
        QCOMPARE(changed["arg0_8"].sizeBytes, 4U << 20);
        const Capture::Piece first = capture.piecesIn(changed["arg0_8"]).front();
        float tenth = 0;
        std::memcpy(&tenth,
                    capture.bytesOf(first.after).constData() + (changed["arg0_8"].address - first.address) +
                        40,
                    sizeof tenth);
        QCOMPARE(tenth, 42);
    }

    void damageIsRefusedByName()
    {
        const QByteArray whole = readFile(m_sample);
        const QByteArrayList content = contentOf(readCapture(m_sample));
        QRandomGenerator random(29);
        for (int turn = 0; turn < 60; ++turn) {
            QByteArray bytes = whole;
            const int place = turn < 2 ? turn : random.bounded(static_cast<int>(whole.size()));
            if (turn % 2 == 0)
                bytes.truncate(place);
            else
                bytes[place] = static_cast<char>(bytes[place] ^ 1 << turn % 8);
            const QString path = m_scratch.write("bad.wbcapture", bytes);
            bool isSame = false;
            const QString message = messageFrom([&] { isSame = contentOf(readCapture(path)) == content; });
            QVERIFY2(isSame || message.contains(path), qPrintable(message));
        }
    }

    void itsSkeletonBuilds()
    {
        const QByteArray source = runProgram({"kernel", "skeleton", m_sample}).out;
        VERIFY_CONTAINS(source, "void* at8; // captured(0, 8): an output of about 4 MiB");
        const QJsonObject json =
            jsonOf(runProgram({"kernel", "build", m_scratch.write("k.cu", source), "--json"}));
        QCOMPARE(json["diagnostics"], QJsonArray());
        QCOMPARE(json["kernels"][0]["name"], "replacement");
    }

    void anothersIsAskedAboutAndNeedsItsArchitecture()
    {
        const auto run = [this](const QByteArray& answer) {
            return runProgram({"kernel", "run", m_sample}, answer,
                              withFakeDriver({"FAKE_CUDA_DEVICES=rtx-3090"}))
                .err;
        };
        VERIFY_CONTAINS(run("n\n"), "The capture was not run.");
        VERIFY_CONTAINS(run("y\n"), "machine code for sm_90, and this GPU is sm_86");
        QVERIFY(!run({}).contains("trust"));

        Capture changed = readCapture(m_sample);
        ++changed.grid[0];
        OutputFile file(m_scratch.path("changed.wbcapture"));
        writeCapture(changed, file, [](double /*share*/) {}, {});
        QVERIFY(!isTrusted(readCapture(m_scratch.path("changed.wbcapture"))));
    }

    void nothingIsWrittenOverOrLeftBehind()
    {
        const Scratch scratch;
        const QString script = scratch.write("job.sh", "echo hello");
        const auto capture = [&](const QString& output) {
            return runProgram({"kernel", "capture", "--name", "k", "--force", "-o", output, "--",
                               programPath(), "doctor", "--log", script})
                .err;
        };
        VERIFY_CONTAINS(capture(script), "is an input");
        VERIFY_CONTAINS(capture(scratch.path("k.wbcapture")), "never started CUDA");
        QCOMPARE(scratch.fileNames(), QStringList{"job.sh"});
    }

    void numbersAreToldFromOtherData()
    {
        const auto typesOf = []<typename T>(T first, T step) {
            std::vector<T> values(1000);
            std::ranges::generate(values, [&] { return first += step; });
            return likelyTypesOf({reinterpret_cast<const char*>(values.data()),
                                  static_cast<qsizetype>(values.size() * sizeof(T))});
        };
        QCOMPARE(typesOf(0.3F, 0.0137F).value(0), ElementType::Float32);
        QCOMPARE(typesOf(0.3, 0.0137).value(0), ElementType::Float64);
        QCOMPARE(typesOf(0, 1), QList<ElementType>());
    }

    void aTracedLaunchIsCountedAsTheTracerCountsIt()
    {
        using namespace trace;
        TraceBuilder builder(TraceBuilder::Correlations::PerProcess);
        std::uint32_t count = 0;
        const auto add = [&](int process, const char* name, std::uint32_t blocks, Role role = Role::Plain) {
            const Action action{
                .kind = Kind::Kernel, .name = builder.text(name), .grid = {blocks, 1, 1}, .role = role};
            ++count;
            builder.add({Lane::Type::Stream, builder.process(process), 0, count % 2},
                        {std::int64_t{count} * 100, 50, builder.action(action), count, 0, 0, Status::Done});
        };
        add(1, "add", 8);
        add(1, "add", 9);
        add(1, "add2", 8);
        add(2, "add", 8);
        add(1, "add", 8, Role::InGraph);
        add(1, "add", 8);
        const Trace trace = std::move(builder).finish();
        Run run;
        run.request.settings = {{"command", QJsonArray{"app"}}};
        const auto settingsOf = [&](const Event& event) {
            return capture::settingsFor(run, trace, trace.indexOf(event));
        };
        QCOMPARE(settingsOf(*std::ranges::max_element(trace.events, {}, &Event::startNs)).launchNumber, 3);
        VERIFY_CONTAINS(
            messageFrom([&] { settingsOf(*std::ranges::find(trace.events, 400, &Event::startNs)); }),
            "CUDA graph");
    }

private:
    Scratch m_scratch;
    QString m_sample = dataPath("version-1-linked.wbcapture");
};

QTEST_GUILESS_MAIN(CaptureTest)
#include "tst_capture.moc"
