#include "core/doctor/rules/inference.h"

#include "core/base/units.h"
#include "core/doctor/library_names.h"
#include "core/doctor/rules/versions.h"

#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

/// Gives `name` the value of the first of `sources` that there is.
void takeFirst(Facts& facts, const QString& name, const QStringList& sources)
{
    for (const QString& source : sources) {
        if (!facts.contains(name) && facts.contains(source))
            facts.insert(name, facts.value(source));
    }
}

/// A report of the environment, or an answer to a question, also says things that nobody has complained of.
void setStatesApart(Facts& facts)
{
    if (facts.contains("report-without-gpu"))
        facts.remove("cpu-wheel");
    else
        takeFirst(facts, "no-gpu-seen", {"reported-unavailable"});
    static const QRegularExpression ofShell("not recognized|(?i)command.* not found");
    if (facts.contains("first-error") && facts.value("no-nvcc").line > facts.value("first-error").line &&
        facts.evidence("no-nvcc").contains(ofShell) && !facts.evidence("no-nvcc").contains("make")) {
        facts.insert("nvcc-absent", facts.take("no-nvcc"));
        facts.remove("tool-missing");
    }
    if (facts.contains("error-303") && !facts.contains("machine"))
        takeFirst(facts, "no-driver-library", {"error-303"});
    // People copy that number from nvidia-smi, where it is only the driver's limit.
    if (facts.text("listed-cuda") != facts.text("driver-cuda"))
        takeFirst(facts, "said-cuda", {"listed-cuda"});
}

void inferDriver(Facts& facts)
{
    facts.add("os", {},
              facts.contains("windows-hint") || facts.contains("hardware-id") ? "windows" : "linux");
    if (facts.contains("windows-driver"))
        facts.add("driver", facts.evidence("windows-driver"),
                  nvidiaNumberOf(facts.version("windows-driver")));
    // After an update, the package has the libraries' version and not yet the running module's.
    QStringList packages = facts.value("driver-package").values;
    packages.removeAll(facts.text("module"));
    if (facts.contains("nvml-mismatch") && facts.contains("module") && !facts.contains("driver-library") &&
        packages.size() == 1)
        facts.add("driver-library", facts.evidence("driver-package"), packages.front());
    takeFirst(facts, "driver", {"smi", "driver-library", "module"});
    if (!facts.contains("capability") && facts.contains("arch-unsupported"))
        facts.add("capability", facts.evidence("arch-unsupported"),
                  QString::number(facts.text("arch-unsupported").toInt() / 10.0, 'f', 1));
    if (const QVersionNumber cuda = cudaOfDriver(facts.version("driver")); !cuda.isNull())
        facts.add("driver-cuda", facts.evidence("driver"), cuda.toString());

    const QVersionNumber module = facts.version("module");
    const QVersionNumber library =
        facts.version(facts.contains("driver-library") ? "driver-library" : "driver");
    // Some tools leave the last number out.
    if (!module.isNull() && !library.isNull() && !module.isPrefixOf(library) && !library.isPrefixOf(module))
        facts.add(library < module ? "library-behind-module" : "library-ahead-of-module",
                  QString("The kernel module is %1, and the driver's library is %2.")
                      .arg(driverText(module), driverText(library)));
    if (facts.text("os") == "wsl")
        facts.add("under-wsl", {}, "Under WSL that is the driver in Windows: install none inside.");
    if (facts.contains("driver") && facts.version("driver").majorVersion() < 555)
        facts.add("driver-before-555", facts.evidence("driver"));
    if (facts.contains("container-toolkit") && facts.version("container-toolkit") < QVersionNumber(1, 14, 4))
        facts.add("container-toolkit-old", facts.evidence("container-toolkit"));
}

void inferDriverAgainstCuda(Facts& facts)
{
    takeFirst(facts, "cuda", {"runtime", "image-needs", "nvcc", "image-cuda", "toolkit-in-path"});
    takeFirst(facts, "likely-cuda",
              {"cuda", "said-cuda"}); // Enough to choose a package by, but not for a verdict.
    const QVersionNumber cuda = facts.version("cuda");
    const QVersionNumber offered = facts.version("driver-cuda");
    const QVersionNumber floor = driverFloorOf(cuda, hasWindowsDriver(facts));
    // A Jetson's driver is a part of JetPack, and is numbered apart.
    if (floor.isNull() || facts.contains("jetson") ||
        cuda.majorVersion() > releases().back().cuda.majorVersion())
        return;
    const QString need =
        QString("CUDA %1 needs driver %2 or later.").arg(facts.text("cuda"), driverText(floor));
    facts.add("floor", need, driverText(floor));
    facts.add("cuda-dashed", {}, QString("%1-%2").arg(cuda.majorVersion()).arg(cuda.minorVersion()));
    if (const QVersionNumber full = releaseOf(cuda).driver(hasWindowsDriver(facts)); !full.isNull())
        facts.add("full-branch", {}, QString::number(full.majorVersion()));
    if (offered.isNull() && !facts.contains("driver"))
        return;
    // Under forward compatibility the library offers more than the driver's number says.
    const bool offersIt =
        cuda.majorVersion() >= 11 ? offered.majorVersion() >= cuda.majorVersion() : offered >= cuda;
    const bool trustsNumber = facts.contains("driver") && !facts.contains("launch-works");
    const bool isEnough = trustsNumber ? facts.version("driver") >= floor : offersIt;
    facts.add(isEnough ? "meets-floor" : "below-floor", need);
    if (facts.contains("meets-floor") && !offered.isNull() && offered < cuda)
        facts.add("below-toolkit",
                  QString("The driver fully supports CUDA up to %1.").arg(offered.toString()));
}

