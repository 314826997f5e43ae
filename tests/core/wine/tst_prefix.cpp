// Installing and removing the bridge, and what the doctor says before a program is run. Nothing here starts
// Wine.

#include "core/doctor/doctor_job.h"
#include "core/wine/bridge.h"
#include "core/wine/contract.h"
#include "core/wine/prefix.h"
#include "tests/support/toolchain.h"
#include "tests/support/wine_prefix.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using State = wine::Prefix::State;

namespace {

constexpr const char* system32 = "/drive_c/windows/system32/";

/// All that a user could tell about each entry under a folder.
QStringList inventoryOf(const QString& folder)
{
    QStringList lines;
    QDirIterator entries(folder, QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    while (entries.hasNext()) {
        const QFileInfo entry = entries.nextFileInfo();
        lines << entry.filePath() + ' ' + entry.symLinkTarget() + ' ' +
                     QString::number(entry.permissions().toInt());
        if (entry.isFile())
            lines.back() +=
                entry.lastModified().toString(Qt::ISODateWithMs) + readFile(entry.filePath()).toHex();
    }
    lines.sort();
    return lines;
}

} // namespace

class PrefixTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_prefix = m_scratch->path("a prefix");
        QDir().mkpath(m_prefix + system32);
        write("kernel32.txt", "Wine's own");
        qputenv("WINEPREFIX", m_prefix.toUtf8());
        qputenv("WINE", "/bin/true");
        qputenv("HOME", m_scratch->path().toUtf8());
        qputenv("WARPBENCH_DATA", m_scratch->path("data").toUtf8());
    }

    void removingRestoresThePrefixExactly()
    {
        QFile::setPermissions(write("NVCUDA.DLL", "another bridge"), QFile::ReadOwner);
        QFile::link("/nowhere/nvml.dll", m_prefix + system32 + "nvml.dll");
        const QStringList before = inventoryOf(m_prefix);

        VERIFY_CONTAINS(runProgram({"wine", "run", "--", "cmd"}).err, "in the bridge's place");
        QCOMPARE(inventoryOf(m_prefix), before);
        VERIFY_CONTAINS(runProgram({"wine", "install"}).out, "until it is removed: NVCUDA.DLL, nvml.dll.");
        QCOMPARE(runProgram({"wine", "install", "--quiet"}).exitCode, 0);
        QCOMPARE(QJsonDocument::fromJson(runProgram({"wine", "status", "--json"}).out)["state"], "installed");
        QCOMPARE(QDir(m_prefix + system32).entryList({"*.dll"}), wine::bridgeDlls());

        VERIFY_CONTAINS(runProgram({"wine", "remove"}).out, "Put back: NVCUDA.DLL, nvml.dll.");
        QCOMPARE(inventoryOf(m_prefix), before);
        VERIFY_CONTAINS(runProgram({"wine", "remove"}).out, "was not installed");
        QCOMPARE(inventoryOf(m_prefix), before);
    }

    void anotherVersionIsReplacedAndNotKept()
    {
        const QStringList before = inventoryOf(m_prefix);
        write("nvcuda.dll", QByteArray("an older ") + wine::signature);
        const wine::Prefix prefix(m_prefix);
        QCOMPARE(prefix.state(), State::Outdated);
        QCOMPARE(prefix.install(), QStringList());
        QCOMPARE(prefix.state(), State::Installed);
        prefix.remove();
        QCOMPARE(inventoryOf(m_prefix), before);
    }

    void noFileOfTheUsersIsEverReplaced()
    {
        const wine::Prefix prefix(m_prefix);
        write("nvcuda.dll", "the first");
        prefix.install();
        write("nvcuda.dll", "the second");
        const QStringList before = inventoryOf(m_prefix);
        VERIFY_CONTAINS(messageFrom([&] { prefix.install(); }), "Another nvcuda.dll was put");
        VERIFY_CONTAINS(messageFrom([&] { prefix.remove(); }), "Another nvcuda.dll was put");
        QCOMPARE(inventoryOf(m_prefix), before);
    }

    void onlyAPrefixOrANewFolderIsTaken()
    {
        const auto refusal = [](const QString& path) {
            return messageFrom([&] { wine::Prefix(path).install(); });
        };
        VERIFY_CONTAINS(refusal(m_scratch->path()), "is not a Wine prefix");
        VERIFY_CONTAINS(
            refusal(m_scratch->write("a prefix/system.reg", "WINE REGISTRY Version 2\n\n#arch=win32\n")),
            "is not a Wine prefix");
        VERIFY_CONTAINS(refusal(m_prefix), "32-bit prefix");

        const wine::Prefix fresh(m_scratch->path("new"));
        fresh.install();
        fresh.remove();
        QCOMPARE(inventoryOf(fresh.path()), QStringList());
    }

    void theDoctorTellsBeforeAProgramIsRun_data()
    {
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QString>("dll");
        QTest::addColumn<QString>("function");
        QTest::addColumn<QString>("constants"); // Of the DLL.
        QTest::addColumn<QString>("cause");
        const QString runtime = "nvcuda.dll cuGetExportTable cuGetProcAddress";
        QTest::newRow("driver") << mingw64 << "nvcuda" << "cuInit" << "" << "wine-bridge-serves";
        QTest::newRow("runtime") << mingw64 << "cudart64_12" << "cudaFree" << runtime << "wine-bridge-serves";
        QTest::newRow("32-bit") << mingw32 << "cudart32_65" << "cudaFree" << runtime << "wine-32-bit";
        QTest::newRow("old") << mingw64 << "cudart64_110" << "cudaFree" << runtime
                             << "wine-runtime-not-bridged";
        QTest::newRow("static") << mingw64 << "plugin" << "work" << runtime << "wine-static-runtime";
        QTest::newRow("a list of functions")
            << mingw64 << "plugin" << "work" << runtime + " cuMemAlloc_v2" << "";
        QTest::newRow("Direct3D") << mingw64 << "cudart64_12" << "cudaD3D11GetDevice" << ""
                                  << "wine-calls-not-bridged";
        QTest::newRow("handles") << mingw64 << "nvcuda" << "cuDeviceGetLuid" << ""
                                 << "wine-calls-not-bridged";
        QTest::newRow("newer") << mingw64 << "cudart64_12" << "cudaNovelty" << "" << "wine-calls-not-bridged";
        QTest::newRow("a mention") << mingw64 << "plugin" << "work" << "nvcuda.dll cuGetExportTable" << "";
    }

    void theDoctorTellsBeforeAProgramIsRun()
    {
        QFETCH(QString, compiler);
        QFETCH(QString, dll);
        QFETCH(QString, function);
        QFETCH(QString, constants);
        QFETCH(QString, cause);
        const QString library =
            compile(compiler, QString(R"(const char* %1() { return "%2"; })").arg(function, constants),
                    m_scratch->path(dll + ".dll"), {"-shared"});
        const QString program = compile(compiler, QString("void %1(); int main() { %1(); }").arg(function),
                                        m_scratch->path("a.exe"), {library});
        QCOMPARE(supportOf(program, "LD_LIBRARY_PATH=" + echoFolder()).findings.value(0).cause, cause);
    }

    void theDoctorNamesTheLinuxRuntime()
    {
        const QString program = clientPath("runtime_12.exe");
        const QString wheels = ".local/share/warpbench/cuda-12/nvidia/cuda_runtime/lib/";
        if (const doctor::BridgeSupport without = supportOf(program); !without.runtimes.contains("12")) {
            QCOMPARE(without.findings.value(0).cause, "wine-linux-runtime-missing");
            VERIFY_CONTAINS(without.findings[0].fixes[0].commands[0], "cuda-12 nvidia-cuda-runtime-cu12");
        }
        QCOMPARE(supportOf(program, "WARPBENCH_CUDART_12=/nowhere.so").findings.value(0).cause,
                 "wine-linux-runtime-missing");
        const QString newest =
            copyTo(echoFolder() + "/libcudart.so.12", m_scratch->path(wheels + "libcudart.so.12.99.1"));
        QFile::link(newest, m_scratch->path(wheels + "libcudart.so.12"));
        const doctor::BridgeSupport with = supportOf(program, "LD_LIBRARY_PATH=" + echoFolder());
        QCOMPARE(with.runtimes["12"], m_scratch->path(wheels + "libcudart.so.12"));
        VERIFY_CONTAINS(with.findings.back().summary,
                        "needs the Linux runtime libcudart.so.12. That is at " + with.runtimes["12"]);
    }

    void theDoctorsFixInstallsTheBridgeAndIsUndone()
    {
        const QStringList before = inventoryOf(m_prefix);
        const QStringList doctor{"doctor", "--program", clientPath("driver.exe")};
        const Outcome fixed = runProgram(doctor + QStringList{"--apply", "1", "--yes"}, {}, withFakeDriver());
        VERIFY_CONTAINS(fixed.out, "It worked: 'Wine has no nvcuda.dll' is gone.");
        QCOMPARE(wine::Prefix(m_prefix).state(), State::Installed);
        QCOMPARE(runProgram({"doctor", "--undo", "1"}).exitCode, 0);
        QCOMPARE(inventoryOf(m_prefix), before);
    }

private:
    QString write(const QString& name, const QByteArray& content) const
    {
        return m_scratch->write(QString("a prefix") + system32 + name, content);
    }

    static doctor::BridgeSupport supportOf(const QString& program,
                                           const QString& variable = "LD_LIBRARY_PATH=")
    {
        return doctor::bridgeSupport(program, environmentWith({variable}));
    }

    std::unique_ptr<Scratch> m_scratch;
    QString m_prefix;
};

QTEST_GUILESS_MAIN(PrefixTest)
#include "tst_prefix.moc"
