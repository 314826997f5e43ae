#include "core/doctor/describe.h"
#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/versions.h"

#include <QDir>

namespace warpbench::doctor {
namespace {

QString orDash(const QString& text)
{
    return text.isEmpty() ? "–" : text;
}

void addLoad(const Load& load, Table& table)
{
    const QString when = load.isOpenedLater ? ", opened while running" : "";
    table.rows << Table::Row{{load.name, orDash(load.version),
                              load.path.isEmpty() ? "Not found" : "Taken, from " + load.reason + when,
                              orDash(QDir::cleanPath(load.path))}};
    for (const LibraryCopy& copy : load.shadowed)
        table.rows << Table::Row{{"", orDash(copy.version), "Shadowed", QDir::cleanPath(copy.path)}};
    for (const QString& path : load.skipped)
        table.rows << Table::Row{{"", "–", "Skipped: built for another processor", path}};
    if (!load.missingSymbols.isEmpty())
        table.rows << Table::Row{
            {"", "–", "Lacks",
             load.missingSymbols.mid(0, 8).join(", ") + (load.missingSymbols.size() > 8 ? ", …" : "")}};
}

Topic loadTopic(const Snapshot& snapshot)
{
    Table table{"Loading", {{"Library"}, {"Version"}, {"What the loader does"}, {"File"}}};
    QSet<QString> shown; // The packages of an environment share most of theirs.
    for (const Program& program : snapshot.programs) {
        for (const Load& load : program.loads) {
            if (!shown.contains(load.name + load.path))
                addLoad(load, table);
            shown << load.name + load.path;
        }
    }
    return {table.title,
            "The file that the loader will take for each CUDA library, and the copies that come later in its "
            "search.",
            {},
            table,
            {}};
}

Topic codeTopic(const Snapshot& snapshot, const Facts& facts)
{
    // In the order of CodeSupport.
    const QStringList verdicts{"Runs natively", "Runs by JIT",
                               "Does not run: the driver is too old for its PTX",
                               "Does not run: the GPU is too new", "Does not run: the GPU is too old"};
    Table table{"GPU code", {{"File"}, {"CUDA"}, {"GPU"}, {"Verdict"}, {"Embedded code"}}};
    for (const Program& program : snapshot.programs) {
        const QString cuda = orDash(program.cudaVersion) + (program.hasStaticRuntime ? ", static" : "");
        for (const GpuInfo& gpu :
             snapshot.gpus.isEmpty() ? QList{GpuInfo{"None", {}, {}, {}}} : snapshot.gpus) {
            const QString verdict =
                gpu.capability.isEmpty()
                    ? "Unknown"
                    : verdicts[static_cast<int>(fitOn(program.code, gpu.capability, facts))];
            if (!program.code.isEmpty())
                table.rows << Table::Row{
                    {program.path.section('/', -1), cuda, gpu.name, verdict, namesOf(program.code)}};
        }
    }
    return {table.title,
            "Machine code (sm_) runs on its own generation. The driver compiles PTX (compute_) for later "
            "GPUs at the first start.",
            {},
            table,
            {}};
}

QString placeIn(const Release& release, const Facts& facts)
{
    const QVersionNumber offered = facts.version("driver-cuda");
    const QVersionNumber lastForGpu = facts.version("last-cuda");
    QStringList words;
    if (!offered.isNull() && release.cuda <= offered)
        words << "Runs";
    else if (!offered.isNull())
        words << (release.cuda.majorVersion() == offered.majorVersion() && offered.majorVersion() >= 11
                      ? "Runs, without newer calls and PTX"
                      : "Needs a newer driver");
    if (release.cuda < generationOf({facts.version("capability").majorVersion(), 0}).firstCuda)
        words << "only by JIT on this GPU";
    if (!lastForGpu.isNull() && release.cuda > lastForGpu)
        words = {"Has dropped this GPU"};
    for (const auto& [name, mark] : {std::pair{"driver-cuda", "◀ the driver"},
                                     {"nvcc", "◀ the toolkit"},
                                     {"runtime", "◀ the program"}}) {
        if (releaseOf(facts.version(name)).cuda == release.cuda)
            words << mark;
    }
    return words.join(", ").replace(", ◀", "   ◀");
}

Topic compatibilityTopic(const Facts& facts)
{
    const bool isWindows = hasWindowsDriver(facts);
    Table table{"Compatibility",
                {{"CUDA"}, {"Oldest driver"}, {"Full support from"}, {"Newest GCC"}, {"Here"}}};
    for (const Release& release : releases())
        table.rows.prepend({{release.cuda.toString(), driverText(driverFloorOf(release.cuda, isWindows)),
                             driverText(release.driver(isWindows)), orDash(release.newestGcc.toString()),
                             placeIn(release, facts)}});
    return {table.title,
            "A newer driver always runs programs built with an older CUDA. The CUDA version in nvidia-smi is "
            "the driver's limit, not an installed toolkit.",
            {},
            table,
            {}};
}

Topic machineTopic(const Snapshot& snapshot, const Facts& facts)
{
    Section section{"Machine"};
    for (const GpuInfo& gpu : snapshot.gpus) {
        const QString generation = generationOf(QVersionNumber::fromString(gpu.capability)).name;
        section.facts << Fact{
            gpu.address.isEmpty() ? "GPU" : "GPU at " + gpu.address,
            QString("%1, compute capability %2 %3")
                .arg(gpu.name, gpu.capability.isEmpty() ? "unknown" : gpu.capability, generation)
                .trimmed()};
    }
    for (const auto& [label, name] : {std::pair{"Kernel", "kernel"},
                                      {"Kernel module", "module"},
                                      {"Driver library", "driver-path"},
                                      {"Hardware id", "hardware-id"},
                                      {"Other GPU", "other-gpu"},
                                      {"Windows driver", "windows-driver"},
                                      {"Watchdog (TDR)", "watchdog-limit"},
                                      {"Visual Studio", "visual-studio"},
                                      {"GCC", "gcc"}}) {
        if (!facts.text(name).isEmpty())
            section.facts << Fact{label, facts.value(name).values.join("; ")};
    }
    for (const auto& [label, name] : {std::pair{"Test launch", "launch-works"},
                                      {"Test launch", "launch-failed"},
                                      {"Test launch", "launch-crashed"},
                                      {"Test launch", "probe-hung"},
                                      {"Test build", "build-works"},
                                      {"Test build", "build-failed"}}) {
        if (facts.contains(name))
            section.facts << Fact{label, facts.evidence(name).simplified()};
    }
    for (const Toolkit& toolkit : snapshot.toolkits) {
        const QString name = ("CUDA " + toolkit.version).trimmed();
        section.facts << Fact{name + " compiler", toolkit.compiler}
                      << Fact{name + " includes", orDash(toolkit.includeFolder)}
                      << Fact{name + " libraries", orDash(toolkit.libraryFolder)};
    }
    for (const auto& [name, value] : snapshot.variables.asKeyValueRange())
        section.facts << Fact{name, value};
    return {section.title, "What was found, with the paths to give an IDE.", {}, toTable(section), {}};
}

Topic libraryTopic(const Snapshot& snapshot)
{
    Table table{"Libraries", {{"Library"}, {"Version"}, {"From"}, {"Folder"}}};
    for (const LibraryCopy& copy : snapshot.libraries)
        table.rows << Table::Row{
            {copy.path.section('/', -1), orDash(copy.version), copy.origin, copy.path.section('/', 0, -2)}};
    std::ranges::stable_sort(table.rows, {}, [](const Table::Row& row) { return row.cells.front(); });
    return {table.title,
            "Every copy of a CUDA library in the system's folders, the toolkits, and the conda, pip and Wine "
            "environments.",
            {},
            table,
            {}};
}

} // namespace

QList<Topic> evidenceTopics(const Snapshot& snapshot)
{
    const Facts facts = infer(snapshot);
    QList<Topic> topics{loadTopic(snapshot), codeTopic(snapshot, facts), compatibilityTopic(facts)};
    if (facts.contains("machine"))
        topics << machineTopic(snapshot, facts) << libraryTopic(snapshot);
    topics.removeIf([](const Topic& topic) { return topic.table.rows.isEmpty(); });
    return topics;
}

} // namespace warpbench::doctor
