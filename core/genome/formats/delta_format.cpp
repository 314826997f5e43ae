// nucmer's delta format.

#include "core/genome/formats/gapped_format.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::genome {
namespace {

const QRegularExpression& blank()
{
    static const QRegularExpression pattern("\\s");
    return pattern;
}

bool isPlainFasta(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.peek(1) == ">";
}

/// MUMmer's tools read the two paths as words, and some then open the files.
QString pathAsWord(const QString& path, const QString& givenName, const JobContext& context)
{
    if (!isPlainFasta(path))
        context.notify(
            {true, QString("dnadiff and show-snps cannot read %1, which is not a plain FASTA file. "
                           "show-coords and delta-filter will work.")
                       .arg(path == "-" ? "standard input" : path)});
    QString word = givenName.isEmpty() ? deltaNameOf(path) : givenName;
    if (word.contains(blank()))
        context.notify(
            {true, QString("A delta file cannot name %1, because of the blank. show-coords and "
                           "delta-filter will work, but dnadiff and show-snps will not find the file.")
                       .arg(path)});
    return word.replace(blank(), "_");
}

/// Each indel base is the number of columns since the last, itself included, and negative if it is the
/// query's.
void appendIndels(TextBuffer& out, std::span<const Edit> edits)
{
    uint32_t distance = 1;
    for (const Edit edit : edits) {
        if (edit.kind() == EditKind::Match || edit.kind() == EditKind::Mismatch) {
            distance += edit.length();
            continue;
        }
        for (uint32_t base = 0; base < edit.length(); ++base)
            out << (edit.kind() == EditKind::Insertion ? "-" : "") << std::exchange(distance, 1) << '\n';
    }
    out << "0\n";
}

class DeltaFormat : public GappedFormat {
public:
    DeltaFormat(const RecordTable& reference, const QString& paths)
        : m_reference(reference), m_paths(paths.toStdString())
    {
    }

    void appendHeader(TextBuffer& out) const override { out << m_paths << "\nNUCMER\n"; }

    void appendRecord(std::vector<TextBuffer>& texts, const AlignedRecord& aligned) const override
    {
        const RecordTable& queries = aligned.batch.records();
        appendRows(texts, aligned.alignments, [&](TextBuffer& out, std::size_t row) {
            const Alignment& alignment = aligned.alignments[row];
            const RecordRange& reference = alignment.reference;
            const RecordRange& query = alignment.query;
            if (row == 0 || aligned.alignments[row - 1].reference.record != reference.record)
                out << '>' << columnName(m_reference.names[reference.record]) << ' '
                    << columnName(queries.names[query.record]) << ' ' << m_reference.length(reference.record)
                    << ' ' << queries.length(query.record) << '\n';
            out << reference.begin + 1 << ' ' << reference.end << ' '
                << (alignment.isReverse ? query.end : query.begin + 1) << ' '
                << (alignment.isReverse ? query.begin + 1 : query.end) << ' ' << alignment.counts.errors()
                << ' ' << alignment.counts.errors() << " 0\n";
            appendIndels(out, alignment.edits);
        });
    }

private:
    const RecordTable& m_reference;
    std::string m_paths;
};

} // namespace

QString deltaNameOf(const QString& path)
{
    const QString whole = path == "-" ? path : QFileInfo(path).absoluteFilePath();
    return whole.contains(blank()) ? QDir::current().relativeFilePath(whole) : whole;
}

std::unique_ptr<GappedFormat> makeDeltaFormat(const InputOptions& inputs, const QStringList& names,
                                              const RecordTable& reference, const JobContext& context)
{
    if (inputs.queryPaths.size() > 1)
        context.notify({true, firstQueryWarning});
    const QString referenceWord = pathAsWord(inputs.referencePath, names.value(0), context);
    return std::make_unique<DeltaFormat>(
        reference, referenceWord + ' ' + pathAsWord(inputs.queryPaths.front(), names.value(1), context));
}

} // namespace warpbench::genome
