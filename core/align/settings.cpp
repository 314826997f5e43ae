#include "core/align/settings.h"

#include "core/job/command_line.h"
#include "core/job/run.h"

#include <QFileInfo>

namespace warpbench::align {

using namespace genome;

namespace {

using enum Setting::Place;

QJsonValue isGapped(const QJsonObject& values)
{
    return values["gapped"];
}

QJsonValue usualStrands(const QJsonObject& values)
{
    return values["gapped"].toBool() ? "both" : "forward";
}

bool searchesReverse(const QJsonObject& values)
{
    return values["strands"] != "forward";
}

/// The one that the output's extension names, or else MUMmer's own for that kind of job.
QJsonValue usualFormat(const QJsonObject& values)
{
    const QString suffix = QFileInfo(values["output"].toString()).suffix().toLower();
    if (QStringList{"mummer", "paf", "delta", "sam"}.contains(suffix))
        return suffix;
    return values["gapped"].toBool() ? "delta" : "mummer";
}

QList<Setting> matchRows()
{
    return {
        {.key = "gapped",
         .member = member(&Settings::gapped, &GappedOptions::isOn),
         .flags = "--gapped",
         .label = "Find",
         .help = "Chain the matches and align their gaps, as nucmer does, on both strands.",
         .place = Page,
         .isAboutResult = true},
        {.key = "mode",
         .member = member(&Settings::match, &MatchOptions::mode),
         .type = values::oneOf(
             {{"mumreference", "Unique in the reference", "-mumreference -mumcand",
               "Find matches that are unique in the reference (the default).",
               "Places contigs and reads, and skips repeats"},
              {"mum", "Unique in both", "-mum",
               "Find matches that are unique in both the reference and the query record.",
               "The cleanest picture of two genomes"},
              {"maxmatch", "All matches", "-maxmatch", "Find all maximal matches, unique or not.",
               "Shows repeats too, and can be very many"}}),
         .label = "Matches",
         .place = Main,
         .isAlwaysWritten = true,
         .isAboutResult = true},
        {.key = "min_length",
         .member = member(&Settings::match, &MatchOptions::minLength),
         .type = values::wholeNumber(1, "bases"),
         .flags = "-l --minmatch",
         .label = "Shortest match",
         .help = "The minimum length of a match.",
         .hint = "In bases. Longer gives fewer chance matches",
         .place = Main,
         .isAlwaysWritten = true,
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "strands",
         .member = member(&Settings::match, &MatchOptions::strands),
         .type =
             values::oneOf({{"forward", "Forward only", "-f --forward", "Search only the forward strand."},
                            {"reverse", "Reverse only", "-r --reverse", "Search only the reverse strand."},
                            {"both", "Both strands", "-b", "Search both strands."}}),
         .label = "Strands",
         .help = "Which strands of the queries are searched.",
         .hint = "Inversions lie on the reverse strand",
         .place = Main,
         .usual = usualStrands,
         .usualInWindow = [](const QJsonObject& /*values*/) { return "both"; },
         .isAboutResult = true},
        // The window writes them as mummerplot expects.
        {.key = "forward_positions",
         .member = member(&Settings::format, &FormatOptions::forwardPositions),
         .flags = "-c",
         .label = "Original positions",
         .help = "Give reverse matches' positions on the original strand.",
         .conditions = {notGiven("gapped"), {searchesReverse, "needs -b or -r"}},
         .usualInWindow = [](const QJsonObject& values) { return values["output"] != ""; },
         .isAboutResult = true},
        {.key = "only_acgt",
         .member = member(&Settings::match, &MatchOptions::onlyAcgt),
         .flags = "-n",
         .label = "Match only A, C, G and T",
         .help = "Match only A, C, G and T.",
         .hint = "Otherwise N matches N, and proteins match too",
         .place = Main,
         .conditions = {notGiven("gapped")},
         .usual = isGapped,
         .isAboutResult = true},
        {.key = "always_names",
         .member = member(&Settings::format, &FormatOptions::alwaysNames),
         .flags = "-F",
         .label = "Reference names",
         .help = "Always print the reference record's name.",
         .conditions = {notGiven("gapped")},
         .isAboutResult = true},
        {.key = "query_lengths",
         .member = member(&Settings::format, &FormatOptions::queryLengths),
         .flags = "-L",
         .label = "Query lengths",
         .help = "Print each query's length in its header.",
         .conditions = {notGiven("gapped")},
         .isAboutResult = true},
        {.key = "matched_text",
         .member = member(&Settings::format, &FormatOptions::matchedText),
         .flags = "-s",
         .label = "Matched text",
         .help = "Print the matched text.",
         .conditions = {notGiven("gapped")},
         .isAboutResult = true},

        {.key = "format",
         .member = member(&Settings::format, &FormatOptions::format),
         .type = values::oneOf(
             {{"mummer", "MUMmer"}, {"paf", "PAF"}, {"delta", "nucmer delta"}, {"sam", "SAM"}}, "format"),
         .flags = "--format",
         .label = "Format",
         .help = "mummer or paf, or with --gapped delta, paf or sam.",
         .hint = "Of the file that is written",
         .usual = usualFormat,
         .noValue = "By the extension of -o"},
    };
}

/// Their keys and flags are nucmer's.
QList<Setting> chainRows()
{
    return {
        {.key = "mincluster",
         .member = member(&Settings::gapped, &GappedOptions::minCluster),
         .type = values::wholeNumber(0, "bases"),
         .flags = "--mincluster",
         .label = "Shortest cluster",
         .help = "The minimum total length of a cluster's matches, as nucmer's -c.",
         .within = "gapped",
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "maxgap",
         .member = member(&Settings::gapped, &GappedOptions::maxGap),
         .type = values::wholeNumber(0, "bases"),
         .flags = "--maxgap -g",
         .label = "Longest gap",
         .help = "The longest gap between neighbouring matches in a cluster.",
         .within = "gapped",
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "diagdiff",
         .member = member(&Settings::gapped, &GappedOptions::diagonalSlack),
         .type = values::wholeNumber(0, "bases"),
         .flags = "--diagdiff -D",
         .label = "Diagonal difference",
         .help = "How far the diagonals of neighbouring matches in a cluster may differ.",
         .within = "gapped",
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "diagfactor",
         .member = member(&Settings::gapped, &GappedOptions::diagonalShare),
         .type = values::number(0, 1, "share"),
         .flags = "--diagfactor -d",
         .label = "Diagonal factor",
         .help = "The diagonals may also differ by this fraction of the gap between the matches.",
         .within = "gapped",
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "breaklen",
         .member = member(&Settings::gapped, &GappedOptions::breakLength),
         .type = values::wholeNumber(1, "bases"),
         .flags = "--breaklen",
         .label = "Break length",
         .help = "How far an extension continues without improving its score, as nucmer's -b.",
         .within = "gapped",
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "minalign",
         .member = member(&Settings::gapped, &GappedOptions::minAlignment),
         .type = values::wholeNumber(0, "bases"),
         .flags = "--minalign",
         .label = "Shortest alignment",
         .help = "The minimum length of an alignment, as nucmer's -L.",
         .within = "gapped",
         .lastCounts = true,
         .isAboutResult = true},
        {.key = "extend",
         .member = member(&Settings::gapped, &GappedOptions::extends),
         .flags = "--noextend",
         .label = "Extend the ends",
         .help = "Do not extend alignments beyond the ends of their clusters.",
         .hint = "Beyond the first and the last match of a cluster",
         .within = "gapped",
         .isAboutResult = true},
        {.key = "simplify",
         .member = member(&Settings::gapped, &GappedOptions::simplifies),
         .flags = "--nosimplify",
         .label = "Drop contained alignments",
         .help = "Keep alignments that lie inside others, such as a genome's own repeats.",
         .hint = "Such as those of a genome's own repeats",
         .within = "gapped",
         .isAboutResult = true},
        {.key = "one_to_one",
         .member = member(&Settings::gapped, &GappedOptions::isOneToOne),
         .flags = "--one-to-one",
         .label = "One-to-one",
         .help = "Keep only one-to-one alignments, as delta-filter -1 does.",
         .place = Main,
         .within = "gapped",
         .isAboutResult = true},
    };
}

QList<Setting> otherRows()
{
    return {
        {.key = "compare_devices",
         .member = member(&Settings::compareDevices),
         .flags = "--compare-devices",
         .label = "Time on CPU and GPU",
         .help = "Run on the GPU, then time the same job on the CPU."},
        {.key = "delta_names",
         .member = member(&Settings::deltaNames),
         .type = values::listOf(values::text("name")),
         .place = Nowhere,
         .isOptionalInJson = true},
    };
}

void require(bool holds, const char* complaint)
{
    if (!holds)
        throw UsageError(complaint);
}

} // namespace

const SettingTable& settingTable()
{
    static const auto table =
        SettingTable::of<Settings>(jobKind,
                                   inherited<Settings>(fileRows("matches")) + matchRows() + chainRows() +
                                       inherited<Settings>(deviceRows(jobKind)) + otherRows(),
                                   mummerDialect());
    return table;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    const OutputFormat format = settings.format.format;
    const bool isOnCpu = settings.device.kind == DeviceChoice::Kind::Cpu;
    settings.check();
    if (settings.gapped.isOn)
        require(format != OutputFormat::Mummer, "Gapped alignments are written as delta, PAF or SAM.");
    else
        require(format <= OutputFormat::Paf, "Delta and SAM hold gapped alignments, so they need --gapped.");
    require(!isOnCpu || !settings.compareDevices,
            "Timing both devices (--compare-devices) needs a GPU, which contradicts the device given.");
    return settings;
}

Settings repeatedSettings(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    settings.format.format = settings.gapped.isOn ? OutputFormat::Delta : OutputFormat::Mummer;
    settings.repeat(run);
    return settings;
}

QString flagsLabel(const Settings& settings)
{
    return settings.gapped.isOn ? "Flags" : "MUMmer flags";
}

QString mummerFlags(const Settings& settings)
{
    return resultOptionsOf(settingTable(), settings.toJson()).join(' ');
}

} // namespace warpbench::align
