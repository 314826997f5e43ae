#include "core/map/settings.h"

#include "core/job/run.h"
#include "core/map/presets.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::map {
namespace {

using enum Setting::Place;

ValueType presetNames()
{
    QList<ValueType::Choice> choices{{autoPreset, "Automatic"}};
    for (const Preset& preset : presets()) {
        const QString name = QString::fromUtf8(QByteArrayView(preset.name));
        choices << ValueType::Choice{name, QString("%1, for %2").arg(name, preset.purpose)};
    }
    return values::oneOf(choices, "name");
}

/// Tabs are typed as \t, and stay so in the settings.
ValueType readGroups()
{
    const auto parse = [](QString text) {
        static const QRegularExpression line(
            R"(\A@RG(?=.*\\tID:)(\\t[A-Za-z][A-Za-z0-9]:((?!\\t)[ -~])+)+\z)");
        return text.replace('\t', "\\t").contains(line) ? QJsonValue(text)
                                                        : QJsonValue(QJsonValue::Undefined);
    };
    return {.form = ValueType::Form::Text,
            .name = "line",
            .expected = R"(a line such as @RG\tID:run1\tSM:sample1)",
            .parse = parse,
            .isFreeText = true};
}

QJsonValue usualFormat(const QJsonObject& values)
{
    const QString suffix = QFileInfo(values["output"].toString()).suffix().toLower();
    return suffix == "sam" || suffix == "bam" ? suffix : "paf";
}

QList<Setting> mappingRows()
{
    const Setting::Condition isSam{[](const QJsonObject& values) { return values["format"] != "paf"; },
                                   "needs SAM or BAM"};
    return {
        {.key = "import",
         .member = member(&Settings::importPath),
         .type = values::path(),
         .flags = "--import",
         .help = "Take another tool's PAF or delta file as the result, to plot it or save it in a project.",
         .place = Nowhere,
         .role = Setting::Role::Input,
         .isOptionalInJson = true},
        {.key = "preset",
         .member = member(&Settings::preset),
         .type = presetNames(),
         .flags = "--preset -x",
         .label = "Preset",
         .help = "auto, asm5, asm10, asm20, distant, map-hifi, lr:hq, map-ont or map-pb.",
         .hint = "Automatic chooses by a sample of each file",
         .place = Main,
         .isAboutResult = true},
        {.key = "format",
         .member = member(&Settings::format),
         .type = values::oneOf({{"paf", "PAF"},
                                {"sam", "SAM", "-a", "The same as --format sam."},
                                {"bam", "BAM, sorted and indexed"}},
                               "format"),
         .flags = "--format",
         .label = "Format",
         .help = "paf, sam or bam. BAM is sorted and indexed.",
         .hint = "Of the file that is written",
         .usual = usualFormat,
         .noValue = "By the extension of -o"},
        {.key = "has_secondaries",
         .member = member(&Settings::hasSecondaries),
         .flags = "--no-secondary",
         .label = "Secondary alignments",
         .help = "Leave out secondary alignments.",
         .hint = "Other places that are nearly as good",
         .isAboutResult = true},
        {.key = "secondaries",
         .member = member(&Settings::secondaries),
         .type = values::wholeNumber(0, "count"),
         .flags = "-N",
         .label = "Most secondaries",
         .help = "The maximum number of secondary alignments for each primary one.",
         .conditions = {given("has_secondaries")},
         .isAboutResult = true},
        {.key = "read_group",
         .member = member(&Settings::readGroup),
         .type = readGroups(),
         .flags = "--read-group -R",
         .label = "Read group",
         .help = R"(The read group's header line, such as '@RG\tID:run1\tSM:sample1'.)",
         .hint = R"(Such as @RG\tID:run1\tSM:sample1)",
         .conditions = {isSam},
         .noValue = "None",
         .isOptionalInJson = true},
        {.key = "soft_clips",
         .member = member(&Settings::clipsSoftly),
         .flags = "--soft-clip -Y",
         .label = "Soft clips",
         .help = "Soft-clip supplementary alignments, so that they keep the whole read.",
         .conditions = {isSam}},
    };
}

QList<QCommandLineOption> options()
{
    QList<QCommandLineOption> options{
        {"summary", "Print a summary and the timings instead of the alignments."},
        {"json", "As --summary, in JSON."}};
    // minimap2 needs these for what is always written here, so scripts may keep them.
    options.emplace_back(QStringList{"c", "cs", "eqx", "L"}).setFlags(QCommandLineOption::HiddenFromHelp);
    options.emplace_back("secondary", QString(), "yes|no").setFlags(QCommandLineOption::HiddenFromHelp);
    return options;
}

void read(const QCommandLineParser& parser, QJsonObject& given)
{
    readOutput(parser, parser.isSet("import"), {"sam", "bam"}, given);
    if (parser.value("secondary") == "no")
        given["has_secondaries"] = false;
    else if (parser.isSet("secondary") && parser.value("secondary") != "yes")
        throw UsageError("--secondary takes yes or no.");
}

QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    return QStringList{jobKind} + options + QStringList(values["output"] == "" ? 1 : 0, "--summary");
}

} // namespace

void readOutput(const QCommandLineParser& parser, bool isAlwaysSummary, const QStringList& formats,
                QJsonObject& given)
{
    const bool printsSummary = isAlwaysSummary || parser.isSet("json") || parser.isSet("summary");
    if (!parser.isSet("o"))
        given["output"] = printsSummary ? "" : "-";
    else if (printsSummary && parser.value("o") == "-")
        throw UsageError("-o needs the name of a file.");
    if (!given.contains("format"))
        align::requireFittingName(parser.value("o"), formats);
}

const SettingTable& settingTable()
{
    using align::inherited;
    static const auto table =
        SettingTable::of<Settings>(jobKind,
                                   inherited<Settings>(align::fileRows("alignments")) + mappingRows() +
                                       inherited<Settings>(align::deviceRows(jobKind)),
                                   {options, read, commandAround});
    return table;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    const QString suffix = QFileInfo(settings.outputPath).suffix().toLower();
    if (const qsizetype named = QStringList{"paf", "sam", "bam"}.indexOf(suffix);
        named >= 0 && named != static_cast<int>(settings.format))
        throw UsageError(
            QString("The output's name ends in .%1, which contradicts the format given.").arg(suffix));
    if (settings.importPath.isEmpty())
        settings.check();
    else if (!(settings.inputPaths().join("") + settings.outputPath).isEmpty())
        throw UsageError("--import cannot be combined with a reference, queries or -o.");
    return settings;
}

Settings repeatedSettings(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    if (settings.importPath.isEmpty())
        settings.repeat(run);
    else if (!run.inputs.isEmpty())
        settings.importPath = run.inputs.front().path;
    return settings;
}

} // namespace warpbench::map
