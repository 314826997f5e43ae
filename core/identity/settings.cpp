#include "core/identity/settings.h"

#include "core/align/job_settings.h"

#include <QFileInfo>

namespace warpbench::identity {
namespace {

using enum Setting::Place;
using Role = Setting::Role;

QJsonValue formatByName(const QJsonObject& values)
{
    const QString suffix = QFileInfo(values["output"].toString()).suffix().toLower();
    if (QStringList{"nwk", "newick", "tree", "tre"}.contains(suffix))
        return "newick";
    return QStringList{"phy", "phylip", "dist"}.contains(suffix) ? "phylip" : "tsv";
}

Setting hiddenRow(const char* key, SettingMember member, ValueType type)
{
    return {.key = key,
            .member = std::move(member),
            .type = std::move(type),
            .place = Nowhere,
            .isOptionalInJson = true};
}

QList<Setting> rows()
{
    const QList<Setting> files = align::fileRows("result");
    const QList<Setting> devices = align::deviceRows(jobKind);
    Setting gpus = borrowed(devices, "gpus", member(&Settings::gpus));
    gpus.help.replace("queries", "pairs");
    return {
        {.key = "genomes",
         .member = member(&Settings::genomePaths),
         .type = values::listOf(values::path()),
         .place = Page,
         .role = Role::Input,
         .isPositional = true},
        {.key = "against",
         .member = member(&Settings::againstPaths),
         .type = values::listOf(values::path()),
         .flags = "--against",
         .help = "Compare the genomes only with those in this file, folder or list, not with each other. Can "
                 "be repeated.",
         .place = Page,
         .role = Role::Input,
         .isOptionalInJson = true},
        {.key = "threshold",
         .member = member(&Settings::threshold),
         .type = values::number(80, 100, "percent"),
         .flags = "--threshold",
         .label = "Group at",
         .help = "Group genomes whose identity (ANI) is at least this percentage.",
         .hint = "Percent identity. 95 is about a species, and 99.99 a strain",
         .place = Main,
         .isAboutResult = true},
        borrowed(files, "output", member(&Settings::outputPath)),
        {.key = "format",
         .member = member(&Settings::format),
         .type = values::oneOf(
             {{"tsv", "Table of pairs"}, {"phylip", "PHYLIP matrix"}, {"newick", "Newick tree"}}, "format"),
         .flags = "--format",
         .help = "tsv for a table of pairs, phylip for a matrix of distances, or newick for a tree.",
         .place = Page,
         .usual = formatByName,
         .noValue = "By the extension of -o, or tsv"},
        borrowed(files, "force", member(&Settings::isForced)),
        borrowed(devices, "device", member(&Settings::device)),
        gpus,
        borrowed(devices, "gpu_memory_bytes", member(&Settings::gpuMemoryBytes)),
        borrowed(devices, "threads", member(&Settings::threads)),
        hiddenRow("names", member(&Settings::names), values::listOf(values::path())),
        hiddenRow("earlier", member(&Settings::earlier), values::text("figures")),
        hiddenRow("parts", member(&Settings::parts), values::listOf(values::text("share"))),
    };
}

} // namespace

const SettingTable& settingTable()
{
    static const auto table = SettingTable::of<Settings>(jobKind, rows());
    return table;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    requireOneChoiceOfGpus(settings.device, settings.gpus);
    if (settings.genomePaths.isEmpty())
        throw UsageError("Give the genomes: files, folders or a list.");
    if (!settings.againstPaths.isEmpty() && settings.format != Format::Table)
        throw UsageError("A matrix and a tree need all pairs, so they cannot be made with --against.");
    return settings;
}

} // namespace warpbench::identity
