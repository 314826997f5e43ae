// The programs as Windows sees them. It changes the registry, so it is for a Wine prefix of its own.

#include "core/doctor/binary/binary.h"
#include "tests/support/system.h"

#include <QSettings>
#include <QTest>

#include <windows.h>

using namespace warpbench;
using namespace warpbench::test;

namespace {

QString built(const QString& path)
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../" + path);
}

QByteArray firstResource(const QString& path, const wchar_t* name, int type)
{
    HMODULE module = LoadLibraryExW(path.toStdWString().c_str(), nullptr, LOAD_LIBRARY_AS_DATAFILE);
    HRSRC resource = FindResourceW(module, name, QString("#%1").arg(type).toStdWString().c_str());
    return resource ? QByteArray(static_cast<const char*>(LoadResource(module, resource)),
                                 SizeofResource(module, resource))
                    : QByteArray();
}

} // namespace

class ProgramsTest : public QObject {
    Q_OBJECT

private slots:
    void bothHaveAnIconAVersionAndAManifest()
    {
        constexpr int iconGroup = 14;
        constexpr int manifest = 24;
        const QString version = runProgram({"--version"}).out.trimmed().split(' ').back() + ".0";
        for (const QString& path : {built("bin/warpbench.exe"), built("bin/warpbench-gui.exe")}) {
            QCOMPARE(doctor::readBinary(path, doctor::Binary::Depth::Symbols).fileVersion, version);
            QVERIFY(!firstResource(path, L"IDI_ICON1", iconGroup).isEmpty());
            for (const char* setting : {"PerMonitorV2", "longPathAware", ">UTF-8<", "asInvoker"})
                VERIFY_CONTAINS(firstResource(path, L"#1", manifest), setting);
        }
    }

    /// Any DLL would do as the planted one: if it were loaded, its lack of functions would be the complaint.
    void aDriverAnywhereButSystem32IsNeverLoaded()
    {
        const Scratch scratch;
        const QString folder = QDir::toNativeSeparators(scratch.path());
        QDir(folder).mkpath("System32");
        QVERIFY(QFile::copy(programPath(), scratch.path("warpbench.exe")));
        for (const char* name : {"nvcuda.dll", "System32/nvcuda.dll"})
            QVERIFY(QFile::copy(built("tests/fakes/libfake_cupti.dll"), scratch.path(name)));
        for (const bool isInstalled : {false, true}) {
            const QStringList variables{"SystemRoot=" + folder,
                                        "PATH=" + folder + ';' + qEnvironmentVariable("PATH")};
            QProcess process;
            process.setWorkingDirectory(folder);
            process.setProcessEnvironment(
                environmentWith(isInstalled ? withFakeDriver(variables) : variables));
            process.start(scratch.path("warpbench.exe"), {"devices"});
            const Outcome outcome = outcomeOf(process);
            VERIFY_CONTAINS(outcome.out + outcome.err, isInstalled ? "Fake 0" : "No NVIDIA driver was found");
        }
    }

    void aLongPathSurvivesTheInstallersEdits()
    {
        const auto edit = [](const char* verb, const QString& folder) {
            QCOMPARE(QProcess::execute(built("lib/warpbench/edit-path.exe"), {verb, folder}), 0);
        };
        const auto path = [] {
            return QSettings(R"(HKEY_CURRENT_USER\Environment)", QSettings::NativeFormat)
                .value("Path")
                .toString();
        };
        const QString before = QString(R"(%USERPROFILE%\größe;;C:\W\bin2;)").repeated(400);
        QSettings(R"(HKEY_CURRENT_USER\Environment)", QSettings::NativeFormat).setValue("Path", before);
        edit("add", R"(C:\W\bin)");
        edit("add", R"(c:\w\BIN)");
        QCOMPARE(path(), before + R"(;C:\W\bin)");
        edit("remove", R"(c:\w\BIN)");
        QCOMPARE(path(), before);
        QSettings(R"(HKEY_CURRENT_USER\Environment)", QSettings::NativeFormat).remove("Path");
        edit("add", R"(C:\W\bin)");
        QCOMPARE(path(), R"(C:\W\bin)");
        edit("remove", R"(C:\W\bin)");
        QCOMPARE(path(), "");
    }
};

QTEST_GUILESS_MAIN(ProgramsTest)
#include "tst_programs_windows.moc"
