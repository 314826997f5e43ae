#include "core/doctor/binary/binary.h"
#include "core/doctor/library_names.h"
#include "tests/support/scratch.h"
#include "tests/support/toolchain.h"

#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

/// C source that puts a fatbin into a section twice, with a linker's padding between.
QString embedding(const QString& section, const QString& fatbin)
{
    const QString include = ".incbin '" + fatbin + "'";
    const QStringList lines{".section " + section + ", 'a'", include, ".skip 24", include, ".text"};
    return "asm(\"" + lines.join("\\n").replace('\'', "\\\"") + "\");";
}

} // namespace

class BinariesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!isInstalled(mingw64) || !isInstalled(mingw32))
            QSKIP("MinGW is not installed.");
    }

    void readsBothFormatsInBothWordSizes_data()
    {
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QStringList>("flags");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("bits");
        const QStringList elf{"-nostdlib", "-fPIC", "-Wl,-soname,libcudart.so.12,--default-symver"};
        QTest::newRow("ELF 64") << "gcc" << elf << "libcudart.so.12" << 64;
        QTest::newRow("ELF 32") << "gcc" << elf + QStringList{"-m32"} << "libcudart.so.12" << 32;
        QTest::newRow("PE 64") << mingw64 << QStringList{"-s"} << "cudart64_12.dll" << 64;
        QTest::newRow("PE 32") << mingw32 << QStringList{"-s"} << "cudart32_110.dll" << 32;
    }

    void readsBothFormatsInBothWordSizes()
    {
        QFETCH(const QString, compiler);
        QFETCH(QStringList, flags);
        QFETCH(const QString, name);
        const QString folder = m_scratch.path(QTest::currentDataTag());
        const QString library =
            compile(compiler, "int cudaFree(void) { return 0; }", folder + '/' + name, flags << "-shared");
        flags.removeIf([](const QString& flag) { return flag.startsWith("-Wl"); });
        const QString user = compile(compiler, "int cudaFree(void); int use(void) { return cudaFree(); }",
                                     folder + "/user.dll", flags << library);
        m_samples << library << user;

        const Binary read = readBinary(user, Binary::Depth::GpuCode);
        QTEST(read.bits, "bits");
        QVERIFY(read.isLibrary && read.needed.contains(name) && read.code.isEmpty());
        QCOMPARE(read.imports[name], QStringList{"cudaFree"});
        QVERIFY(readBinary(library, Binary::Depth::Symbols).exports.contains("cudaFree"));
    }

    void listsTheGpuCodeThatNvccWasAskedFor()
    {
        const QString fatbin =
            compile(WARPBENCH_NVCC, "__global__ void k() {}", m_scratch.path("k.fatbin"),
                    {"-fatbin", "-gencode=arch=compute_75,code=[sm_75,compute_75]",
                     "-gencode=arch=compute_90a,code=sm_90a", "-gencode=arch=compute_100f,code=sm_100f"});
        for (const auto& [compiler, section] : {std::pair{"gcc", ".nv_fatbin"}, {mingw64, ".nv_fatb"}}) {
            const QString source = embedding(section, fatbin);
            m_samples << compile(compiler, source, m_scratch.path(QString(section) + ".dll"),
                                 {"-shared", "-s"});
            const Binary read = readBinary(m_samples.back(), Binary::Depth::GpuCode);
            QCOMPARE(namesOf(read.code), "sm_75 sm_90a sm_100f compute_75");
            QVERIFY(read.code.back().ptxVersion.startsWith("9.") && read.compilerVersion.startsWith("13."));
        }
    }

    void codeRunsWhereNvidiaSaysItDoes()
    {
        QCOMPARE(fitOf({{false, 80, {}, {}}}, 86, {}), CodeSupport::Native);
        QCOMPARE(fitOf({{false, 86, {}, {}}}, 80, {}), CodeSupport::GpuTooOld);
        QCOMPARE(fitOf({{false, 86, {}, {}}}, 90, {}), CodeSupport::GpuTooNew);
        QCOMPARE(fitOf({{false, 100, "f", {}}}, 103, {}), CodeSupport::Native);
        QCOMPARE(fitOf({{true, 100, "f", "8.8"}}, 120, {}), CodeSupport::GpuTooNew);
        QCOMPARE(fitOf({{true, 100, "a", "8.8"}}, 103, {}), CodeSupport::GpuTooNew);
        QCOMPARE(fitOf({{true, 52, {}, "8.4"}}, 120, {8, 7}), CodeSupport::Jit);
        QCOMPARE(fitOf({{true, 52, {}, "8.4"}, {false, 120, {}, {}}}, 86, {8, 2}), CodeSupport::PtxTooNew);
    }

    void aLibrarysNameTellsItsCuda()
    {
        for (const auto& [name, version] : {std::pair{"libcudart.so.9.0", "9.0"},
                                            {"libcudart.so.11.0", "11"},
                                            {"cudart64_101.dll", "10.1"},
                                            {"cudart32_80.dll", "8.0"},
                                            {"cudart64_110.dll", "11"},
                                            {"cublas64_12.dll", "12"},
                                            {"libcublas.so.10", "10"},
                                            {"libcufft.so.11", ""},
                                            {"cudnn64_8.dll", ""},
                                            {"cudart.dll", ""}}) {
            QVERIFY(isCudaLibrary(name));
            QCOMPARE(cudaVersionOfName(name), version);
        }
        QVERIFY(!isCudaLibrary("libcurl.so.4") && !isCudaLibrary("libcups.so.2"));
    }

    void aDamagedFileGetsAnErrorThatNamesIt()
    {
        for (const QString& sample : m_samples) {
            const QString cut = m_scratch.write("cut", readFile(sample).chopped(600));
            VERIFY_CONTAINS(messageFrom([&] { readBinary(cut, Binary::Depth::GpuCode); }), "cut is damaged");
        }
        VERIFY_CONTAINS(messageFrom([&] { readBinary(m_scratch.write("empty", ""), {}); }),
                        "empty is not a Linux or Windows");
    }

    /// WARPBENCH_FUZZ_ROUNDS makes it longer. It finds most under the sanitize preset.
    void noMutationDoesWorseThanAnError()
    {
        const int rounds = std::max(2000, qEnvironmentVariableIntValue("WARPBENCH_FUZZ_ROUNDS"));
        std::mt19937 random(1);
        for (const QString& sample : m_samples) {
            const std::string original = readFile(sample).toStdString();
            std::vector<std::size_t> used; // Zeros are mostly padding.
            for (std::size_t index = 0; index + 4 < original.size(); ++index) {
                if (original[index] != 0)
                    used.push_back(index);
            }
            int refused = 0;
            for (int round = 0; round < rounds; ++round) {
                std::string bytes = original;
                for (std::size_t changes = 1 + random() % 12; changes > 0; --changes)
                    bytes[used[random() % used.size()] + random() % 4] =
                        static_cast<char>(random() % 3 == 0 ? 0xff : random());
                refused +=
                    errorFrom([&] { parseBinary(ByteView(bytes), "cudart.dll", Binary::Depth::GpuCode); })
                        ? 1
                        : 0;
            }
            QVERIFY(refused > 0 && refused < rounds);
        }
    }

private:
    Scratch m_scratch;
    QStringList m_samples;
};

QTEST_GUILESS_MAIN(BinariesTest)
#include "tst_binaries.moc"
