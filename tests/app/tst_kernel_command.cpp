// What the lab does with no GPU.

#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

using namespace warpbench::test;

#ifndef Q_MOC_RUN // It cannot read raw strings.
constexpr const char* program = R"(#include "tile.h"
#include <cuda_fp16.h>
#include <cuda/std/array>
#include <iostream>
namespace ours {
template <typename T> __global__ void turn(T* data, const __half* scale) {
    __shared__ T held[tile];
    cuda::std::array<T, 40> own;
    for (int i = 0; i < 40; ++i) own[i] = data[i * tile + threadIdx.x];
    held[threadIdx.x] = own[int(data[0])];
    __syncthreads();
    data[threadIdx.x] = fmax(held[tile - 1 - threadIdx.x] * T(__half2float(*scale)), T(-INFINITY));
}
}
int main() { std::vector<double> v(3); std::cout << "}"; ours::turn<double><<<1, tile>>>(v.data(), nullptr); }
)";

constexpr const char* interruptedCache =
    R"({"tune_params_keys": ["x"], "tune_params": {"x": [1, 2, 3]}, "cache": {
"1": {"x": 1, "time": 2.5}, "2": {"x": 2, "time": "CompilationFailedConfig"}, "3": {"x": 3, "time": 1.5},)";
#endif

class KernelCommandTest : public QObject {
    Q_OBJECT

private slots:
    void anOrdinaryProgramBuildsWithTheResourcesThatNvccGivesIt()
    {
        m_scratch.write("tile.h", "#pragma once\n#include <vector>\nconstexpr int tile = 64;\n");
        const QString path = m_scratch.write("program.cu", program);
        QProcess nvcc;
        nvcc.start(WARPBENCH_NVCC,
                   {"-cubin", "-arch=sm_86", "-Xptxas=-v", "-o", m_scratch.path("cubin"), path});
        const QString log = outcomeOf(nvcc).err;
        const auto figure = [&](const char* pattern) {
            return QRegularExpression(pattern).match(log).captured(1).toInt();
        };
        const QJsonObject json = jsonOf(runProgram({"kernel", "build", path, "--arch", "sm_86", "--json"}));
        const QJsonValue kernel = json["kernels"][0];
        QCOMPARE(json["diagnostics"], QJsonArray());
        QCOMPARE(kernel["name"], "ours::turn<double>");
        QCOMPARE(kernel["registers"], figure(R"((\d+) registers)"));
        QCOMPARE(kernel["shared_bytes"], figure(R"((\d+) bytes smem)"));
        QCOMPARE(kernel["local_bytes"], figure(R"((\d+) bytes stack)"));
    }

    void aBlockThatCannotLaunchHasNoOccupancy()
    {
        const QString path = m_scratch.write("k.cu", "__global__ void __launch_bounds__(256) k() {}");
        for (const auto& [block, share] : {std::pair{"2,2,64", 1}, {"1,1,128", 0}, {"512", 0}}) {
            const QJsonObject json =
                jsonOf(runProgram({"kernel", "build", path, "--block", block, "--json"}));
            QCOMPARE(json["kernels"][0]["occupancy"]["share"], share);
        }
    }

    void aLineThatOnlyALaunchNeedsIsCheckedToo()
    {
        const QString path = m_scratch.write("k.cu", "__global__ void k() {}\n// lab: threads nope");
        const QJsonObject json = jsonOf(runProgram({"kernel", "build", path, "--json"}));
        QCOMPARE(json["diagnostics"][0]["line"], 2);
        QCOMPARE(json["kernels"][0]["name"], "k");
    }

    void theCodeAndTheLaunchGetOneValue_data()
    {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QStringList>("options");
        const auto add = [](const QByteArray& lines, const QStringList& options = {}) {
            QTest::newRow(lines + ' ' + options.join(' ').toUtf8()) << lines << options;
        };
        add("tune SIDE = [8, 16]", {"--set", "SIDE=16"});
        add("tune SIDE = [8, 16]; n = 32", {"--set", "SIDE=n // 2"});
        add("tune SIDE = [8, 16]; SIDE = 16");
        add("SIDE = 8; tune SIDE = [16, 8]");
        add("SIDE = 16");
        add("SIDE = 8", {"-DSIDE=16"});
        add("options -DSIDE=16");
        add("", {"--set", "SIDE=16"});
        add("", {"-DSIDE=16"});
    }

    void theCodeAndTheLaunchGetOneValue()
    {
        QFETCH(const QByteArray, lines);
        QFETCH(const QStringList, options);
        const QString path = m_scratch.write(
            "k.cu", "// lab: block AREA; " + lines +
                        "\n#define SIDE 4\nconstexpr int AREA = SIDE * SIDE;\n"
                        "__global__ void k(int* a) { __shared__ int s[AREA]; s[*a] = 1; *a = s[a[1]]; }");
        const QJsonObject json = jsonOf(runProgram(QStringList{"kernel", "build", path, "--json"} + options));
        QCOMPARE(json["diagnostics"], QJsonArray());
        QCOMPARE(json["kernels"][0]["shared_bytes"], 4 * 256);
        QCOMPARE(json["kernels"][0]["occupancy"]["block_threads"], 256);
    }

