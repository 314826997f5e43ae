#include "app/cli/commands.h"
#include "app/cli/genome_job.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "core/variants/describe.h"
#include "core/variants/settings.h"
#include "core/variants/tables.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

using variants::Part;

struct PartOption {
    const char* name;
    Part part;
    const char* help;
};

constexpr std::array partOptions{
    PartOption{"callable", Part::Callable, "Save the regions that are callable in every sample, as BED."},
    PartOption{"events", Part::Events,
               "Save the structural variants, gaps, contig ends and unshared regions as CSV."},
    PartOption{"gene-table", Part::Genes, "Save each gene's state, such as broken or intact, as CSV."},
    PartOption{"distances", Part::Distances, "Save the SNP distances between several assemblies as CSV."},
    PartOption{"core", Part::Core, "Save the core SNP alignment as FASTA, for building a tree."},
};

/// Throws now what saving them would throw only after the job.
std::vector<std::pair<Part, Destination>> partsAskedFor(const Arguments& arguments,
                                                        const variants::Settings& settings)
{
    std::vector<std::pair<Part, Destination>> parts;
    for (const auto& [name, part, help] : partOptions) {
        if (!arguments.isSet(name))
            continue;
        if (arguments.value(name) == "-" && (settings.outputPath == "-" || arguments.isSet("json")))
            throw arguments.usageError(QString("--%1 needs a file of its own.").arg(name));
        if ((part == Part::Core || part == Part::Distances) && settings.queryPaths.size() < 2)
            throw arguments.usageError(QString("--%1 needs at least two assemblies.").arg(name));
        parts.emplace_back(part, arguments.destination(name, settings.destination().jobInputs))
            .second.require(variants::contentOf(part));
    }
    return parts;
}

void variantsCommand(const QStringList& arguments)
{
    QList<QCommandLineOption> options = plotOptions();
    for (const PartOption& option : partOptions)
        options.emplace_back(option.name, option.help, "file");
    const JobArguments parser(
        variants::settingTable(), align::withValuesApart(arguments, "t"), "REFERENCE ASSEMBLY...",
        "Lists how assemblies differ from a reference, and in which genes. Each file is a sample.\n" +
            sequenceFilesHelp(),
        options);
    const auto settings = variants::Settings::fromJson(parser.request().settings);
    requireSafeOutputs(parser, settings, Content::Variants);

    const std::vector<std::pair<Part, Destination>> parts = partsAskedFor(parser, settings);
    QJsonObject bulk;
    GenomeJobExtras extras{!parts.empty()};
    if (!parts.empty() || parser.isSet("on"))
        extras.useSavedRun = [&](const Project& project, const Run& run, const std::stop_token& stop) {
            const Run saved = run.id > 0 ? project.run(run.id) : run;
            bulk = saved.bulk;
            for (const auto& [part, destination] : parts)
                variants::savePart(part, project, saved, destination, stop);
        };
    Run run = runGenomeJob(parser, {variants::jobKind, settings.toJson()}, settings, extras);
    run.bulk = bulk.isEmpty() ? run.bulk : bulk;
    if (parser.isSet("json")) {
        for (const char* key : {"events", "regions"})
            run.result[key] = run.bulk.value(key);
        printJson(run.toJson());
    } else if (parser.isSet("summary")) {
        printResult(toPlainText(variants::describe(run)));
    }
}

} // namespace
} // namespace warpbench::cli

warpbench::cli::Command warpbench::variants::Registration::command()
{
    return {jobKind, "List how assemblies differ from a reference, and in which genes", cli::variantsCommand};
}
