#include "app/cli/align_options.h"

#include "app/cli/gapped_options.h"
#include "core/align/example.h"
#include "core/base/units.h"

#include <QFileInfo>

namespace warpbench::cli {
namespace {

using align::MatchMode;
using align::Strands;

MatchMode matchMode(const Arguments& arguments)
{
    QList<MatchMode> modes;
    for (const auto& [flag, mode] : {std::pair{"maxmatch", MatchMode::All},
                                     {"mumreference", MatchMode::UniqueInReference},
                                     {"mum", MatchMode::UniqueInBoth}}) {
        if (arguments.isSet(flag))
            modes << mode;
    }
    if (modes.size() > 1)
        throw arguments.usageError("Give only one of -mum, -mumreference and -maxmatch.");
    return modes.value(0, MatchMode::UniqueInReference);
}

Strands strands(const Arguments& arguments, Strands fallback)
{
    QStringList flags;
    for (const auto& [flag, chosen] :
         {std::pair{"b", Strands::Both}, {"f", Strands::Forward}, {"r", Strands::Reverse}}) {
        if (arguments.isSet(flag)) {
            flags << QString("-") + flag;
            fallback = chosen;
        }
    }
    if (flags.size() > 1)
        throw arguments.usageError(QString("%1 and %2 exclude each other.").arg(flags[0], flags[1]));
    return fallback;
}

align::OutputFormat outputFormat(const Arguments& arguments)
{
    if (!arguments.isSet("format")) {
        const QString suffix = QFileInfo(arguments.value("o")).suffix().toLower();
        if (QStringList{"gz", "bam", "wbproj"}.contains(suffix))
            throw arguments.usageError(QString("-o writes plain text, not a .%1 file.").arg(suffix));
        return align::formatForName(arguments.value("o"), arguments.isSet("gapped"));
    }
    if (const std::optional<align::OutputFormat> format = align::formatNamed(arguments.value("format")))
        return *format;
    throw arguments.usageError(
        QString("--format takes mummer, paf, delta or sam, not '%1'.").arg(arguments.value("format")));
}

DeviceChoice device(const Arguments& arguments)
{
    DeviceChoice choice = DeviceChoice::parse(arguments.value("device"));
    if (arguments.isSet("C")) {
        if (choice.kind == DeviceChoice::Kind::Gpu)
            throw arguments.usageError("-C means --device cpu, which contradicts the device given.");
        choice.kind = DeviceChoice::Kind::Cpu;
    }
    if (arguments.isSet("gpus")) {
        if (choice.kind == DeviceChoice::Kind::Cpu || choice.gpuIndex || arguments.value("gpus").isEmpty())
            throw arguments.usageError(
                "--gpus names the devices, as all or as 0,2, and takes the place of --device.");
        choice.kind = DeviceChoice::Kind::Gpu;
    }
    if (choice.kind == DeviceChoice::Kind::Cpu && arguments.isSet("compare-devices"))
        throw arguments.usageError("--compare-devices needs a GPU, which contradicts the device given.");
    return choice;
}

std::uint64_t gpuMemoryBytes(const Arguments& arguments)
{
    if (!arguments.isSet("gpu-memory"))
        return 0;
    const QString text = arguments.value("gpu-memory");
    if (const std::optional<std::uint64_t> bytes = parseBytes(text))
        return *bytes;
    throw arguments.usageError(QString("--gpu-memory takes a size such as 512M or 8G, not '%1'.").arg(text));
}

align::Settings inputs(const Arguments& arguments)
{
    QStringList files = arguments.positionalArguments();
    if (arguments.isSet("example")) {
        if (!files.isEmpty())
            throw arguments.usageError("--example brings its own files.");
        return align::writeExample();
    }
    if (files.size() < 2 || files.contains(QString()))
        throw arguments.usageError("Give a reference file and at least one query file.");
    if (files.count("-") > 1)
        throw arguments.usageError("Only one file can come from standard input.");
    align::Settings settings;
    settings.referencePath = files.takeFirst();
    settings.queryPaths = files;
    return settings;
}

QString outputPath(const Arguments& arguments)
{
    const bool printsSummary = arguments.isSet("json") || arguments.isSet("summary");
    if (arguments.isSet("prefix")) {
        if (arguments.isSet("o") || arguments.isSet("format"))
            throw arguments.usageError(
                "--prefix names a delta file, and takes the place of -o and --format.");
        return arguments.value("prefix") + ".delta";
    }
    if (!arguments.isSet("o"))
        return printsSummary ? "" : "-";
    if (arguments.value("o").isEmpty() || (printsSummary && arguments.value("o") == "-"))
        throw arguments.usageError("-o needs the name of a file.");
    return arguments.value("o");
}

} // namespace

QList<QCommandLineOption> alignOptions()
{
    QList<QCommandLineOption> options{
        {{"mumreference", "mumcand"}, "Matches whose text occurs once in the reference (the default)."},
        {"mum", "Matches whose text also occurs once in the query record."},
        {"maxmatch", "All maximal matches."},
        {{"l", "minmatch"}, "The shortest match (20).", "bases"},
        {"b", "Search both strands."},
        {{"f", "forward"}, "Search only the forward strand."},
        {{"r", "reverse"}, "Search only the reverse strand."},
        {"c", "Give reverse matches' positions on the original strand."},
        {"n", "Match only A, C, G and T."},
        {"F", "Always print the reference record's name."},
        {"L", "Print each query's length in its header."},
        {"s", "Print the matched text."},
        {"format", "mummer or paf, or with --gapped delta, paf or sam (by the extension of -o).", "format"},
        {{"o", "output"}, "Write the matches to a file.", "file"},
        {"plot", "Save a dot plot as PNG or PDF.", "file"},
        {"sort-contigs", "Order and flip the plot's query records, and hide unmatched ones."},
        projectOption(),
        traceOption(),
        forceOption(),
        {"summary", "Print a summary and the timings instead of the matches."},
        {"json", "As --summary, in JSON."},
        {"device", "auto, cpu, gpu or a GPU's index (auto).", "device", "auto"},
        {"C", "The same as --device cpu."},
        {"gpus", "Share the queries among all GPUs, or among some, such as 0,2.", "list"},
        {"compare-devices", "Run on the GPU, then time the same job on the CPU."},
        {"gpu-memory", "The most GPU memory to use, such as 8G.", "size"},
        {{"t", "threads", "qthreads"}, "How many CPU threads to use (all).", "count"},
        {"example", "Align a generated pair of genomes, on both strands."},
        quietOption(),
    };
    options << gappedOptionList();
    // MUMmer 4 tunes and caches its index with these. None changes the result, so scripts may keep them.
    for (const QStringList& names :
         {QStringList{"k", "kmer", "skip", "suflink", "child", "max-chunk"}, QStringList{"save", "load"}})
        options.emplace_back(names, QString(), "value").setFlags(QCommandLineOption::HiddenFromHelp);
    return options;
}

align::Settings alignSettings(const Arguments& arguments)
{
    align::Settings settings = inputs(arguments);
    settings.gapped = gappedOptions(arguments);
    settings.match = {
        matchMode(arguments),
        static_cast<std::uint32_t>(arguments.positiveNumber("l", static_cast<int>(settings.match.minLength))),
        strands(arguments, settings.gapped.isOn ? Strands::Both : settings.match.strands),
        arguments.isSet("n") || settings.gapped.isOn};
    settings.format = {outputFormat(arguments), arguments.isSet("c"), arguments.isSet("F"),
                       arguments.isSet("L"), arguments.isSet("s")};
    if (settings.format.forwardPositions && settings.match.strands == Strands::Forward)
        throw arguments.usageError("-c applies to reverse matches, so it needs -b or -r.");
    settings.outputPath = outputPath(arguments);
    settings.isForced = arguments.isSet("force");
    settings.device = device(arguments);
    settings.gpus = arguments.value("gpus").toLower();
    settings.compareDevices = arguments.isSet("compare-devices");
    settings.gpuMemoryBytes = gpuMemoryBytes(arguments);
    settings.threads = arguments.positiveNumber("threads", 0);
    settings.isTraced = arguments.isSet("trace");
    return align::Settings::fromJson(settings.toJson()); // Which refuses what makes no sense together.
}

} // namespace warpbench::cli
