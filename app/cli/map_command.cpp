#include "app/cli/commands.h"
#include "app/cli/genome_job.h"
#include "core/map/describe.h"
#include "core/map/settings.h"
#include "core/report/plain_text.h"
#include "registry.h"

#include <QRegularExpression>

namespace warpbench::cli {
namespace {

/// minimap2's users write -ax map-ont and -t8.
QStringList withShortOptionsApart(const QStringList& arguments)
{
    static const QRegularExpression joined(R"(\A-([acYL]*)(?:x(.*))?\z)");
    static const QRegularExpression lacking(
        R"(\A(-[kwpyIKrgzABOEsmnfFGHdPX]|--(MD|cs=long|paf-no-hit|sam-hit-only))\z)");
    QStringList apart;
    for (const QString& word : align::withValuesApart(arguments, "tN")) {
        const QRegularExpressionMatch match = joined.match(word);
        if (apart.contains("--") || word == "-") {
            apart << word;
        } else if (word.contains(lacking)) {
            throw UsageError(QString("map does not have minimap2's option %1.").arg(word),
                             "Seeds, scores and batches follow from --preset. SAM and BAM hold the unmapped "
                             "reads, and 'samtools calmd' adds MD.");
        } else if (!match.hasMatch()) {
            apart << (word == "--cs=short" ? "--cs" : word);
        } else {
            for (const QChar letter : match.captured(1))
                apart << QString('-') + letter;
            if (match.hasCaptured(2))
                apart << ("-x " + match.captured(2)).split(' ', Qt::SkipEmptyParts);
        }
    }
    return apart;
}

void mapCommand(const QStringList& arguments)
{
    const JobArguments parser(
        map::settingTable(), withShortOptionsApart(arguments), "REFERENCE QUERY...",
        "Places contigs or long reads on a reference, as minimap2 does, and aligns their bases.\n" +
            sequenceFilesHelp(),
        plotOptions());
    const auto settings = map::Settings::fromJson(parser.request().settings);
    requireSafeOutputs(parser, settings);
    const bool isImport = !settings.importPath.isEmpty();
    const Run run =
        runGenomeJob(parser, {map::jobKind, settings.toJson()}, settings, {.wantsResult = isImport});
    if (parser.isSet("json"))
        printJson(run.toJson());
    else if (parser.isSet("summary") || (isImport && !parser.isSet("quiet")))
        printResult(toPlainText(map::describeBriefly(run)));
}

} // namespace
} // namespace warpbench::cli

warpbench::cli::Command warpbench::map::Registration::command()
{
    return {jobKind, "Place contigs or long reads on a reference, as minimap2 does", cli::mapCommand};
}
