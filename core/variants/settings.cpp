#include "core/variants/settings.h"

#include "core/job/run.h"
#include "core/map/presets.h"

#include <QCommandLineParser>
#include <QRegularExpression>

namespace warpbench::variants {
namespace {

using enum Setting::Place;

bool isPackedName(const QString& path)
{
    static const QRegularExpression packed(R"(\.b?gz\z)", QRegularExpression::CaseInsensitiveOption);
    return path.contains(packed);
}

ValueType presetNames()
{
    QList<ValueType::Choice> choices{{map::autoPreset, "Automatic"}};
    for (const map::Preset& preset : map::presets()) {
        if (const QString name = QString::fromUtf8(QByteArrayView(preset.name)); !preset.isForReads)
            choices << ValueType::Choice{name, QString("%1, for %2").arg(name, preset.purpose)};
    }
    return values::oneOf(choices, "name");
}

QList<Setting> ownRows()
{
    return {
        {.key = "genes",
         .member = member(&Settings::genesPath),
         .type = values::path(),
         .flags = "--genes",
         .label = "Genes",
         .help = "The reference's annotation, as GFF3, GTF, GenBank or EMBL. Not needed if the reference "
                 "file is annotated.",
         .place = Page,
         .role = Setting::Role::Input,
         .isOptionalInJson = true},
        {.key = "haplotypes",
         .member = member(&Settings::areHaplotypes),
         .flags = "--haplotypes",
         .label = "Haplotypes",
         .help = "Take two assemblies as the haplotypes of one phased sample.",
         .place = Main,
         .isAboutResult = true},
        {.key = "format",
         .member = member(&Settings::format),
         .type = values::oneOf({{"vcf", "VCF"}, {"vcf.gz", "VCF, bgzipped and indexed"}}, "format"),
         .flags = "--format",
         .label = "Format",
         .help = "vcf, or vcf.gz for one that is bgzipped and indexed.",
         .hint = "Of the file that is written",
         .usual =
             [](const QJsonObject& values) {
                 return QJsonValue(isPackedName(values["output"].toString()) ? "vcf.gz" : "vcf");
             },
         .noValue = "By the extension of -o"},
        {.key = "preset",
         .member = member(&Settings::preset),
         .type = presetNames(),
         .flags = "--preset -x",
         .label = "Preset",
         .help = "How the assemblies are mapped: auto, asm5, asm10, asm20 or distant.",
         .hint = "Automatic chooses by a sample of each file",
         .isAboutResult = true},
        {.key = "translation_table",
         .member = member(&Settings::translationTable),
         .type = values::wholeNumber(1, "number"),
         .flags = "--translation-table",
         .label = "Translation table",
         .help = "The NCBI genetic code for genes whose annotation gives none.",
         .noValue = "11 or 1, as suits the genes",
         .isOptionalInJson = true,
         .isAboutResult = true},
    };
}

QList<QCommandLineOption> options()
{
    return {{"summary", "Print a summary instead of the VCF."},
            {"json", "As --summary, in JSON, with every event."}};
}

void read(const QCommandLineParser& parser, QJsonObject& given)
{
    map::readOutput(parser, false, {"vcf", "gz"}, given);
}

QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    return QStringList{jobKind} + options + QStringList(values["output"] == "" ? 1 : 0, "--summary");
}

} // namespace

const SettingTable& settingTable()
{
    using align::inherited;
    static const auto table =
        SettingTable::of<Settings>(jobKind,
                                   inherited<Settings>(align::fileRows("VCF")) + ownRows() +
                                       inherited<Settings>(align::deviceRows(jobKind)),
                                   {options, read, commandAround});
    return table;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    settings.check();
    // --format vcf says only what the text is, so the name may still ask for it to be packed.
    if (isPackedName(settings.outputPath))
        settings.format = Format::PackedVcf;
    if (settings.areHaplotypes && settings.queryPaths.size() != 2)
        throw UsageError("--haplotypes takes exactly two assemblies.");
    if (settings.genesPath == "-" && settings.inputPaths().contains("-"))
        throw UsageError("Only one file can come from standard input.");
    return settings;
}

Settings repeatedSettings(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    Run sequences = run;
    if (!settings.genesPath.isEmpty() && !run.inputs.isEmpty())
        settings.genesPath = sequences.inputs.takeLast().path;
    settings.repeat(sequences);
    return settings;
}

} // namespace warpbench::variants
