#include "core/doctor/library_names.h"
#include "core/doctor/loader/loader.h"
#include "core/doctor/rules/inference.h"
#include "core/wine/bridge.h"

namespace warpbench::doctor {
namespace {

QString fileName(const QString& path)
{
    return path.section('/', -1);
}

QString withVersion(const QString& path, const QString& version)
{
    return version.isEmpty() ? path : QString("%1 (version %2)").arg(path, version);
}

QString lackText(const Load& load)
{
    const qsizetype more = load.missingSymbols.size() - 1;
    return QString("%1 lacks %2%3.")
        .arg(withVersion(load.path, load.version), load.missingSymbols.front(),
             more > 0 ? QString(" and %1 more").arg(more) : "");
}

void inferFromMissing(const Program& program, const Load& load, Facts& facts)
{
    QString evidence =
        QString("%1 needs %2, which the loader does not find.").arg(fileName(load.neededBy), load.name);
    if (!load.skipped.isEmpty())
        evidence += QString(" %1 is not a %2-bit library for this processor.")
                        .arg(load.skipped.front())
                        .arg(program.bits);
    if (!isCudaLibrary(load.name)) {
        facts.add(program.isForWindows ? "program-lacks-dll" : "program-lacks-library", evidence, load.name);
    } else if (wine::isBridged(load.name) && facts.text("os") == "wine") {
        facts.add("no-wine-bridge", evidence);
    } else if (load.betterCopy.isEmpty() || isDriverLibrary(load.name)) {
        facts.add("missing-library", evidence, load.name);
    } else if (!facts.contains("good-path")) {
        facts.add("unfound-library", evidence, load.name);
        facts.add("good-path", "It is at " + load.betterCopy + '.', load.betterCopy);
    }
}

/// Modern runtimes of one name differ only by what they add. Before CUDA 3 every version was cudart.dll, and
/// calls changed their arguments under the same names.
QString newerPlainRuntime(const Load& load)
{
    if (load.name.compare("cudart.dll", Qt::CaseInsensitive) != 0)
        return {};
    for (const LibraryCopy& copy : load.shadowed) {
        if (QVersionNumber::fromString(copy.version) > QVersionNumber::fromString(load.version))
            return copy.path;
    }
    return {};
}

void inferFromShadowing(const Load& load, const QString& better, Facts& facts)
{
    if (facts.contains("good-path"))
        return;
    const auto copy = std::ranges::find(load.shadowed, better, &LibraryCopy::path);
    facts.add("stale-path",
              QString("The loader takes %1, from %2.").arg(withVersion(load.path, load.version), load.reason),
              load.path);
    facts.add("good-path",
              QString("A copy that fits is %1.")
                  .arg(withVersion(better, copy == load.shadowed.end() ? "" : copy->version)),
              better);
    facts.add("stale-library", load.missingSymbols.isEmpty() ? "" : lackText(load), load.name);
    if (load.reason.startsWith("RPATH"))
        facts.add("stale-by-rpath", {});
}

void inferFromFound(const Program& program, const Load& load, Facts& facts)
{
    const QString better = load.betterCopy.isEmpty() ? newerPlainRuntime(load) : load.betterCopy;
    if (!load.problem.isEmpty()) {
        facts.add("damaged-library", load.problem, load.path);
    } else if (isDriverLibrary(load.name) && originOf(load.path) == "stub") {
        facts.add("program-gets-stub", QString("The loader takes %1, from %2.").arg(load.path, load.reason),
                  load.path);
    } else if (isDriverLibrary(load.name)) {
        if (!load.missingSymbols.isEmpty())
            facts.add(program.isForWindows && load.missingSymbols.contains("cuInit") ? "missing-cuinit"
                                                                                     : "driver-symbol",
                      lackText(load), load.missingSymbols.front());
    } else if (!better.isEmpty()) {
        inferFromShadowing(load, better, facts);
    } else if (!load.missingSymbols.isEmpty()) {
        facts.add("outdated-library", lackText(load), load.name);
    }
}

void inferFromCode(const Program& program, const GpuInfo& gpu, Facts& facts)
{
    const QString holds = QString("%1 holds code for %2, and %3 has compute capability %4.")
                              .arg(fileName(program.path), namesOf(program.code), gpu.name, gpu.capability);
    const CodeSupport fit = fitOn(program.code, gpu.capability, facts);
    // Of several GPUs, the advice must be for the one that fails.
    if (fit > CodeSupport::Jit && !facts.contains("failing-gpu")) {
        facts.add("failing-gpu", {});
        facts["capability"].values.prepend(gpu.capability);
        facts["capability"].values.removeDuplicates();
        facts["capability"].evidence = holds;
    }
    switch (fit) {
    case CodeSupport::GpuTooNew:
        facts.add("program-predates-gpu", holds);
        break;
    case CodeSupport::GpuTooOld:
        facts.add("program-dropped-gpu", holds);
        break;
    case CodeSupport::PtxTooNew:
        facts.add("program-ptx-too-new",
                  holds + " Its PTX is version " + program.code.back().ptxVersion + '.');
        break;
    case CodeSupport::Jit:
        facts.add("program-needs-jit", holds);
        break;
    case CodeSupport::Native:
        break;
    }
}

} // namespace

void inferFromPrograms(const Snapshot& snapshot, Facts& facts)
{
    for (const Program& program : snapshot.programs) {
        facts.add("program", {}, program.path);
        facts.add("program-folder", {}, program.path.section('/', 0, -2));
        if (!program.launchedAs.isEmpty())
            facts.add("launched-as", {}, program.launchedAs);
        if (program.isForWindows && facts.text("os") == "linux")
            facts["os"].values = {"wine"};
        if (program.isForWindows)
            facts.add("windows-program", {}, program.path);
        if (!program.cudaVersion.isEmpty())
            facts.add("runtime",
                      QString("%1 was built with CUDA %2.").arg(fileName(program.path), program.cudaVersion),
                      program.cudaVersion);
        if (program.code.isEmpty() && std::ranges::none_of(program.loads, isCudaLibrary, &Load::name))
            facts.add("program-without-cuda",
                      fileName(program.path) + " holds no GPU code and needs no CUDA library.");
        for (const Load& load : program.loads)
            (load.path.isEmpty() ? inferFromMissing : inferFromFound)(program, load, facts);
        inferAboutBridge(snapshot, program, facts);
        for (const GpuInfo& gpu : snapshot.gpus) {
            if (!program.code.isEmpty() && !gpu.capability.isEmpty())
                inferFromCode(program, gpu, facts);
        }
    }
}

} // namespace warpbench::doctor
