#include "tests/support/program.h"
#include "tests/support/real_gpu.h"

#include <QJsonArray>

using namespace warpbench;
using namespace warpbench::test;

namespace {

QString wordsOf(const Outcome& outcome)
{
    return (outcome.out + outcome.err).simplified();
}

QByteArray sourceWith(const QByteArray& body)
{
    return "__global__ void k(float* out, const float* in, int n) {\nint i = blockIdx.x * blockDim.x + "
           "threadIdx.x;\n" +
           body + '}';
}

} // namespace

class GpuCaptureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        std::unique_ptr<gpu::Gpu> gpu;
        openGpuOrSkip(gpu);
        qputenv("WARPBENCH_DATA", m_scratch.path("data").toUtf8());
    }

    void aLaunchIsVerifiedOrRefused_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("words");
        QTest::addColumn<bool>("isSaved");
        const auto add = [](const char* mode, const char* name, const char* words, bool isSaved) {
            QTest::newRow(mode) << name << words << isSaved;
        };
        add("twice", "twice", "recorded output, bit for bit", true);
        add("linked", "linked", "recorded output, bit for bit", true);
        add("atomic", "atomic", "does not repeat bit for bit", true);
        add("racing", "racing", "arg0 cannot be checked", true);
        add("sort", "Onesweep", "Verified", true);
        add("pooled", "twice", "kept, of the 256 MiB", true);
        add("highest", "highest", "Verified", true);
        add("gathered", "gathered", "Verified", true);
        add("textured", "textured", "a texture or a surface", false);
        add("host", "twice", "the host's memory", false);
        add("waiting", "waiting", "waits for other kernels", false);
        add("graph", "twice", "through a CUDA graph", false);
    }

    void aLaunchIsVerifiedOrRefused()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, words);
        QFETCH(const bool, isSaved);
        const QString mode = QTest::currentDataTag();
        const Outcome outcome = capture(mode, {"--name", name, "--timeout", mode == "waiting" ? "3" : "30"});
        VERIFY_CONTAINS(wordsOf(outcome), "The program is right.");
        VERIFY_CONTAINS(wordsOf(outcome), words);
        QCOMPARE(outcome.exitCode, isSaved ? 0 : 1);
        QCOMPARE(QFile::exists(pathOf(mode)), isSaved);
    }

    void onlyWhatIsTouchedIsKept()
    {
        for (const auto& [mode, touched] : {std::pair{"pooled", 8}, {"highest", 32}, {"gathered", 12}}) {
            const QJsonObject json = jsonOf(runProgram({"kernel", "run", pathOf(mode), "--json"}));
            QCOMPARE(json["correct"], true);
            const qint64 kept = json["capture"]["kept_bytes"].toInteger() >> 20;
            QVERIFY2(kept >= touched && kept <= touched + 8, qPrintable(QString::number(kept)));
        }
    }

    /// By its third launch the output holds its result already.
    void aReplacementIsChecked_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* body, const char* words) {
            QTest::newRow(body) << QByteArray(body) << words;
        };
        add("out[i] = in[i] > 0 ? in[i] + in[i] : 0;", "Right, in");
        add(";", "1,048,576 of the 1,048,576 elements of out differ");
        add("if (in[i] > 0) out[i] = 2 * in[i];", "never written");
        add("out[i] = fmaxf(0, 2 * in[i]) + (i == 77);", "first at index 77");
        add("out[i] = fmaxf(0, 2 * in[i]); const_cast<float*>(in)[i] = 1;", "in or after in,");
    }

    void aReplacementIsChecked()
    {
        QFETCH(const QByteArray, body);
        QFETCH(const QString, words);
        if (words.startsWith("Right"))
            QCOMPARE(capture("twice", {"--name", "twice", "--launch", "3"}).exitCode, 0);
        const QString path = m_scratch.write("k.cu", sourceWith(body));
        const Outcome outcome = runProgram({"kernel", "run", path, "--capture", pathOf("twice")});
        VERIFY_CONTAINS(wordsOf(outcome), words);
        QCOMPARE(outcome.exitCode, words.startsWith("Right") ? 0 : 1);
    }

    void aTrickyReplacementIsChecked_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* mode, const char* body, const char* words) {
            QTest::newRow(body) << mode << QByteArray(body) << words;
        };
        add("masked", "if (i < n) out[i] = i % 4 ? -FLT_MAX : logf(in[i]);", "Right, in");
        add("masked", "if (i < n) out[i] = i % 4 ? -FLT_MAX : logf(in[i]) + 1;", "differ");
        add("masked", "if (i < n && (i % 4 || in[i] >= 0)) out[i] = i % 4 ? -FLT_MAX : logf(in[i]);",
            "never written");
        add("masked", "if (i <= n) out[i] = i == n ? 0 : i % 4 ? -FLT_MAX : logf(in[i]);",
            "past what the captured kernel writes of out");
        add("nudged", "if (i < n) out[i] *= 1 + 1e-5f;", "Right, in");
        add("nudged", ";", "differ");
    }

    void aTrickyReplacementIsChecked()
    {
        QFETCH(const QString, mode);
        QFETCH(const QByteArray, body);
        QFETCH(const QString, words);
        if (!QFile::exists(pathOf(mode)))
            QCOMPARE(capture(mode, {"--name", mode}).exitCode, 0);
        const QString path =
            m_scratch.write("k.cu", "// lab: n = captured(2); block 128; threads n + 1\n" + sourceWith(body));
        VERIFY_CONTAINS(wordsOf(runProgram({"kernel", "run", path, "--capture", pathOf(mode)})), words);
    }

    void aSkeletonIsFilledInAndTuned()
    {
        QByteArray source = runProgram({"kernel", "skeleton", pathOf("linked")}).out;
        source.replace(")\n{\n", R"()
{
    struct Node { const Node* next; const float* values; };
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (auto* node = (const Node*)arg0.at16; node && (V != 1 || node->next); node = node->next)
        ((float*)arg0.at8)[i] += factor * node->values[i];
    if (V == 2 ? i == 0 : true) atomicAdd(&visits, V == 2 ? 1 << 20 : 1);
)");
        source.prepend("// lab: tune V = [0, 1, 2]\n__constant__ float factor; __device__ int visits;\n");
        const QString table = m_scratch.path("tries.csv");
        const QJsonObject json =
            jsonOf(runProgram({"kernel", "tune", m_scratch.write("k.cu", source), "--json", "-o", table}));
        QCOMPARE(json["original"]["correct"], true);
        QCOMPARE(readFile(table).count(",correct,"), 2);
        QVERIFY(json["best"]["parameters"]["V"] != 1);
    }

    void aNameThatIsNotThereListsTheKernels()
    {
        VERIFY_CONTAINS(wordsOf(capture("atomic", {"--name", "nothing"})), "atomic(float*, float const*)");
        VERIFY_CONTAINS(wordsOf(capture("twice", {"--name", "twice", "--launch", "4"})), "only 3 matched");
    }

    void eachPlantedFlawIsNamedFirst_data()
    {
        QTest::addColumn<QString>("flaw");
        for (const auto& [kernel, flaw] : {std::pair{"strided", "strided_access"},
                                           {"conflicts", "bank_conflicts"},
                                           {"divergent", "divergence"},
                                           {"spills", "spills"},
                                           {"looping", "small_grid"}})
            QTest::newRow(kernel) << flaw;
    }

    void eachPlantedFlawIsNamedFirst()
    {
        QFETCH(const QString, flaw);
        const QString kernel = QTest::currentDataTag();
        const QString path = m_scratch.write("flaws.cu", readFile(":/flaws.cu"));
        const auto countersOf = [&](const QStringList& options) {
            return jsonOf(runProgram(
                              QStringList{"kernel", "run", path, "--kernel", kernel, "--counters", "--json"} +
                              options))
                .value("counters");
        };
        const QJsonValue flawed =
            countersOf(kernel == "looping" ? QStringList{"--grid", "8"} : QStringList());
        QCOMPARE(flawed["obstacle"], "");
        QCOMPARE(flawed["flaws"][0]["flaw"], flaw);
        QCOMPARE(countersOf({"-DMENDED=1"})["flaws"], QJsonArray());
    }

private:
    QString pathOf(const QString& mode) const { return m_scratch.path(mode + ".wbcapture"); }

    Outcome capture(const QString& mode, const QStringList& options) const
    {
        return runProgram(
            QStringList{"kernel", "capture", "-o", pathOf(mode)} + options +
            QStringList{"--", QCoreApplication::applicationDirPath() + "/captured_program", mode});
    }

    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(GpuCaptureTest)
#include "tst_gpu_capture.moc"
