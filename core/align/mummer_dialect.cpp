
#include "core/align/settings.h"

#include <QCommandLineParser>
#include <QFileInfo>

namespace warpbench::align {
namespace {

QList<QCommandLineOption> options()
{
    QList<QCommandLineOption> options{
        {{"p", "prefix"}, "The same as -o PREFIX.delta. It needs --gapped.", "prefix"},
        {"delta", "nucmer's name for --format delta -o FILE.", "file"},
        {"sam-long", "nucmer's name for --format sam -o FILE.", "file"},
        {"example", "Align a generated pair of genomes, on both strands."},
        {"summary", "Print a summary and the timings instead of the matches."},
        {"json", "As --summary, in JSON."}};
    // MUMmer 4 tunes and caches its index with these. None changes the result, so scripts may keep them.
    for (const QStringList& names :
         {QStringList{"k", "kmer", "skip", "suflink", "child", "max-chunk"}, QStringList{"save", "load"}})
        options.emplace_back(names, QString(), "value").setFlags(QCommandLineOption::HiddenFromHelp);
    return options;
}

QString outputPath(const QCommandLineParser& parser)
{
    const bool printsSummary = parser.isSet("json") || parser.isSet("summary");
    if (parser.isSet("prefix")) {
        if (!parser.isSet("gapped"))
            throw UsageError("--prefix needs --gapped.");
        if (parser.isSet("o") || parser.isSet("format"))
            throw UsageError("--prefix names a delta file, and takes the place of -o and --format.");
        return parser.value("prefix") + ".delta";
    }
    if (!parser.isSet("o"))
        return printsSummary ? "" : "-";
    if (printsSummary && parser.value("o") == "-")
        throw UsageError("-o needs the name of a file.");
    if (!parser.isSet("format"))
        requireFittingName(parser.value("o"), {"sam", "delta"});
    return parser.value("o");
}

void read(const QCommandLineParser& parser, QJsonObject& given)
{
    given["output"] = outputPath(parser);
    for (const auto& [option, format] : {std::pair{"delta", "delta"}, {"sam-long", "sam"}}) {
        if (!parser.isSet(option))
            continue;
        if (parser.isSet("o") || parser.isSet("prefix") || given.contains("format"))
            throw UsageError(QString("--%1 takes the place of -o, --prefix and --format.").arg(option));
        given["output"] = parser.value(option);
        given["format"] = format;
    }
    if (!parser.isSet("example"))
        return;
    if (given.contains("reference"))
        throw UsageError("--example generates its own genomes, so give no files with it.");
    const QJsonObject example = writeExample().toJson();
    for (const char* key : {"reference", "queries", "strands"})
        given.insert(key, given.contains(key) ? given.value(key) : example[key]);
}

QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    return QStringList{jobKind} + options + QStringList(values["output"] == "" ? 1 : 0, "--summary");
}

} // namespace

SettingTable::Dialect mummerDialect()
{
    return {options, read, commandAround};
}

QStringList withNucmerNames(QStringList arguments)
{
    static const QMap<QString, QString> names{
        {"-b", "--breaklen"}, {"-c", "--mincluster"}, {"-L", "--minalign"}};
    if (!arguments.contains("--gapped") && !arguments.contains("-gapped"))
        return arguments;
    arguments = withValuesApart(arguments, "bcglLtdD");
    for (qsizetype index = 0; index + 1 < arguments.size() && arguments[index] != "--"; ++index) {
        const QString next = arguments[index + 1];
        bool isNumber = false;
        next.toDouble(&isNumber);
        if (isNumber || (!next.isEmpty() && next.front().isDigit() && !QFileInfo::exists(next)))
            arguments[index] = names.value(arguments[index], arguments[index]);
    }
    return arguments;
}

} // namespace warpbench::align
