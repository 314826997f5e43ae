#include "core/base/error.h"
#include "core/base/system.h"
#include "core/doctor/library_names.h"
#include "core/doctor/loader/loader.h"
#include "core/doctor/probe/probes.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace warpbench::doctor {
namespace {

constexpr const char* compilerInToolkit = isWindows ? "/bin/nvcc.exe" : "/bin/nvcc";

QString firstExisting(const QString& top, const QStringList& folders, const QString& file)
{
    for (const QString& folder : folders) {
        if (const QStringList found = expandWildcards(top + '/' + folder + '/' + file); !found.isEmpty())
            return found.front().section('/', 0, -2);
    }
    return {};
}

/// Conda's and Python's environments, as far as anything points to them.
QStringList environmentPrefixes(const HostEnvironment& here)
{
    const QString home = here.folder(isWindows ? "USERPROFILE" : "HOME");
    QStringList prefixes =
        QStringList{here.folder("CONDA_PREFIX"), here.folder("VIRTUAL_ENV")} + usualEnvironments(here);
    prefixes << QDir::fromNativeSeparators(readTextStart(home + "/.conda/environments.txt"))
                    .remove('\r')
                    .split('\n');
    for (const QString& base : {home + "/*conda*", home + "/*forge*", home + "/*mamba*"})
        prefixes << expandWildcards(base) << expandWildcards(base + "/envs/*");
    for (const QString& folder : here.folders("PATH")) {
        if (QFileInfo::exists(folder + "/../pyvenv.cfg"))
            prefixes << QDir::cleanPath(folder + "/..");
    }
    prefixes.removeAll(QString());
    prefixes.removeDuplicates();
    return prefixes;
}

Toolkit toolkitAt(const QString& compiler)
{
    const QString top = compiler.section('/', 0, -3);
    Toolkit toolkit{
        compiler,
        {},
        firstExisting(top, {"include", "targets/*/include"}, "cuda_runtime.h"),
        firstExisting(top, {"lib64", "lib", "lib/x64", "lib/*-linux-gnu", "targets/*/lib"}, "*cudart*"),
        {}};
    const int number = QRegularExpression(R"(#define\s+CUDART_VERSION\s+(\d+))")
                           .match(readTextStart(toolkit.includeFolder + "/cuda_runtime_api.h"))
                           .captured(1)
                           .toInt();
    if (number > 0)
        toolkit.version = QString("%1.%2").arg(number / 1000).arg(number % 1000 / 10);
    toolkit.newestGcc = QRegularExpression(R"(gcc versions later than (\d+))")
                            .match(readTextStart(toolkit.includeFolder + "/crt/host_config.h"))
                            .captured(1);
    return toolkit;
}

void probeToolkits(const HostEnvironment& here, const QStringList& prefixes, Snapshot& snapshot)
{
    const QString onPath =
        here.variable("PATH").isEmpty() ? "" : QStandardPaths::findExecutable("nvcc", here.folders("PATH"));
    QStringList compilers{onPath};
    const QStringList tops = QStringList{here.folder("CUDA_HOME"), here.folder("CUDA_PATH")} +
                             usualToolkitFolders(here) + prefixes;
    for (const QString& top : tops)
        compilers << (top.isEmpty() ? "" : top + compilerInToolkit);
    QSet<QString> seen;
    for (const QString& compiler : compilers) {
        const QString real = QFileInfo(compiler).canonicalFilePath();
        if (real.isEmpty())
            continue;
        // A wrapper elsewhere, with links to the same headers, is the same toolkit.
        const Toolkit toolkit = toolkitAt(real);
        const QString headers = QFileInfo(toolkit.includeFolder + "/cuda_runtime.h").canonicalFilePath();
        if (!seen.contains(real) && (headers.isEmpty() || !seen.contains(headers)))
            snapshot.toolkits << toolkit;
        seen << real << headers;
    }
    if (snapshot.toolkits.isEmpty())
        return;
    const Toolkit& main = snapshot.toolkits.front();
    Facts& facts = snapshot.facts;
    if (!main.version.isEmpty())
        facts.add("nvcc", QString("%1 is of CUDA %2.").arg(main.compiler, main.version), main.version);
    if (!main.newestGcc.isEmpty())
        facts.add("newest-gcc", {}, main.newestGcc);
    if (onPath.isEmpty())
        facts.add("nvcc-off-path", QString("%1 is not on PATH.").arg(main.compiler));
    for (const char* name : {"CUDA_HOME", "CUDA_PATH"}) {
        const QString own = QFileInfo(here.folder(name) + compilerInToolkit).canonicalFilePath();
        if (!here.variable(name).isEmpty() && own != main.compiler &&
            (own.isEmpty() || toolkitAt(own).version != main.version))
            facts.add("home-differs", QString("%1 is %2, but the nvcc in use is %3.")
                                          .arg(name, here.variable(name), main.compiler));
    }
}

void probeTools(const HostEnvironment& here, const Toolkit& toolkit, Facts& facts)
{
    for (const char* name :
         {"nvcc", "ptxas", "cuobjdump", "cuda-gdb", "cuda-gdb-minimal", "compute-sanitizer", "nvprof"}) {
        const QString path = toolkit.compiler.section('/', 0, -2) + '/' + name;
        if (readTextStart(path, 4) != "\177ELF")
            continue;
        try {
            const Loader loader(readBinary(path, Binary::Depth::Needs), here, Binary::Depth::Needs);
            for (const Load& load : loader.loads()) {
                if (load.path.isEmpty() && !isDriverLibrary(load.name))
                    facts.add("tool-would-lack",
                              QString("%1 needs %2, which the loader does not find.").arg(path, load.name),
                              load.name);
            }
        } catch (const Error& error) {
            facts.add("damaged-library", error.message(), path);
        }
    }
}

/// One that needs the driver and nothing else, and has no libraries beside it.
Binary plainProgram(const HostEnvironment& here)
{
    const bool isArm = QSysInfo::currentCpuArchitecture() == "arm64";
    Binary plain;
    plain.bits = QSysInfo::WordSize;
    plain.machine = isArm ? 183 : 62;
    plain.needed = {"libcuda.so.1"};
    if (isWindows) {
        plain.isForWindows = true;
        plain.path = here.folder("SystemRoot") + "/nowhere/plain.exe";
        plain.machine = isArm ? 0xaa64 : 0x8664;
        plain.needed = {"nvcuda.dll"};
    }
    return plain;
}

void probeDriverLibrary(const HostEnvironment& here, Facts& facts)
{
    const Binary plain = plainProgram(here);
    const Loader loader(plain, here, Binary::Depth::Needs);
    const auto load = std::ranges::find_if(loader.loads(), isDriverLibrary, &Load::name);
    if (load == loader.loads().end() || load->path.isEmpty()) {
        facts.add("no-driver-library", "The loader finds no " + plain.needed.front() + '.');
        return;
    }
    const QString evidence = QString("The loader takes %1, from %2.").arg(load->path, load->reason);
    const QString origin = originOf(load->path);
    facts.add("driver-path", evidence, load->path);
    if (const QString version = versionOfLibrary(load->path); !version.isEmpty())
        facts.add("driver-library", evidence, version);
    if (origin == "stub" || origin == "compat")
        facts.add(origin + "-taken", evidence);
    if (facts.text("os") == "wsl" && !load->path.contains("/usr/lib/wsl/") &&
        here.has("/usr/lib/wsl/lib/libcuda.so.1"))
        facts.add("linux-driver-in-wsl", evidence);
}

} // namespace