void inferGpuAgainstDriver(Facts& facts)
{
    const Generation generation = generationOf(facts.version("capability"));
    if (!generation.firstCuda.isNull())
        facts.add("first-cuda", {}, generation.firstCuda.toString());
    if (!generation.lastCuda.isNull())
        facts.add("last-cuda", {}, generation.lastCuda.toString());
    facts.add("architecture", {}, QString(facts.text("capability")).remove('.'));
    if (!facts.text("legacy-gpu").isEmpty())
        facts.add("last-driver", facts.evidence("legacy-gpu"), facts.text("legacy-gpu"));
    if (generation.lastDriver.isNull())
        return;
    facts.add("last-driver", {}, generation.lastDriver.toString());
    if (facts.version("driver").majorVersion() >= generation.lastDriver.majorVersion())
        facts.add("at-last-driver", {});
    facts.add("before-turing", QString("%1 GPUs are older than Turing.").arg(generation.name));
    // An old card beside a new one is usually there for the display, and an older driver would lose the new
    // one.
    const bool isAlone = facts.value("capability").values.size() == 1;
    if (isAlone && facts.version("driver").majorVersion() >= generation.lastDriver.majorVersion() + 10)
        facts.add("gpu-dropped", QString("Driver %1 was the last for %2 GPUs.")
                                     .arg(generation.lastDriver.toString(), generation.name));
}

/// Which way a "no kernel image" error points.
void inferGpuAgainstCode(Facts& facts)
{
    static const QRegularExpression target(R"((sm|compute)_(\d+)([af]?))");
    if (!facts.contains("capability"))
        return;
    QList<GpuCode> code;
    for (const QRegularExpressionMatch& match : target.globalMatch(facts.text("built-for")))
        code << GpuCode{match.captured(1) != "sm", match.captured(2).toInt(), match.captured(3), {}};
    const int capability = capabilityNumber(facts.text("capability"));
    // A list that has the GPU is not that of the code that failed.
    if (!code.isEmpty() && fitOf(code, capability, {}) <= CodeSupport::Jit) {
        facts.add("built-for-gpu", facts.evidence("built-for"));
        code.clear();
    }
    // Builds drop a GPU before the toolkit does, so without a list only the GPU's age can tell.
    const bool predatesGpu = facts.contains("cuda") && facts.version("cuda") < facts.version("first-cuda");
    const bool isTooOld = code.isEmpty() ? capability <= 70 && !predatesGpu
                                         : fitOf(code, capability, {}) == CodeSupport::GpuTooOld;
    facts.add(isTooOld ? "gpu-too-old" : "gpu-too-new",
              facts.evidence(code.isEmpty() ? "capability" : "built-for"));
}

void inferAboutToolkitLibrary(const Snapshot& snapshot, const QString& name, Facts& facts)
{
    facts.add("absent-library", facts.evidence("missing-library"), name);
    const QVersionNumber wanted = QVersionNumber::fromString(cudaVersionOfName(name));
    if (!wanted.isNull())
        facts.add("wanted-cuda", {}, wanted.toString());
    const QString source = facts.contains("nvcc") ? "nvcc" : "toolkit-in-path";
    const auto copy = std::ranges::find_if(
        snapshot.libraries, [&](const LibraryCopy& known) { return known.path.endsWith('/' + name); });
    if (copy != snapshot.libraries.end() && !facts.contains("program")) {
        facts.add("library-installed", "It is at " + copy->path + '.');
        facts.add("good-path", {}, copy->path);
    } else if (facts.contains("machine")) {
        facts.add("library-not-installed", QString("No copy of %1 was found on this machine.").arg(name));
    } else if (!wanted.isNull() && facts.contains(source)) {
        facts.add(wanted.isPrefixOf(facts.version(source)) ? "library-installed" : "library-not-installed",
                  facts.evidence(source));
    } else if (!wanted.isNull() && wanted.isPrefixOf(facts.version("said-cuda"))) {
        facts.add("library-said-installed", facts.evidence("said-cuda"));
    }
}

