#include "core/identity/formats.h"

#include "core/base/json.h"
#include "core/base/printable.h"
#include "core/identity/groups.h"
#include "core/identity/tree.h"

#include <QRegularExpression>

#include <cmath>

namespace warpbench::identity {
namespace {

using Format = Settings::Format;

/// Hands its text on in large pieces.
class Lines {
public:
    explicit Lines(OutputFile& file) : m_file(file) {}

    void add(const QByteArray& text)
    {
        m_text += text;
        if (m_text.size() > 1 << 20)
            flush();
    }

    void commit()
    {
        flush();
        m_file.commit();
    }

private:
    void flush() { m_file.write(std::exchange(m_text, {}).toStdString()); }

    OutputFile& m_file;
    QByteArray m_text;
};

/// On one line and without tabs. A spreadsheet would run one that begins like a formula.
QByteArrayList cellsOf(const Result& result)
{
    static const QRegularExpression formula(R"(\A[-=+@"])");
    QByteArrayList cells;
    for (const Member& genome : result.genomes)
        cells << ((genome.name.contains(formula) ? "./" : "") +
                  printableLine(genome.name).replace('\t', "\\t"))
                     .toUtf8();
    return cells;
}

/// The identity, the two shares and the SNPs.
QByteArrayList figuresOf(const Likeness& likeness, const char* unknown)
{
    const auto share = [](double percent) {
        return QByteArray::number(std::floor(percent * 100) / 100, 'f', 2);
    };
    return likeness.identity ? QByteArrayList{likeness.identityText().toLatin1(), share(likeness.aAligned),
                                              share(likeness.bAligned), QByteArray::number(likeness.snps)}
                             : QByteArrayList(4, unknown);
}

void writeTable(const Result& result, Lines& lines)
{
    const QByteArrayList names = cellsOf(result);
    lines.add(identityStart::table);
    result.forEachPair([&](int a, int b, const Likeness& likeness) {
        lines.add(names[a] + '\t' + names[b] + '\t' + figuresOf(likeness, "NA").join('\t') + '\t' +
                  likeness.note().toLatin1() + '\n');
    });
}

/// Relaxed: a name is as long as it needs to be, and ends at the first blank.
void writePhylip(const Result& result, Lines& lines)
{
    static const QRegularExpression blank(R"([\s\p{Z}\p{C}])");
    QSet<QString> taken;
    lines.add(QByteArray::number(result.count()) + '\n');
    for (int a = 0; QString label : result.labels()) {
        for (label.replace(blank, "_"); taken.contains(label);)
            label += '_';
        taken << label;
        lines.add(label.leftJustified(10).toUtf8());
        for (int b = 0; b < result.count(); ++b)
            lines.add(' ' + QByteArray::number(result.likeness(a, b).distance(), 'f', 8));
        lines.add("\n");
        ++a;
    }
}

/// Unquoted, an underscore would stand for a blank.
void writeNewick(const Result& result, Lines& lines)
{
    const Tree tree(result);
    std::vector<QByteArray> texts;
    for (const QString& label : result.labels())
        texts.push_back('\'' + printableLine(label).replace('\'', "''").toUtf8() + '\'');
    for (const Tree::Node& node : std::span(tree.nodes).subspan(texts.size())) {
        const auto branch = [&](int child) {
            return std::exchange(texts[child], {}) + ':' +
                   QByteArray::number(node.height - tree.nodes[child].height, 'f', 9);
        };
        texts.push_back('(' + branch(node.left) + ',' + branch(node.right) + ')');
    }
    lines.add(texts.back() + ";\n");
}

} // namespace

void write(const Result& result, Format format, const Destination& destination)
{
    const std::unique_ptr<OutputFile> file = destination.open(Content::Identities);
    Lines lines(*file);
    std::array{writeTable, writePhylip, writeNewick}.at(static_cast<std::size_t>(format))(result, lines);
    lines.commit();
}

void writeGroups(const Result& result, double threshold, const Destination& destination)
{
    const QByteArrayList names = cellsOf(result);
    QByteArray text = identityStart::groups;
    for (int number = 0; const Group& group : groupsOf(result, threshold)) {
        ++number;
        for (const int member : group.members)
            text +=
                names[member] + '\t' + QByteArray::number(number) + '\t' + names[group.representative] + '\n';
    }
    destination.write(Content::Identities, text);
}

void writeJson(const Run& run, OutputFile& file)
{
    const Result result = Result::of(run);
    QByteArrayList names;
    for (const Member& genome : result.genomes)
        names << compactText({{"", genome.name}}).sliced(4).chopped(1);
    QJsonObject json = run.toJson();
    for (const QString& key : run.result.keys())
        json[key] = run.result[key];
    Lines lines(file);
    lines.add(compactText(json).chopped(1) + ",\"pairs\":[");
    const char* separator = "\n";
    result.forEachPair([&](int a, int b, const Likeness& likeness) {
        const QByteArrayList figures = figuresOf(likeness, "null");
        lines.add(std::exchange(separator, ",\n") + ("{\"a\":" + names[a]) + ",\"b\":" + names[b] +
                  ",\"identity\":" + figures[0] + ",\"a_aligned\":" + figures[1] +
                  ",\"b_aligned\":" + figures[2] + ",\"snps\":" + figures[3] + R"(,"note":")" +
                  likeness.note().toLatin1() + "\"}");
    });
    lines.add("]}\n");
    lines.commit();
}

} // namespace warpbench::identity