QStringList packageFoldersIn(const QString& prefix)
{
    QStringList folders =
        expandWildcards(prefix + "/lib/python3*/*-packages") + expandWildcards(prefix + "/Lib/site-packages");
    for (QString& folder : folders)
        folder = QFileInfo(folder).canonicalFilePath();
    folders.removeDuplicates();
    return folders;
}

QList<LibraryCopy> librariesIn(const QString& folder)
{
    // Not the links for the linker, nor the full names behind the links.
    static const QRegularExpression askedFor(R"(\.so\.\d\d?(\.\d)?$|\.dll$|/stubs/libcuda\.so$)",
                                             QRegularExpression::CaseInsensitiveOption);
    QList<LibraryCopy> copies;
    for (const QString& name :
         QDir(folder).entryList({"libcu*", "libn*", "cu*.dll", "n*.dll"}, QDir::Files)) {
        if (const QString path = folder + '/' + name; isCudaLibrary(name) && path.contains(askedFor))
            copies << LibraryCopy{path, versionOfLibrary(path), originOf(path)};
    }
    return copies;
}

void probeInstallations(const HostEnvironment& hostEnvironment, Snapshot& snapshot)
{
    const QStringList prefixes = environmentPrefixes(hostEnvironment);
    probeToolkits(hostEnvironment, prefixes, snapshot);
    for (const Toolkit& toolkit : snapshot.toolkits)
        probeTools(hostEnvironment, toolkit, snapshot.facts);
    QSet<QString> seen;
    QStringList folders = libraryFolders(hostEnvironment, prefixes, snapshot.toolkits);
    folders.removeAll(QString());
    folders.removeDuplicates();
    for (const QString& folder : folders) {
        for (const LibraryCopy& copy : librariesIn(folder)) {
            const qsizetype before = seen.size();
            const QString file = QFileInfo(copy.path).canonicalFilePath() + '\n' + copy.path.section('/', -1);
            seen << (isWindows ? file.toLower() : file);
            if (seen.size() > before)
                snapshot.libraries << copy;
            if (copy.origin == "driver" && isDriverLibrary(copy.path.section('/', -1)))
                snapshot.facts.add("driver-on-disk", "There is a driver library at " + copy.path + '.',
                                   copy.path);
        }
    }
    probeDriverLibrary(hostEnvironment, snapshot.facts);
}

} // namespace warpbench::doctor
