#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/versions.h"

namespace warpbench::doctor {
namespace {

/// The newest that nvcc knows below the rejected one. Its PTX then suits the GPU.
void chooseOlderArchitecture(const QVersionNumber& nvcc, int rejected, Facts& facts)
{
    QVersionNumber newest;
    for (const Generation& generation : generations()) {
        const QVersionNumber& capability = generation.capability;
        const int number = 10 * capability.majorVersion() + capability.minorVersion();
        if (generation.firstCuda <= nvcc && number < rejected && !generation.isOnlyTegra)
            newest = capability;
    }
    if (newest.isNull())
        return;
    facts.add("nvcc-newest-arch", {}, newest.toString());
    facts.add("nvcc-newest-sm", {}, newest.toString().remove('.'));
}

void inferAboutArchitecture(Facts& facts)
{
    if (!facts.contains("rejected-arch"))
        return;
    const int number = facts.text("rejected-arch").toInt();
    const QVersionNumber nvcc = facts.version(facts.contains("nvcc") ? "nvcc" : "toolkit-in-path");
    chooseOlderArchitecture(nvcc, number, facts);
    const QVersionNumber capability(number / 10, number % 10);
    const Generation generation = generationOf(capability);
    if (generation.capability.isNull()) {
        // One beyond the tables may well exist by now, but hardly one ten times as large.
        const bool mayBeNew = capability > generations().back().capability && number < 200;
        facts.add(mayBeNew ? "arch-after-nvcc" : "arch-never-existed",
                  mayBeNew ? "" : QString("No GPU has compute capability %1.").arg(capability.toString()));
        return;
    }
    const QString last = generation.lastCuda.toString();
    const QString span =
        QString("Compute capability %1 is supported from CUDA %2%3.")
            .arg(capability.toString(), generation.firstCuda.toString(), last.isEmpty() ? "" : " to " + last);
    facts.add("arch-first-cuda", span, generation.firstCuda.toString());
    if (!last.isEmpty())
        facts.add("arch-last-cuda", span, last);
    // Toolkits on both sides of a recent generation's time are in use.
    if (nvcc.isNull() && !last.isEmpty() && generation.lastCuda.majorVersion() >= 12)
        facts.add("arch-either-way", span);
    else if (nvcc.isNull())
        facts.add(last.isEmpty() ? "arch-after-nvcc" : "arch-before-nvcc", span);
    else if (nvcc < generation.firstCuda)
        facts.add("arch-after-nvcc", span);
    else
        facts.add(!last.isEmpty() && nvcc > generation.lastCuda ? "arch-before-nvcc" : "arch-fits-nvcc",
                  span);
}

void inferAboutToolkits(const Snapshot& snapshot, Facts& facts)
{
    if (const QVersionNumber newest = releaseOf(facts.version("nvcc")).newestGcc; !newest.isNull())
        facts.add("newest-gcc", {}, newest.toString());
    if (snapshot.toolkits.isEmpty())
        return;
    const Toolkit& toolkit = snapshot.toolkits.front();
    const QString folder = toolkit.compiler.section('/', 0, -2);
    facts.add("nvcc-path", {}, toolkit.compiler);
    facts.add("toolkit-folder", {}, folder.section('/', 0, -2));
    if (facts.text("os") != "windows")
        facts.add("path-with-nvcc", {}, folder + ':' + snapshot.variables.value("PATH"));
    const int newest = facts.version("newest-gcc").majorVersion();
    if (newest > 0 && facts.version("gcc").majorVersion() > newest && !facts.contains("build-works"))
        facts.add("gcc-too-new", QString("GCC is %1, and CUDA %2 accepts up to %3.")
                                     .arg(facts.text("gcc"), toolkit.version)
                                     .arg(newest));
    if (!facts.version("last-cuda").isNull() && facts.version("nvcc") > facts.version("last-cuda"))
        facts.add("toolkit-after-gpu",
                  QString("CUDA %1 was the last to compile for this GPU.").arg(facts.text("last-cuda")));
    if (!toolkit.version.isEmpty() && facts.version("nvcc") < facts.version("first-cuda"))
        facts.add("toolkit-before-gpu",
                  QString("CUDA %1 was the first to compile for this GPU.").arg(facts.text("first-cuda")));
}

/// The release that a fix should install: the one that is wanted, or else the newest that the GPU and the
/// driver allow.
void chooseToolkit(Facts& facts)
{
    QVersionNumber wanted = facts.version("wanted-cuda");
    if (wanted.isNull() && !facts.contains("arch-after-nvcc") && !facts.contains("compiler-too-new") &&
        !facts.contains("glibc-clash") && !facts.contains("toolkit-old"))
        wanted = facts.version(facts.contains("library-older") && facts.contains("wanted-version")
                                   ? "wanted-version"
                                   : "runtime");
    const QVersionNumber offered = facts.version("driver-cuda");
    const QVersionNumber least = std::max(facts.version("arch-first-cuda"), facts.version("first-cuda"));
    QVersionNumber most = offered.isNull() ? QVersionNumber(12, 9) : offered;
    for (const char* limit : {"last-cuda", "arch-last-cuda"})
        most = facts.contains(limit) ? std::min(most, facts.version(limit)) : most;
    most = std::max(most, least);
    QVersionNumber chosen;
    for (const Release& release : releases()) {
        // A release with no known compiler was only a driver's.
        if (!release.newestGcc.isNull() &&
            (wanted.isNull() ? release.cuda <= most : wanted.isPrefixOf(release.cuda)))
            chosen = release.cuda;
    }
    if (chosen.isNull())
        return;
    facts.add("toolkit-to-install", {}, chosen.toString());
    facts.add("toolkit-dashed", {}, chosen.toString().replace('.', '-'));
}

/// Before cuDNN 9 the builds for every CUDA share one package name, and differ in their version.
void chooseCudnn(Facts& facts)
{
    const QVersionNumber cuda = facts.version("likely-cuda");
    const int named = facts.text("no-cudnn").section(".so.", 1).section('.', 0, 0).toInt();
    const int fitting = cuda.isNull() || cuda.majorVersion() >= 11 ? 9 : 7;
    const int cudnn = named > 0 ? named : fitting;
    if (cudnn >= 9) {
        const QVersionNumber wanted = cuda.majorVersion() >= 11 ? cuda : facts.version("toolkit-to-install");
        if (!wanted.isNull())
            facts.add("cudnn-package", {}, QString("cudnn%1-cuda-%2").arg(cudnn).arg(wanted.majorVersion()));
        return;
    }
    facts.add("cudnn-package", {}, QString("libcudnn%1").arg(cudnn));
    // From CUDA 11 on, one build serves a whole major version.
    if (!cuda.isNull() && cuda.majorVersion() <= 12)
        facts.add("cudnn-cuda", {},
                  cuda.majorVersion() < 11 ? cuda.toString() : QString::number(cuda.majorVersion()));
}

} // namespace

void inferFromBuild(const Snapshot& snapshot, Facts& facts)
{
    inferAboutArchitecture(facts);
    inferAboutToolkits(snapshot, facts);
    chooseToolkit(facts);
    chooseCudnn(facts);
}

} // namespace warpbench::doctor
