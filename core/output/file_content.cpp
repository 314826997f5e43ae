#include "core/output/file_content.h"

#include "core/base/error.h"
#include "core/input/text_source.h"
#include "core/project/project.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench {
namespace {

/// mummer's output begins with '>' too. Its headers have a blank after that, and its rows end in three
/// numbers.
bool isMatchList(const QString& start)
{
    static const QRegularExpression row(R"(\A(\S+\s+)?\d+\s+\d+\s+\d+\z)");
    const QList<QStringView> lines = QStringView(start).split('\n');
    for (const QStringView line : lines.first(std::max<qsizetype>(1, lines.size() - 1))) {
        if (!line.startsWith(u"> "))
            return line.trimmed().toString().contains(row);
    }
    return true;
}

/// Another program's may be the only copy of its reads. The @PG line follows all the reference's names.
bool isOwnSam(const QString& start)
{
    static const QRegularExpression header(R"(\A@HD\t.*GO:query\n(@SQ.*+\n)*+(@PG\tID:warpbench\t|.*\z))");
    return start.contains(header);
}

Content contentOfText(const QString& start)
{
    // FASTA, FASTQ, GenBank, EMBL, GFA and bare bases. Comments and blank lines may come first.
    static const QRegularExpression sequences(
        R"(\A(\s|[;#].*+)*+(>|@|LOCUS  |ID   |H\tVN:Z:|S\t\S+\t[ACGTN*]|(?i)[ACGTUN]{30}))");
    static const QRegularExpression trace(R"re(\A\s*[\[{][\s\S]*?"(traceEvents|ph)"\s*:)re");
    if (start.contains(sequences))
        return isMatchList(start) || isOwnSam(start) ? Content::Text : Content::Sequences;
    if (start.startsWith(traceExportStart) || start.startsWith("start_ns,duration_ns,"))
        return Content::TraceExport;
    return start.contains(trace) ? Content::OtherTrace : Content::Text;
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
    BulkVector<char> bytes;
    TextSource source(path, false, {});
    source.bytes().acceptCutOff();
    source.read(bytes, 1 << 18);
    const QByteArrayView start(bytes);
    if (start.startsWith("\x89PNG") || start.startsWith("%PDF"))
        return Content::Picture;
    if (start.startsWith("#!") || start.startsWith("\177ELF") || path.contains(sourceName))
        return Content::Program;
    const Content content = start.contains('\0') ? Content::Unknown : contentOfText(QString::fromUtf8(start));
    return source.bytes().isGzip() && content < Content::Sequences ? Content::Unknown : content;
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
                       "a text file",
                       "a picture or a PDF",
                       "an exported trace",
                       "a recording",
                       "a project, or a recording that has been named or annotated",
                       "a sequence file",
                       "another tool's trace",
                       "a program or its source",
                       "not a file that Warpbench writes"}
        .at(static_cast<qsizetype>(content));
}

} // namespace warpbench
