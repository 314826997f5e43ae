#include "core/base/statistics.h"
#include "core/device/describe.h"
#include "core/kernel/describe.h"
#include "core/report/comparison.h"

namespace warpbench::kernel {
namespace {

/// Whether each line is part of a longest sequence that both have. Long stretches of changes count as changed
/// whole.
std::pair<QList<bool>, QList<bool>> commonLines(const QStringList& before, const QStringList& after)
{
    constexpr qsizetype mostCells = 16'000'000;
    const qsizetype first = std::ranges::mismatch(before, after).in1 - before.begin();
    qsizetype rows = before.size() - first;
    qsizetype columns = after.size() - first;
    for (; rows > 0 && columns > 0 && before[first + rows - 1] == after[first + columns - 1]; --rows)
        --columns;
    QList<bool> old(before.size(), true);
    QList<bool> fresh(after.size(), true);
    std::fill_n(old.begin() + first, rows, false);
    std::fill_n(fresh.begin() + first, columns, false);
    if (rows * columns > mostCells)
        return {old, fresh};

    QList<QList<std::uint16_t>> lengths(rows + 1, QList<std::uint16_t>(columns + 1));
    const auto match = [&](qsizetype row, qsizetype column) {
        return before[first + row] == after[first + column];
    };
    for (qsizetype row = rows; row-- > 0;) {
        for (qsizetype column = columns; column-- > 0;)
            lengths[row][column] = match(row, column)
                                       ? static_cast<std::uint16_t>(lengths[row + 1][column + 1] + 1)
                                       : std::max(lengths[row + 1][column], lengths[row][column + 1]);
    }
    for (qsizetype row = 0, column = 0; row < rows && column < columns;) {
        if (match(row, column))
            old[first + row++] = fresh[first + column++] = true;
        else
            ++(lengths[row + 1][column] >= lengths[row][column + 1] ? row : column);
    }
    return {old, fresh};
}

/// A changed line stands beside the one that took its place.
void addChanges(Comparison& comparison, const QString& group, const QString& before, const QString& after)
{
    const QStringList oldLines = before.split('\n');
    const QStringList newLines = after.split('\n');
    const auto [oldStays, newStays] = commonLines(oldLines, newLines);
    for (qsizetype old = 0, fresh = 0; old < oldLines.size() || fresh < newLines.size();) {
        const bool isLost = !oldStays.value(old, true);
        const bool isGained = !newStays.value(fresh, true);
        const Comparison::Difference change{group, QString("Line %1").arg((isGained ? fresh : old) + 1),
                                            isLost ? oldLines[old].trimmed() : "",
                                            isGained ? newLines[fresh].trimmed() : ""};
        if (change.before != change.after)
            comparison.differences << change;
        old += isLost || !isGained ? 1 : 0;
        fresh += isGained || !isLost ? 1 : 0;
    }
}

QString pairUp(Comparison& comparison)
{
    const auto sourcesOf = [](const DigestedRun& one) {
        return decode<QMap<QString, QString>>(one.run.request.settings["sources"]);
    };
    const QMap<QString, QString> before = sourcesOf(comparison.before.back());
    const QMap<QString, QString> after = sourcesOf(comparison.after.back());
    if (before.isEmpty() || after.isEmpty()) // One is a capture's own kernel.
        return {};
    if (before.size() == 1 && after.size() == 1) {
        addChanges(comparison, "Source", before.first(), after.first());
        return {};
    }
    QMap<QString, QString> all = before;
    all.insert(after);
    for (const QString& name : all.keys())
        addChanges(comparison, "Source of " + name, before.value(name), after.value(name));
    return {};
}

/// The kernel that ran has no name in them, so that it pairs with one of another name.
QList<Trait> resourceTraits(const Lab& lab)
{
    QList<Trait> traits;
    for (const Resources& kernel :
         lab.release.kernel.isEmpty() ? lab.build.kernels : QList{lab.resources()}) {
        const QString group = lab.release.kernel.isEmpty() ? "Resources of " + kernel.name : "Resources";
        for (const auto& [label, value] : {std::pair{"Registers", kernel.registers},
                                           {"Spilled bytes", kernel.spillStoreBytes},
                                           {"Local bytes", kernel.localBytes},
                                           {"Shared bytes", kernel.sharedBytes}})
            traits << Trait{group, label, formatCount(value), value};
        traits << Trait{group, "Kernel", elided(kernel.name, 100)}
               << Trait{group, "Occupancy", kernel.occupancy.text()};
    }
    for (const auto& [group, listing] :
         {std::pair{"PTX instructions", &lab.build.ptx}, {"SASS instructions", &lab.build.sass}}) {
        const QMap<QString, int> counts = listing->instructionCounts();
        for (const auto& [name, count] : counts.asKeyValueRange())
            traits << Trait{group, name, formatCount(count), count};
    }
    return traits;
}

void addTime(Digest& digest, const QString& label, const QList<double>& samplesMs, Measure::Role role)
{
    constexpr double timerSeconds =
        1e-7; // By how much a time of microseconds moves from one process to the next.
    if (samplesMs.isEmpty())
        return;
    const double seconds = medianOf(samplesMs) / 1000;
    Measure& measure =
        digest.measures.emplaceBack(Measure{"Time", label, label, Measure::seconds, seconds,
                                            noise::gpu + timerSeconds / seconds, noiseOf(samplesMs)});
    measure.role = role;
    measure.isMinor = role != Measure::Role::Decides;
}

} // namespace

Digest digest(const Run& run)
{
    const Lab lab = Lab::of(run);
    Digest digest;
    digest.description = describe(run);
    digest.description.sections.clear();
    digest.method = lab.device.properties.isEmpty()
                        ? "Nothing ran on a GPU. Resources are as the compiler reports them."
                        : "A time is the median of launches between CUDA events, "
                          "less the events' own cost. "
                          "Its spread is half the distance between the quartiles.";
    addTime(digest, "Cold", lab.release.coldMs, Measure::Role::Decides);
    addTime(digest, "Hot", lab.release.hotMs, Measure::Role::Counts);
    for (const Trial& best : lab.tuning.winners().mid(0, 1)) {
        addTime(digest, "Cold", best.finalTimesMs.isEmpty() ? best.timesMs : best.finalTimesMs,
                Measure::Role::Decides);
        digest.traits << Trait{Trait::result, "Best variant", lab.tuning.textOf(best)};
    }
    digest.traits << device::machineTraits(run, lab.device) << counterTraits(lab) << resourceTraits(lab);
    for (const auto& [label, text] : {std::pair{"Launch", lab.release.launch},
                                      {"Architecture", lab.build.architecture},
                                      {"Compiler", lab.build.compiler}}) {
        if (!text.isEmpty())
            digest.traits << Trait{Trait::settings, label, text};
    }
    for (const auto& [option, key] : {std::pair{"-D ", "defines"}, {"--set ", "values"}}) {
        const auto given = decode<QMap<QString, QString>>(run.request.settings[key]);
        for (const auto& [name, value] : given.asKeyValueRange())
            digest.traits << Trait{Trait::settings, option + name, value};
    }
    digest.pairUp = pairUp;
    return digest;
}

} // namespace warpbench::kernel
