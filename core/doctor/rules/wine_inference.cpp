// Whether Warpbench's bridge can serve a Windows program on Linux, and what else it then needs.

#include "core/doctor/library_names.h"
#include "core/doctor/rules/inference.h"
#include "core/wine/bridge.h"

namespace warpbench::doctor {
namespace {

QString fileName(const QString& path)
{
    return path.section('/', -1);
}

/// Returns whether it found one.
bool inferObstacle(const Program& program, Facts& facts)
{
    const auto otherRuntime = std::ranges::find_if(program.loads, [](const Load& load) {
        return isRuntimeLibrary(load.name) && !wine::isBridged(load.name);
    });
    if (program.bits != 64)
        facts.add("bridge-32-bit",
                  QString("%1 is a %2-bit program.").arg(fileName(program.path)).arg(program.bits));
    else if (otherRuntime != program.loads.end())
        facts.add("bridge-other-runtime",
                  QString("%1 needs %2.").arg(fileName(otherRuntime->neededBy), otherRuntime->name),
                  otherRuntime->name);
    else if (const QString file = fileName(program.staticRuntimes.value(0)); !file.isEmpty())
        facts.add("bridge-static-runtime", file + " has the CUDA runtime inside it.", file);
    else
        return false;
    return true;
}

void inferRuntime(const Load& load, const Snapshot& snapshot, Facts& facts)
{
    const QString version = wine::runtimeVersionOf(load.name);
    const QString name = "libcudart.so." + version;
    const QString path = linuxRuntimeFor(version, snapshot);
    facts.add("linux-runtime", QString("%1 needs %2.").arg(fileName(load.neededBy), load.name), name);
    if (!path.isEmpty()) {
        facts.add("linux-runtime-path", {}, path);
        return;
    }
    facts.add("no-linux-runtime",
              QString("No %1 was found. %2").arg(name, facts.evidence("chosen-runtime-" + version)).trimmed(),
              name);
    facts.add("runtime-major", {}, version);
    facts.add("runtime-wheel", {},
              version == "12" ? "nvidia-cuda-runtime-cu12" : "nvidia-cuda-runtime==13.*");
}

} // namespace

QString linuxRuntimeFor(const QString& majorVersion, const Snapshot& snapshot)
{
    QList<LibraryCopy> copies = snapshot.libraries;
    copies.removeIf(
        [&](const LibraryCopy& copy) { return fileName(copy.path) != "libcudart.so." + majorVersion; });
    if (const QString choice = "chosen-runtime-" + majorVersion;
        snapshot.facts.contains(choice) || copies.isEmpty())
        return snapshot.facts.text(choice);
    const auto versionOf = [](const LibraryCopy& copy) { return QVersionNumber::fromString(copy.version); };
    return std::ranges::max(copies, {}, versionOf).path;
}

void inferAboutBridge(const Snapshot& snapshot, const Program& program, Facts& facts)
{
    if (!program.isForWindows || facts.text("os") != "wine")
        return;
    const bool usesCuda =
        !program.staticRuntimes.isEmpty() || std::ranges::any_of(program.loads, isCudaLibrary, &Load::name);
    const bool hasDriver = std::ranges::any_of(
        program.loads, [](const Load& load) { return isDriverLibrary(load.name) && !load.path.isEmpty(); });
    // Another project's bridge has other limits.
    if (!usesCuda || (hasDriver && !facts.contains("bridge-installed") && !facts.contains("missing-cuinit")))
        return;
    if (inferObstacle(program, facts)) {
        facts.add("bridge-cannot-serve", {});
        return;
    }
    facts.add("bridge-serves", {}, fileName(program.path));
    if (!program.unbridgedCalls.isEmpty())
        facts.add("bridge-lacks-calls", QString("It imports %1.").arg(program.unbridgedCalls.join(", ")),
                  program.unbridgedCalls.front());
    for (const Load& load : program.loads) {
        if (!wine::runtimeVersionOf(load.name).isEmpty())
            inferRuntime(load, snapshot, facts);
    }
}

} // namespace warpbench::doctor