    void aSlipIsNamed_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("exitCode");
        const auto add = [](const char* name, const QByteArray& source, const QString& words, int exitCode,
                            const QStringList& options = {}) {
            QTest::newRow(name) << source << options << words << exitCode;
        };
        const QByteArray k = "__global__ void k(int* a, int n) { a[threadIdx.x] = n; }\n";
        add("misspelt mark", k + "__global_ void other() {}", "k.cu:2: error", 1);
        add("no mark", '\n' + k.mid(10), "k.cu:2: error: k holds device code", 1);
        add("no mark on the chosen one", k + "void other(int* a) { a[threadIdx.x] = 1; }",
            "mark it __global__", 1, {"--kernel", "other"});
        add("too much shared memory",
            "__global__ void k(int* a) { __shared__ int s[16384]; s[*a] = 1; *a = s[a[1]]; }",
            "'k' uses too much shared data (65,536 bytes, 49,152 max)", 1);
        add("open host function", "void host() {\n" + k, "k.cu:1: error", 1);
        add("stray text", k + "oops\n", "k.cu:2: error", 1);
        add("stray text, switched off", k + "#if 0\noops\n#endif\n", "1 kernel for sm_86.", 0);
        add("a macro at the end", k + "END_OF_FILE", "1 kernel for sm_86.", 0);
        add("odd host code", k + "template <int N = 1 << 4> void f() { puts(host); }", "1 kernel for sm_86.",
            0);
        add("no last brace", "\n__global__ void k() {\n\n", "k.cu:2: error: expected a", 1);
        add("no value", "// lab: aa = zeros(9); n = 9\n" + k,
            "k.cu:2 warning the argument a of k has no value", 0);
        add("a value by place", "// lab: arg0 = zeros(9); n = 9\n" + k, "1 kernel for sm_86.", 0);
        add("no parameters", "// lab: grid 1\n__global__ void k(void) {}", "1 kernel for sm_86.", 0);
        add("an argument like a macro", "// lab: a = zeros(9); n = 9\n" + k + "#define n 5",
            "1 kernel for sm_86.", 0);
        add("unused macro", k, "-D gives WORKM", 0, {"-DWORKM=8"});
        add("unused value", k, "--set gives N,", 0, {"--set", "N=8"});
        add("a constant", "const int C = 1; __global__ void k(int* a) { *a = C; }", "stays 1", 0,
            {"--set", "C=2"});
        add("large block", k, "Built, but cannot launch", 0, {"--block", "2048"});
    }

    void aSlipIsNamed()
    {
        QFETCH(const QByteArray, source);
        QFETCH(const QStringList, options);
        QFETCH(const QString, words);
        const Outcome outcome = runProgram(
            QStringList{"kernel", "build", m_scratch.write("k.cu", source), "--arch", "86"} + options);
        VERIFY_CONTAINS(outcome.out.simplified(), words);
        QTEST(outcome.exitCode, "exitCode");
    }

    void withNoGpuAnotherMachineIsOffered()
    {
        const QString path = m_scratch.write("k.cu", "__global__ void k() {}");
        for (const char* command : {"run", "tune"})
            VERIFY_CONTAINS(runProgram({"kernel", command, path}, {}, {"CUDA_VISIBLE_DEVICES="}).err, "--on");
    }

    void anErrorHasItsLine_data()
    {
        QTest::addColumn<QByteArray>("source");
        const QByteArray plain =
            "#include <stdio.h>\nvoid host() {\n}\n__global__ void k(int* a) { *a = nope; }\n";
        QTest::newRow("Plain") << plain;
        QTest::newRow("From Windows") << "\xEF\xBB\xBF" + QByteArray(plain).replace("\n", "\r\n");
    }

    void anErrorHasItsLine()
    {
        QFETCH(const QByteArray, source);
        const Outcome outcome = runProgram({"kernel", "build", m_scratch.write("bad.cu", source), "--json"});
        const QJsonValue first = jsonOf(outcome).value("diagnostics").toArray().at(0);
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(first["line"], 4);
        QCOMPARE(first["severity"], "error");
        VERIFY_CONTAINS(first["message"].toString(), "nope");
    }

    void aLaunchNamesItsTemplateWithItsOwnConstants()
    {
        const QString path = m_scratch.write(
            "local.cu",
            "const int N = 32;\n// lab: shared 40 << 10\n/*\n// lab: nonsense\n*/\n"
            "template <class T, int M> __global__ void k(T* p) { *p = M; }\n"
            "template <int N> void other() { k<int, N><<<1, 1>>>(0); }\n"
            "int main() { using T = float; const int A = 1 << 9, N = 2 * A; k<T, N><<<1, N>>>(0); }\n");
        const QJsonArray kernels = jsonOf(runProgram({"kernel", "build", path, "--arch", "86", "--json"}))
                                       .value("kernels")
                                       .toArray();
        QCOMPARE(kernels.size(), 1);
        QCOMPARE(kernels[0]["name"], "k<float, 1024>");
        QCOMPARE(kernels[0]["occupancy"]["blocks"], 2);
    }

    void aMissingHeaderThatCouldChangeTheCodeIsAnError()
    {
        const QString path =
            m_scratch.write("typo.cu", "#include \"confg.h\"\n#ifndef TILE\n#define TILE "
                                       "16\n#endif\n__global__ void k(int* p) { *p = TILE; }");
        QCOMPARE(runProgram({"kernel", "build", path}).exitCode, 1);
        const Outcome given = runProgram({"kernel", "build", path, "-DTILE=8"});
        QCOMPARE(given.exitCode, 0);
        VERIFY_CONTAINS(given.out, "confg.h was not found");
    }

    void tooMuchSharedMemoryIsNamed()
    {
        const QString path = m_scratch.write("big.cu", "__global__ void k(int* p) { __shared__ int s[13000]; "
                                                       "s[*p] = 1; __syncthreads(); *p = s[p[1]]; }");
        for (const char* architecture : {"sm_75", "sm_90"})
            VERIFY_CONTAINS(runProgram({"kernel", "build", path, "--arch", architecture}).out.simplified(),
                            "too much shared");
    }

    void everyExampleBuildsWithoutAWarning_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"matrix_product", "reduction", "stencil", "transpose", "vector_add"})
            QTest::newRow(name) << name;
    }

    void everyExampleBuildsWithoutAWarning()
    {
        QFETCH(const QString, name);
        const Outcome outcome =
            runProgram({"kernel", "build", QString(WARPBENCH_EXAMPLES "/%1.cu").arg(name), "--json"});
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(jsonOf(outcome).value("diagnostics"), QJsonArray());
    }

    void ptxKeepsPredicatedLinesUnderTheirSource()
    {
        const QString path = m_scratch.write(
            "if.cu",
            "__global__ void k(int* a, int n) {\n  if (threadIdx.x < n)\n    a[threadIdx.x] = 1;\n}\n");
        const QString ptx = runProgram({"kernel", "build", path, "--ptx"}).out;
        VERIFY_CONTAINS(
            ptx, QRegularExpression(R"((?s)if \(threadIdx.x < n\).*@%p.*a\[threadIdx.x\] = 1;.*st\.global)"));
    }

    void aComparisonShowsSourceAndResourcesTogether()
    {
        const QString project = m_scratch.path("two.wbproj");
        for (const QByteArray size : {"32", "64"}) {
            const QString path = m_scratch.write(
                "size.cu", "__global__ void k(int* a) {\n__shared__ int token[" + size +
                               "];\ntoken[*a] = 1;\n__syncthreads();\n*a = token[a[1]];\n}\n");
            QCOMPARE(runProgram({"kernel", "build", path, "-DV=" + size, "--project", project}).exitCode, 0);
        }
        const QString text = runProgram({"compare", project, "1", "2"}).out;
        VERIFY_CONTAINS(text, QRegularExpression(R"(Line 2 .*token\[32\].*token\[64\])"));
        VERIFY_CONTAINS(text, QRegularExpression("Shared bytes +128 +256"));
        VERIFY_CONTAINS(text, QRegularExpression("-D V +32 +64"));
        const Outcome again = runProgram({"again", project, "1"});
        QCOMPARE(again.exitCode, 1);
        VERIFY_CONTAINS(again.err, "token[32]");
    }

    void anInterruptedCacheIsReplayed()
    {
        const QString cache = m_scratch.write("cache.json.gz", gzipped(interruptedCache));
        const QString t4 = m_scratch.path("t4.json");
        const QJsonObject json =
            jsonOf(runProgram({"kernel", "tune", "--replay", cache, "--json", "-o", t4}));
        QCOMPARE(json["tried"], 3);
        QCOMPARE(json["best"]["parameters"]["x"], 3);
        QCOMPARE(json["best"]["time_ms"], 1.5);
        VERIFY_CONTAINS(readFile(t4), R"("invalidity": "compile")");
        QCOMPARE(jsonOf(runProgram({"kernel", "tune", "--replay", cache, "--json", "--budget", "2"}))
                     .value("tried"),
                 2);
        QVERIFY(runProgram({"kernel", "tune", "--replay", cache, "-o", cache, "--force"}).exitCode != 0);
    }

private:
    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(KernelCommandTest)
#include "tst_kernel_command.moc"
