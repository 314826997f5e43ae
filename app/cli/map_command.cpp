#include "app/cli/commands.h"
#include "app/cli/genome_job.h"
#include "core/map/describe.h"
#include "core/map/settings.h"
#include "core/report/plain_text.h"
#include "registry.h"

#include <QRegularExpression>

namespace warpbench::cli {
namespace {

/// Options of minimap2's that map does not have, and what to do instead.
constexpr std::array<std::pair<const char*, const char*>, 12> lackingOptions{{
    {"-y", "The tags of reads in a BAM file are copied to SAM and BAM without it. For tags in FASTQ headers, "
           "make a BAM file first: samtools import -T '*' reads.fq -o reads.bam"},
    {"-d", "There is no index file, since each run indexes the reference. Leave out -d, and give the "
           "reference's sequence file."},
    {"--MD", "Add the tags afterwards: samtools calmd -b out.bam REFERENCE > with-md.bam"},
    {"--cs=long", "PAF always has the short form of the cs tag."},
    {"--paf-no-hit", "SAM and BAM include the unmapped reads. Give -a, or -o FILE.bam."},
    {"--sam-hit-only", "Remove the unmapped reads afterwards with 'samtools view -h -F 4'."},
    {R"(-[IK](\d.*)?)", "Leave it out. Batches are sized to fit the memory."},
    {R"(-p([\d.]*)|-P)", "-N and --no-secondary limit the secondary alignments."},
    {"-X|-x ava-(ont|pb)", "There is no mode for overlaps between reads. Use minimap2 for those."},
    {R"(-F(\d.*)?|-x sr)",
     "There is no mode for short or paired-end reads. Use minimap2 or 'bwa mem' for those."},
    {R"(-G(\d.*)?|-x splice(:hq)?)", "There is no mode for spliced alignment. Use minimap2 for that."},
    {R"(-[kwrgzABOEsmnf](\d.*)?|-H)", "The preset (-x) sets the seeds, the chaining and the scores."},
}};

void refuseIfLacking(const QString& option)
{
    for (const auto& [pattern, advice] : lackingOptions) {
        if (option.contains(QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern)))))
            throw UsageError(QString("map does not have minimap2's option %1.").arg(option), advice);
    }
}

/// minimap2's users write -ax map-ont and -t8.
QStringList withShortOptionsApart(const QStringList& arguments)
{
    static const QRegularExpression joined(R"(\A-([acyYL]*)(?:x(.*))?\z)");
    QStringList apart;
    for (const QString& word : align::withValuesApart(arguments, "tN")) {
        const QRegularExpressionMatch match = joined.match(word);
        if (apart.contains("--") || word == "-") {
            apart << word;
        } else if (!match.hasMatch()) {
            apart << (word == "--cs=short" ? "--cs" : word);
        } else {
            for (const QChar letter : match.captured(1))
                apart << QString('-') + letter;
            if (match.hasCaptured(2))
                apart << ("-x " + match.captured(2)).split(' ', Qt::SkipEmptyParts);
        }
    }
    for (qsizetype index = 0; index < apart.size() && apart[index] != "--"; ++index) {
        if (apart[index].startsWith('-'))
            refuseIfLacking(apart[index] == "-x" ? "-x " + apart.value(index + 1) : apart[index]);
    }
    return apart;
}

void mapCommand(const QStringList& arguments)
{
    const JobArguments parser(
        map::settingTable(), withShortOptionsApart(arguments), "REFERENCE QUERY...",
        "Maps contigs or long reads to a reference, as minimap2 does, and writes PAF, SAM or BAM.\n" +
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
