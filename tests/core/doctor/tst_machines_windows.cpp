// The probes against a registry and folders that are set up here, so it is for a Wine prefix of its own.

#include "core/doctor/probe/probes.h"
#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/rulebook.h"
#include "tests/support/scratch.h"

#include <QSettings>
#include <QTest>

using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

constexpr const char* displayClass = "{4d36e968-e325-11ce-bfc1-08002be10318}";
constexpr const char* nvidiaId = "VEN_10DE&DEV_1B80&SUBSYS_119E10DE&REV_A1";

QSettings controlSet()
{
    return {R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet)", QSettings::NativeFormat};
}

/// A null driver version is a card that Windows has no driver for.
void plugIn(const QString& id, const QString& pciClass, const QString& name,
            const QString& driverVersion = {})
{
    QSettings registry = controlSet();
    const QString device = "Enum/PCI/" + id + "/test/";
    const QString driver = displayClass + QString("/0042");
    registry.setValue(device + "HardwareID",
                      QStringList{"PCI\\" + id, "PCI\\" + id.left(17) + "&CC_" + pciClass});
    registry.setValue(device + "ClassGUID", displayClass);
    registry.setValue(device + "DeviceDesc", name);
    if (driverVersion.isNull())
        return;
    registry.setValue(device + "Driver", QDir::toNativeSeparators(driver));
    registry.setValue("Control/Class/" + driver + "/ProviderName", "NVIDIA");
    registry.setValue("Control/Class/" + driver + "/DriverVersion", driverVersion);
}

QStringList causesIn(const Snapshot& snapshot)
{
    QStringList causes;
    for (const Finding& finding : diagnose(snapshot))
        causes << finding.cause;
    return causes;
}

} // namespace

class MachinesTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_here = {{}, {}, m_scratch->path()};
        for (const char* name : {"SystemRoot", "ProgramFiles", "ProgramFiles(x86)", "USERPROFILE"})
            m_here.variables.insert(name, native(name));
        put("SystemRoot/System32/readme.txt");
    }

    void cleanup()
    {
        QSettings registry = controlSet();
        for (const QString& id :
             {QString(nvidiaId), QString("VEN_10DE&DEV_10F0"), QString("VEN_8086&DEV_3E92")})
            registry.remove("Enum/PCI/" + id);
        registry.remove("Control/GraphicsDrivers");
    }

    void aCardIsFoundWithItsIdAndDriver()
    {
        plugIn(nvidiaId, "0300", "NVIDIA GeForce GTX 1080", "31.0.15.3699");
        plugIn("VEN_10DE&DEV_10F0", "0403", "High Definition Audio Controller");
        plugIn("VEN_8086&DEV_3E92", "0300", "Intel(R) UHD Graphics 630");
        const Snapshot snapshot = look();
        QCOMPARE(snapshot.gpus.size(), 1);
        QCOMPARE(snapshot.gpus[0].name, "NVIDIA GeForce GTX 1080");
        QCOMPARE(snapshot.gpus[0].address, ""); // Wine does not tell it.
        QCOMPARE(snapshot.gpus[0].capability, "6.1");
        QCOMPARE(snapshot.facts.text("hardware-id"), "VEN_10DE&DEV_1B80&SUBSYS_119E10DE");
        QVERIFY(snapshot.facts.value("other-gpu").values.contains("Intel(R) UHD Graphics 630"));
        QCOMPARE(infer(snapshot).text("driver"), "536.99");
        QCOMPARE(infer(snapshot).text("driver-cuda"), "12.2");
    }

    void noCardAndNoDriverAreToldApart()
    {
        QCOMPARE(causesIn(look()).value(0), "no-nvidia-gpu");
        plugIn(nvidiaId, "0302", "3D Video Controller");
        const Finding finding = diagnose(look()).value(0);
        QCOMPARE(finding.cause, "driver-not-installed");
        VERIFY_CONTAINS(finding.fixes.value(0).text, "nvidia.com/drivers");
    }

    void theWatchdogsLimitIsRead()
    {
        QCOMPARE(look().facts.text("watchdog-limit"), "2 s");
        controlSet().setValue("Control/GraphicsDrivers/TdrDelay", 60);
        QCOMPARE(look().facts.text("watchdog-limit"), "60 s");
        controlSet().setValue("Control/GraphicsDrivers/TdrLevel", 0);
        QCOMPARE(look().facts.text("watchdog-limit"), "off");
    }

    void toolkitsAreFoundAndTheOneOnPathLeads()
    {
        const QString usual = "ProgramFiles/NVIDIA GPU Computing Toolkit/CUDA/";
        addToolkit(usual + "v11.8", 11'080);
        addToolkit(usual + "v12.4", 12'040);
        addToolkit("elsewhere", 13'000);
        m_here.variables.insert("PATH", '"' + native(usual + "v12.4/bin") + "\";");
        m_here.variables.insert("CUDA_PATH", native(usual + "v11.8"));
        m_here.variables.insert("CUDA_PATH_V13_0", native("elsewhere"));
        const Snapshot snapshot = look();
        QStringList versions;
        for (const Toolkit& toolkit : snapshot.toolkits)
            versions << toolkit.version;
        QCOMPARE(versions, (QStringList{"12.4", "11.8", "13.0"}));
        QCOMPARE(snapshot.toolkits[0].libraryFolder, m_scratch->path(usual + "v12.4/lib/x64"));
        QVERIFY(causesIn(snapshot).contains("wrong-toolkit-selected"));
    }

    void visualStudioIsFoundWithOrWithoutCudasBuildFiles()
    {
        const QString top = "ProgramFiles/Microsoft Visual Studio/2022/Community";
        addToolkit("ProgramFiles/NVIDIA GPU Computing Toolkit/CUDA/v12.4", 12'040);
        const QString compiler = put(top + "/VC/Tools/MSVC/14.38.33130/bin/Hostx64/x64/cl.exe");
        QCOMPARE(look().facts.text("msvc"), compiler);
        VERIFY_CONTAINS(look().facts.text("visual-studio"), "Community, with MSVC 14.38.33130");
        QVERIFY(causesIn(look()).contains("vs-integration-missing"));
        put(top + "/MSBuild/Microsoft/VC/v170/BuildCustomizations/CUDA 12.4.props");
        QVERIFY(!causesIn(look()).contains("vs-integration-missing"));
    }

    void librariesAreFoundInSystem32OnPathAndInPackages()
    {
        const QByteArray dll = readFile(QCoreApplication::applicationDirPath() + "/fakes/nvcuda.dll");
        const QStringList paths{
            put("SystemRoot/System32/cudart64_110.dll", dll), put("SystemRoot/System32/nvcuda.dll", dll),
            put("tools/cublas64_12.dll", dll),
            put("USERPROFILE/miniconda3/envs/a/Lib/site-packages/torch/lib/cudnn64_9.dll", dll)};
        m_here.variables.insert("PATH", native("SYSTEMROOT/system32") + ';' + native("tools"));
        const Snapshot snapshot = look();
        QStringList found;
        for (const LibraryCopy& copy : snapshot.libraries)
            found << copy.path;
        QCOMPARE(found, paths);
        QCOMPARE(snapshot.facts.text("driver-path").toLower(), paths[1].toLower());
        VERIFY_CONTAINS(snapshot.facts.evidence("driver-path"), "from System32");
    }

private:
    QString native(const QString& name) const { return QDir::toNativeSeparators(m_scratch->path(name)); }

    QString put(const QString& name, const QByteArray& content = {}) const
    {
        QDir().mkpath(QFileInfo(m_scratch->path(name)).path());
        return m_scratch->write(name, content);
    }

    void addToolkit(const QString& top, int version) const
    {
        for (const char* file : {"/bin/nvcc.exe", "/include/cuda_runtime.h", "/lib/x64/cudart.lib"})
            put(top + file);
        put(top + "/include/cuda_runtime_api.h",
            "#define CUDART_VERSION  " + QByteArray::number(version) + "\r\n");
    }

    Snapshot look() const
    {
        Snapshot snapshot;
        probeSystem(m_here, snapshot);
        probeInstallations(m_here, snapshot);
        return snapshot;
    }

    std::unique_ptr<Scratch> m_scratch;
    HostEnvironment m_here;
};

QTEST_GUILESS_MAIN(MachinesTest)
#include "tst_machines_windows.moc"
