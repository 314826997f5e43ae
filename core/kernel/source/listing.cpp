#include "core/kernel/source/build.h"

#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

bool isSameFile(const QString& listed, const QString& mainName)
{
    return listed == mainName || QString(listed).replace("\\\\", "/").endsWith('/' + mainName);
}

/// `placeIn` gives the line that a marker names, 0 if that is in another file, and nothing if it is no
/// marker.
Listing listingOf(const QString& text, const QRegularExpression& noise,
                  const std::function<std::optional<int>(const QString&)>& placeIn)
{
    Listing listing;
    int current = 0;
    for (const QString& line : text.section("\t.section\t.debug", 0, 0).split('\n')) {
        // The code of a header stays with the line that led to it.
        if (const std::optional<int> place = placeIn(line)) {
            current = *place > 0 ? *place : current;
        } else if (!line.contains(noise)) {
            current = line.startsWith('}') || line.startsWith(".text") ? 0 : current;
            listing.lines << QString(line).replace('\t', "    ");
            listing.sourceLines << current;
        }
    }
    return listing;
}

} // namespace

Listing Listing::ofPtx(const QString& ptx, const QString& mainName)
{
    static const QRegularExpression file(R"re(\.file\s+(\d+)\s+"(.*?)")re");
    static const QRegularExpression place(R"((?:\.loc|inlined_at)\s+(\d+)\s+(\d+))");
    static const QRegularExpression noise(R"(\A\s*(//|\.file|\z)|warpbench_lab)");
    QString mainNumber;
    for (const QRegularExpressionMatch& match : file.globalMatch(ptx))
        mainNumber = isSameFile(match.captured(2), mainName) ? match.captured(1) : mainNumber;
    return listingOf(ptx, noise, [&](const QString& line) {
        std::optional<int> number;
        for (const QRegularExpressionMatch& match : place.globalMatch(line)) {
            if (number.value_or(0) == 0)
                number = match.captured(1) == mainNumber ? match.captured(2).toInt() : 0;
        }
        return number;
    });
}

Listing Listing::ofSass(const QString& sass, const QString& mainName)
{
    static const QRegularExpression place(R"re(//## File "(.*?)", line (\d+))re");
    static const QRegularExpression noise(R"(\A\s*(//|\z)|\A\s+\.\w)");
    static const QRegularExpression indent(R"((?<=\*/) {6,}| {4}(?= {4}/\*))");
    return listingOf(QString(sass).replace(indent, " "), noise,
                     [&](const QString& line) -> std::optional<int> {
                         const QRegularExpressionMatch match = place.match(line);
                         if (!match.hasMatch())
                             return std::nullopt;
                         return isSameFile(match.captured(1), mainName) ? match.captured(2).toInt() : 0;
                     });
}

QString Listing::interleaved(const QString& source) const
{
    const QStringList sourceTexts = source.split('\n');
    QString text;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (const int line = sourceLines.value(index); line > 0 && line != sourceLines.value(index - 1))
            text += QString("// %1: %2\n").arg(QString::number(line), sourceTexts.value(line - 1).trimmed());
        text += lines[index] + '\n';
    }
    return text;
}

QMap<QString, int> Listing::instructionCounts() const
{
    static const QRegularExpression instruction(R"(\A\s+(?:/\*\w+\*/\s*)?(?:@!?%?\w+\s+)?([A-Za-z]\w*).*;)");
    QMap<QString, int> counts;
    for (const QString& line : lines) {
        if (const QRegularExpressionMatch match = instruction.match(line); match.hasMatch())
            ++counts[match.captured(1)];
    }
    return counts;
}

} // namespace warpbench::kernel