void inferAboutMissingLibraries(const Snapshot& snapshot, Facts& facts)
{
    const QString evidence = facts.evidence("missing-library");
    for (const QString& name : facts.value("missing-library").values) {
        if (name == "libcuda.so")
            facts.add("no-dev-link", evidence);
        else if (isDriverLibrary(name) || name.startsWith("libnvidia-") || name == "nvml.dll")
            facts.add("no-driver-library", evidence, name);
        else if (facts.value("library-seen").values.contains(name) && !facts.contains("machine")) {
            facts.add("absent-library", evidence, name);
            facts.add("library-installed", facts.evidence("library-seen"));
        } else if (name.contains("cudnn"))
            facts.add("no-cudnn", evidence, name);
        else if (isCudaLibrary(name) && !facts.contains("absent-library"))
            inferAboutToolkitLibrary(snapshot, name, facts);
    }
    for (const char* name : {"no-dev-link", "no-driver-library", "absent-library", "no-cudnn"}) {
        if (facts.contains(name) && facts.contains("missing-library"))
            facts.placeAt(name, facts.value("missing-library").line);
    }
}

/// Of the files that a log lists, the missing one in the active environment is best, and one in another
/// environment worst.
void chooseListedCopy(Facts& facts)
{
    const QStringList files = facts.value("found-file").values;
    if (files.isEmpty())
        return;
    const QString name =
        '/' + facts.text(facts.contains("absent-library") ? "absent-library" : "no-driver-library");
    const auto meritOf = [&](const QString& file) {
        const bool isOwn =
            facts.contains("active-environment") && file.contains(facts.text("active-environment") + "/lib");
        return std::tuple(file.endsWith(name), !file.contains("/stubs/"), isOwn,
                          !file.contains("/envs/") && !file.contains("/site-packages/"));
    };
    const QString best = std::ranges::max(files, {}, meritOf);
    facts.add("found-folder", {}, best.section('/', 0, -2));
    if (best.endsWith(name) && facts.contains("library-installed") && !facts.contains("machine"))
        facts["library-installed"].evidence = best;
}

/// The values that the safe fixes give to LD_LIBRARY_PATH.
void inferLibraryPaths(const Snapshot& snapshot, Facts& facts)
{
    const QStringList folders = snapshot.variables.value("LD_LIBRARY_PATH").split(':', Qt::SkipEmptyParts);
    QStringList kept = folders;
    kept.removeIf([&](const QString& folder) {
        return facts.text("driver-path").section('/', 0, -2) ==
               QString(folder).remove(QRegularExpression("/+$"));
    });
    if (kept != folders)
        facts.add("path-without-it", {}, kept.isEmpty() ? "/usr/lib" : kept.join(':'));
    facts.add("library-folder", {},
              facts.contains("good-path") ? facts.text("good-path").section('/', 0, -2)
                                          : facts.text("found-folder"));
    facts.add("library-folder", {}, "/usr/local/cuda/lib64");
    if (facts.contains("good-path") && facts.text("os") != "wine" && facts.text("os") != "windows") {
        const QString folder = facts.text("good-path").section('/', 0, -2);
        QStringList reordered = QStringList{folder} + folders;
        reordered.removeDuplicates();
        facts.add(facts.contains("stale-by-rpath") ? "good-preload" : "good-search-path", {},
                  facts.contains("stale-by-rpath") ? facts.text("good-path") : reordered.join(':'));
    }
}

} // namespace

Facts infer(const Snapshot& snapshot)
{
    Facts facts = snapshot.facts;
    for (const GpuInfo& gpu : snapshot.gpus) {
        if (!gpu.capability.isEmpty())
            facts.add("capability", QString("%1 has compute capability %2.").arg(gpu.name, gpu.capability),
                      gpu.capability);
    }
    setStatesApart(facts);
    inferDriver(facts);
    inferFromPrograms(snapshot, facts);
    inferDriverAgainstCuda(facts);
    inferGpuAgainstDriver(facts);
    inferGpuAgainstCode(facts);
    inferAboutMissingLibraries(snapshot, facts);
    chooseListedCopy(facts);
    inferLibraryPaths(snapshot, facts);
    inferFromBuild(snapshot, facts);
    inferAboutPython(facts);
    return facts;
}

bool hasWindowsDriver(const Facts& facts)
{
    return facts.text("os") == "windows" || facts.text("os") == "wsl";
}

CodeSupport fitOn(const QList<GpuCode>& code, const QString& capability, const Facts& facts)
{
    return fitOf(code, capabilityNumber(capability), releaseOf(facts.version("driver-cuda")).ptx);
}

} // namespace warpbench::doctor
