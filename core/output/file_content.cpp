#include "core/output/file_content.h"

#include "core/input/text_source.h"
#include "core/project/project.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench {
namespace {

/// mummer's output begins with '>' too. Its headers have a blank after that, and its rows end in three
/// numbers.
bool isMatchList(const QString& start, bool isWhole)
{
    static const QRegularExpression header(R"(\A> \S*( Reverse)?(  Len = \d+)?\z)");
    static const QRegularExpression row(R"(\A\s*(\S+\s+)?\d+\s+\d+\s+\d+\z)");
    constexpr qsizetype longestHeader = 1000;
    QStringList lines = start.split('\n');
    if (lines.back().isEmpty() || (!isWhole && lines.back().size() < longestHeader))
        lines.removeLast();
    const auto other =
        std::ranges::find_if(lines, [](const QString& line) { return !line.contains(header); });
    return other == lines.end() || (other != lines.begin() && other->contains(row));
}

/// Another program's may be the only copy of its reads. In older files the @PG line follows all the
/// reference's names.
bool isOwnSam(const QString& start)
{
    static const QRegularExpression header(R"(\A@HD\t.*GO:query\n(@SQ.*+\n)*+(@PG\tID:warpbench\t|.*\z))");
    return start.contains(header);
}

Content contentOfText(const QString& start, const QString& end)
{
    const auto starting = [](const QString& one, const QString& other) {
        return QRegularExpression("\\A(\\Q" + QString(one + "\\E|\\Q" + other).remove('\r') + "\\E)");
    };
    // FASTA, FASTQ, GenBank, EMBL, GFA and bare bases. Comments and blank lines may come first.
    static const QRegularExpression sequences(
        R"(\A(\s|[;#].*+)*+(>|@|LOCUS  |ID   |H\tVN:Z:|S\t\S+\t[ACGTN*]|(?i)[ACGTUN]{30}))");
    static const QList<std::pair<Content, QRegularExpression>> marks{
        {Content::JobOutput,
         QRegularExpression(R"(\A(\S+ \S+\nNUCMER\n|\S+(\t\d+){3}\t[-+]\t\S+(\t\d+){6}\tNM:i:\d+\tcg:Z:))")},
        {Content::Differences, starting(csvHeader::differences, csvHeader::breakpoints)},
        {Content::Differences, starting(csvHeader::events, QString(csvHeader::genes).section(',', 0, 6))},
        {Content::Differences, starting(csvHeader::variants, csvHeader::distances)},
        {Content::Identities, starting(identityStart::table, identityStart::groups)},
        // Other programs give a matrix and a tree fewer digits.
        {Content::Identities,
         QRegularExpression(R"(\A(\d+\n\S+ +0\.0{8} 0\.\d{8}\s|\(+'([^']|'')*+':0\.\d{9},))")},
        {Content::Callable, QRegularExpression(R"(\A\S+\t\d+\t\d+\tcallable\n)")},
        {Content::Picture, QRegularExpression(R"(\A\s*<svg [^>]*>\s*<desc>Made by Warpbench</desc>)")},
        {Content::Snapshot, QRegularExpression(R"(\n    "warpbench_snapshot": \d)")},
        {Content::Report, starting(csvHeader::report, csvHeader::comparison)},
        {Content::Report, QRegularExpression(R"re(\A\{\n +"(runs|after)": \[\n +\{\n +"(bulk|command)":)re")},
        {Content::Report,
         QRegularExpression(
             R"(\A(## |<!DOCTYPE html>)[\s\S]*[\n>]Made by Warpbench .*\n(</main>\n</body>\n</html>\n)?\z)")},
        {Content::TraceExport, starting(csvHeader::trace, traceExportStart)},
        {Content::Tuning, starting(csvHeader::tuning, t4Start)},
        {Content::OtherTrace, QRegularExpression(R"re(\A\s*[\[{][\s\S]*?"(traceEvents|ph)"\s*:)re")}};
    if (start.contains(sequences))
        return isMatchList(start, end.isEmpty()) || isOwnSam(start) ? Content::JobOutput : Content::Sequences;
    const QString text = start + end;
    const auto mark = std::ranges::find_if(marks, [&](const auto& one) { return text.contains(one.second); });
    return mark == marks.end() ? Content::Unknown : mark->first;
}

Content contentOfProject(const QString& path)
{
    return !path.endsWith(".wbproj", Qt::CaseInsensitive) && Project::open(path).isFreshRecording()
               ? Content::Recording
               : Content::Project;
}

Content contentOfFile(const QString& path)
{
    static const QRegularExpression sourceName(R"(\.(py|ipynb|cuh?|c|cc|cpp|h|hpp|sh|bat|ps1|r|jl|rs)\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype startBytes = 1 << 18;
    constexpr qint64 endBytes = 200;
    BulkVector<char> bytes;
    TextSource source(path, false, {});
    source.bytes().acceptCutOff();
    source.read(bytes, startBytes);
    const QByteArrayView start(bytes);
    using namespace Qt::StringLiterals;
    if ((start.startsWith("\x89PNG") && start.contains("Software\0Warpbench"_ba)) ||
        (start.startsWith("%PDF") && start.contains("/Creator (\xfe\xff\0W\0a\0r\0p\0b\0e\0n\0c\0h"_ba)))
        return Content::Picture;
    if (start.startsWith("BAI\1") || start.startsWith("CSI\1") || start.startsWith("TBI\1"))
        return Content::Index;
    if (start.startsWith(captureStart) && start.contains('\0'))
        return Content::Capture;
    if (start.startsWith(vcfStart)) // bcftools puts a line of its own second.
        return Content::Variants;
    if (start.startsWith("BAM\1"))
        return start.first(std::min<qsizetype>(start.size(), 64))
                           .contains("\tSO:coordinate\n@PG\tID:warpbench\t") &&
                       !start.contains("\tPP:warpbench")
                   ? Content::JobOutput
                   : Content::Sequences;
    if (static const QRegularExpression macros(QString(R"(\A\Q%1\E(#define .*\n)*\z)").arg(definesStart));
        start.startsWith(definesStart) && QString::fromUtf8(start).contains(macros))
        return Content::Tuning;
    if (start.startsWith("#!") || start.startsWith("\177ELF") || path.contains(sourceName))
        return Content::Program;
    QString end;
    if (QFile file(path); start.size() >= startBytes && !source.bytes().isPacked() &&
                          file.open(QIODevice::ReadOnly) && file.seek(file.size() - endBytes))
        end = QString::fromUtf8(file.readAll()); // A report is signed at its end.
    const Content content =
        start.contains('\0') ? Content::Unknown : contentOfText(QString::fromUtf8(start), end);
    return source.bytes().isPacked() && content < Content::Sequences ? Content::Unknown : content;
}

} // namespace

Content contentOf(const QString& path)
{
    if (const QFileInfo file(path); !file.isFile() || file.size() == 0)
        return Content::Nothing;
    const bool isProject = Project::isAt(path);
    try {
        return isProject ? contentOfProject(path) : contentOfFile(path);
    } catch (const Error&) {
        return isProject ? Content::Project : Content::Unknown;
    }
}

QString nameOf(Content content)
{
    return QStringList{"empty",
                       "a list of matches or alignments",
                       "a list of variants",
                       "a list of callable regions",
                       "the index of a BAM or VCF file",
                       "a list of differences",
                       "a comparison of genomes",
                       "a snapshot",
                       "a report",
                       "a plot or a PDF report",
                       "an exported trace",
                       "the results of tuning",
                       "a captured launch",
                       "an array",
                       "a recording",
                       "a project, or a recording that has been named or annotated",
                       "a sequence file",
                       "another tool's trace",
                       "a program or its source",
                       "a file that Warpbench did not write"}
        .at(static_cast<qsizetype>(content));
}

} // namespace warpbench
