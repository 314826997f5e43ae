#include "app/cli/commands.h"
#include "app/cli/genome_job.h"
#include "core/align/result/describe.h"
#include "core/align/result/match_store.h"
#include "core/align/settings.h"
#include "core/genome/call/breakpoints.h"
#include "core/genome/call/differences.h"
#include "core/genome/formats/difference_csv.h"
#include "core/report/plain_text.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

void requireSafeLists(const Arguments& arguments, const align::Settings& settings)
{
    for (const QString& option : QStringList{"differences", "breakpoints"}) {
        if (arguments.isSet(option) && !settings.gapped.isOn)
            throw arguments.usageError(QString("--%1 needs --gapped.").arg(option));
        if (arguments.value(option) == "-" && (settings.outputPath == "-" || arguments.isSet("json")))
            throw arguments.usageError(QString("--%1 needs a file of its own.").arg(option));
        if (arguments.isSet(option))
            arguments.destination(option, settings.inputPaths()).require(Content::Differences);
    }
}

void writeLists(const Arguments& arguments, const align::MatchSet& set, const std::stop_token& stop)
{
    const std::vector<genome::Segment> segments = genome::oneToOneSegments(set);
    if (arguments.isSet("differences"))
        genome::writeDifferencesCsv(set, genome::listDifferences(set, segments, stop),
                                    arguments.destination("differences"), stop);
    if (arguments.isSet("breakpoints"))
        genome::writeBreakpointsCsv(set, genome::findBreakpoints(set, segments),
                                    arguments.destination("breakpoints"));
}

GenomeJobExtras extrasFor(const Arguments& arguments, const align::Settings& settings)
{
    GenomeJobExtras extras{settings.compareDevices};
    if (arguments.isSet("save"))
        extras.notices << Notice{true, "-save and -load are ignored: the index is always built afresh."};
    extras.noticeOn = [&](const Run& run) {
        const std::optional<Verdict> missed =
            arguments.isSet("summary") ? std::nullopt : align::missedStrand(run);
        return missed ? std::optional(Notice{true, missed->headline + ". " + missed->reason}) : std::nullopt;
    };
    if (arguments.isSet("differences") || arguments.isSet("breakpoints"))
        extras.useSavedRun = [&](const Project& project, const Run& run, const std::stop_token& stop) {
            writeLists(arguments, align::loadMatchSet(project, run, stop), stop);
        };
    return extras;
}

void alignCommand(const QStringList& arguments)
{
    const JobArguments parser(
        align::settingTable(), align::withNucmerNames(arguments), "REFERENCE QUERY...",
        "Finds the maximal exact matches between a reference and queries, as mummer does,\n"
        "or with --gapped aligns them, as nucmer does.\n" +
            sequenceFilesHelp(),
        plotOptions() +
            QList<QCommandLineOption>{
                {"differences",
                 "Save the SNPs and indels of the one-to-one alignments as CSV. It needs --gapped.", "file"},
                {"breakpoints",
                 "Save the inversions, other rearrangements and long indels as CSV. It needs --gapped.",
                 "file"}});
    const auto settings = align::Settings::fromJson(parser.request().settings);
    requireSafeOutputs(parser, settings);

    requireSafeLists(parser, settings);
    const Run run =
        runGenomeJob(parser, {align::jobKind, settings.toJson()}, settings, extrasFor(parser, settings));
    if (parser.isSet("json"))
        printJson(run.toJson());
    else if (parser.isSet("summary"))
        printResult(toPlainText(align::describe(run)));
    else if (settings.compareDevices && !parser.isSet("quiet"))
        printMessage(toPlainText(align::describe(run)));
}

} // namespace

} // namespace warpbench::cli

warpbench::cli::Command warpbench::align::Registration::command()
{
    return {jobKind, "Find the maximal exact matches between genomes, as mummer does", cli::alignCommand};
}
