#include "tests/support/program.h"
#include "tests/support/real_gpu.h"

#include <QJsonArray>

using namespace warpbench;
using namespace warpbench::test;

namespace {

/// Its body is the kernel's, whose right result is out = 2 × in + 1.
QByteArray sourceWith(const QByteArray& body, const QByteArray& lines = {})
{
    return "// lab: n = 1000; in = arange(n); out = zeros(n); threads n; expect out = arange(n, 1, 2)\n// "
           "lab: " +
           lines +
           "\n__global__ void k(float* out, const float* in, int n) {\nint i = blockIdx.x * blockDim.x + "
           "threadIdx.x;\n" +
           body + "\n}\n";
}

} // namespace

class GpuLabTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        std::unique_ptr<gpu::Gpu> gpu;
        openGpuOrSkip(gpu);
    }

    void eachOutcomeIsToldPlainly_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* body, const char* words) {
            QTest::newRow(words) << QByteArray(body) << words;
        };
        add("if (i < n) out[i] += 2 * in[i] + 1;", "Right, in");
        add("if (i < n) out[i] = i == 77 ? 0 : 2 * in[i] + 1;", "out[77] = 0, where 155 is expected");
        add("if (i < n) out[i] = i == 5 ? nanf(\"\") : 2 * in[i] + 1;", "out[5] = nan");
        add("if (i <= n) out[i] = 2 * in[i] + 1;", "past the end of out");
        add("if (i < n) out[i - 1] = 3;", "before the start of out");
        add("out[i + (1ll << 40)] = 1;", "memory that is not its own");
        add("assert(i < n);", "An assert() failed");
        add("while (*(volatile float*)out == 0);", "had not ended after");
        add("if (i == 3) printf(\"seen %d\", n);", "seen 1000");
    }

    void eachOutcomeIsToldPlainly()
    {
        QFETCH(const QByteArray, body);
        QFETCH(const QString, words);
        const Outcome outcome =
            runProgram({"kernel", "run", m_scratch.write("k.cu", sourceWith(body)), "--timeout", "3"});
        VERIFY_CONTAINS((outcome.out + outcome.err).simplified(), words);
        QCOMPARE(outcome.exitCode, words.startsWith("Right") ? 0 : 1);
    }

    void eachVariantGetsDataOfItsOwnType()
    {
        const QString path = m_scratch.write(
            "k.cu", "// lab: tune T = ['float', 'int', 'double']; in = arange(256); out = zeros(256)\n"
                    "// lab: grid 1; expect out = arange(256)\n__global__ void k(int* out, const T* in) { "
                    "out[threadIdx.x] = in[threadIdx.x]; }");
        const QString table = m_scratch.path("types.csv");
        runProgram({"kernel", "tune", path, "-o", table});
        QCOMPARE(readFile(table).count(",correct,"), 3);
    }

    void aSavedBufferIsReadBack()
    {
        const QString path = m_scratch.write("k.cu", sourceWith("if (i < n) out[i] = 2 * in[i] + 1;"));
        QCOMPARE(runProgram({"kernel", "run", path, "-o", m_scratch.path("out.npy")}).exitCode, 0);
        const Outcome outcome = runProgram({"kernel", "run", path, "--set", "in=load('out.npy')"});
        VERIFY_CONTAINS(outcome.out.simplified(), "out[0] = 3, where 1 is expected");
    }

    void aSearchOutlivesItsVariantsAndNoWrongOneWins()
    {
        const QString path =
            m_scratch.write("k.cu", sourceWith(R"(if (V == 0) return;
if (V == 1) out[1ll << 40] = 1;
if (V == 2) while (true) __nanosleep(100);
for (int turn = 0; turn < (V == 4 ? 10 : 50); ++turn) __nanosleep(2000);
#if V == 6
nonsense
#endif
if (i < n) out[i] = 2 * in[i] + 1;)",
                                               "tune V = range(8); block 256 + 1024 * (V == 7)"));
        const QString table = m_scratch.path("tries.csv");
        const QJsonObject json =
            jsonOf(runProgram({"kernel", "tune", path, "--timeout", "3", "--json", "-o", table}));
        QCOMPARE(json["tried"], 8);
        QCOMPARE(json["best"]["parameters"]["V"], 4);
        QSet<QByteArray> states;
        for (const QByteArray& line : readFile(table).trimmed().split('\n').mid(1))
            states << line.split(',').value(1);
        QCOMPARE(states.size(), 6);
    }

private:
    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(GpuLabTest)
#include "tst_gpu_lab.moc"
