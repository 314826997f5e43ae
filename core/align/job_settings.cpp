#include "core/align/job_settings.h"

#include "core/job/run.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::align {
namespace {

using enum Setting::Place;
using Role = Setting::Role;

} // namespace

QString genomeName(const QString& path)
{
    static const QRegularExpression extension(
        R"((?<=.)(\.(fa|fas|fasta|fna|faa|fsa|fq|fastq|seq|txt|gb|gbk|gbff|embl|gff3?|2bit|bam|paf|delta))?(\.(b?gz|bz2|xz|zst))?$)",
        QRegularExpression::CaseInsensitiveOption);
    return path == "-" ? "standard input" : QFileInfo(path).fileName().remove(extension);
}

QList<Setting> fileRows(const QString& results)
{
    return {
        {.key = "reference",
         .member = member(&JobSettings::referencePath),
         .type = values::path(),
         .label = "Reference",
         .place = Page,
         .role = Role::Input,
         .isPositional = true},
        {.key = "queries",
         .member = member(&JobSettings::queryPaths),
         .type = values::listOf(values::path()),
         .label = "Queries",
         .place = Page,
         .role = Role::SharedInput,
         .isPositional = true},
        {.key = "output",
         .member = member(&JobSettings::outputPath),
         .type = values::path(),
         .flags = "-o --output",
         .label = "Also write to",
         .help = QString("Write the %1 to a file.").arg(results),
         .place = Page,
         .role = Role::Output},
        {.key = "force",
         .member = member(&JobSettings::isForced),
         .flags = "--force",
         .help = "Let an output replace any file, except an input of this job.",
         .place = Nowhere,
         .role = Role::Force,
         .isOptionalInJson = true},
    };
}

QList<Setting> deviceRows(const QString& jobKind)
{
    return {
        {.key = "device",
         .member = member(&JobSettings::device),
         .type = deviceValues().offering(
             {{"auto", "Automatic"}, {"cpu", "CPU", "-C", "The same as --device cpu."}, {"gpu", "GPU"}}),
         .flags = "--device",
         .label = "Device",
         .help = "auto, cpu, gpu or a GPU's index.",
         .hint = "Automatic takes the GPU unless the job is tiny",
         .place = Main,
         .role = Role::Device},
        {.key = "gpus",
         .member = member(&JobSettings::gpus),
         .type = gpuLists(),
         .flags = "--gpus",
         .label = "Several GPUs",
         .help = "Share the queries among all GPUs, or among some, such as 0,2.",
         .noValue = "One GPU",
         .isOptionalInJson = true},
        {.key = "gpu_memory_bytes",
         .member = member(&JobSettings::gpuMemoryBytes),
         .type = values::bytes(),
         .flags = "--gpu-memory",
         .label = "GPU memory",
         .help = "The most GPU memory to use, such as 8G.",
         .hint = "Such as 8G. Less can take longer, and gives the same result",
         .noValue = "All that is free"},
        {.key = "threads",
         .member = member(&JobSettings::threads),
         .type = values::wholeNumber(1, "count"),
         .flags = "--threads -t -qthreads",
         .label = "Threads",
         .help = "How many CPU threads to use.",
         .role = Role::Threads,
         .noValue = "All cores",
         .lastCounts = true},
        traceSetting(member(&JobSettings::isTraced), jobKind + ".wbtrace",
                     "Adds a second run, with the job's CUDA calls and phases"),
    };
}

void JobSettings::check()
{
    if (referencePath.isEmpty() || queryPaths.isEmpty())
        throw UsageError("Give a reference file and at least one query file.");
    if (inputPaths().count("-") > 1)
        throw UsageError("Only one file can come from standard input.");
    requireOneChoiceOfGpus(device, gpus);
    if (!gpus.isEmpty())
        device.kind = DeviceChoice::Kind::Gpu;
}

void JobSettings::repeat(const Run& run)
{
    outputPath.clear();
    isForced = false;
    if (run.inputs.size() == queryPaths.size() + 1) {
        referencePath = run.inputs.front().path;
        for (qsizetype query = 0; query < queryPaths.size(); ++query)
            queryPaths[query] = run.inputs[query + 1].path;
    }
}

QString JobSettings::runName() const
{
    const qsizetype more = queryPaths.size() - 1;
    const QString queries =
        genomeName(queryPaths.front()) + (more > 0 ? QString(" and %1 more").arg(more) : "");
    return QString("%1 against %2").arg(queries, genomeName(referencePath));
}

QStringList withValuesApart(const QStringList& arguments, const QString& letters)
{
    const QRegularExpression joined(QString(R"(\A-[%1]\d)").arg(letters));
    QStringList apart;
    for (const QString& word : arguments)
        apart << (word.contains(joined) && !apart.contains("--") ? QStringList{word.first(2), word.sliced(2)}
                                                                 : QStringList{word});
    return apart;
}

void requireFittingName(const QString& path, const QStringList& formats)
{
    static const QMap<QString, QString> advice{
        {"bam", "'warpbench map' writes BAM."},
        {"sam", "'warpbench map' and 'warpbench align --gapped' write SAM."},
        {"delta", "'warpbench align --gapped' writes delta."},
        {"vcf", "'warpbench variants' writes VCF for assemblies. For reads, give a BAM file from 'warpbench "
                "map' to a variant caller."},
        {"cram", "'samtools view' makes CRAM of a BAM file from 'warpbench map'."},
        {"csv", "'warpbench align --gapped --differences FILE' writes a table."},
        {"png", "--plot FILE draws a plot."},
        {"html", "'warpbench report' writes a report."},
        {"gz", "Pipe the output into a compressor, such as gzip or bgzip."},
        {"wbproj", "--project FILE saves the run."},
        {"fasta", "Choose another name."}};
    static const QMap<QString, QString> likes{{"bcf", "vcf"},   {"pdf", "png"},   {"svg", "png"},
                                              {"bz2", "gz"},    {"xz", "gz"},     {"zst", "gz"},
                                              {"maf", "fasta"}, {"bed", "fasta"}, {"gff", "fasta"}};
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (const QString sort = likes.value(suffix, suffix); advice.contains(sort) && !formats.contains(suffix))
        throw UsageError(QString("This job does not write a .%1 file.").arg(suffix), advice[sort]);
}

} // namespace warpbench::align
