#include "core/base/printable.h"
#include "core/report/document.h"

#include <QRegularExpression>

namespace warpbench {
namespace {

/// An underscore inside a word means nothing, and names are full of them.
QString escaped(const QString& text)
{
    static const QRegularExpression special(
        R"(([\\`*\[\]<|~&$#]|(?<![[:alnum:]])_|_(?![[:alnum:]])|\A[-+=>]))");
    static const QRegularExpression numbered(R"(\A(\d+)([.)](?: |\z)))");
    static const QRegularExpression lineEnd(R"(\R)");
    return printable(text)
        .trimmed()
        .replace(special, R"(\\1)")
        .replace(numbered, R"(\1\\2)")
        .replace(lineEnd, "<br>");
}

QString rowOf(const QStringList& cells)
{
    return "| " + cells.join(" | ") + " |\n";
}

struct Setter {
    QString operator()(const Document::Heading& heading) const
    {
        return QString(heading.level + 1, '#') + ' ' + escaped(heading.text) + '\n' +
               (heading.detail.isEmpty() ? QString() : '\n' + escaped(heading.detail) + '\n');
    }

    QString operator()(const Document::Paragraph& paragraph) const { return escaped(paragraph.text) + '\n'; }

    QString operator()(const Document::Command& command) const
    {
        QString fence = "```";
        while (command.text.contains(fence))
            fence += '`';
        return fence + "sh\n" + printable(command.text) + '\n' + fence + '\n';
    }

    QString operator()(const Verdict& verdict) const
    {
        return "> **" + escaped(verdict.headline) + "**\n>\n> " + escaped(verdict.reason) + '\n';
    }

    QString operator()(const QList<Figure>& figures) const
    {
        Table table{{}, {}, {{}, {}}};
        for (const Figure& figure : figures) {
            table.columns << Table::Column{figure.label};
            table.rows[0].cells << figure.value;
            table.rows[1].cells << figure.detail;
        }
        return (*this)(table);
    }

    QString operator()(const QList<Fact>& facts) const
    {
        QString list;
        for (const Fact& fact : facts)
            list += "- " + escaped(fact.label) + ": " + escaped(fact.value) + '\n';
        return folded(list, facts.size());
    }

    QString operator()(const Table& table) const
    {
        QStringList titles;
        QStringList rule;
        for (const Table::Column& column : table.columns) {
            titles << escaped(column.title);
            rule << (column.isNumeric ? "--:" : "---");
        }
        QString text = rowOf(titles) + rowOf(rule);
        for (const Table::Row& row : table.rows) {
            QStringList cells;
            for (const QString& cell : row.cells)
                cells << escaped(cell);
            if (row.tone != Verdict::Tone::Neutral)
                cells.back() = "**" + cells.back() + "**";
            text += rowOf(cells);
        }
        return folded(text, table.rows.size());
    }

    QString operator()(const Document::PlotRow& plots) const
    {
        const auto* diagram = plots.isEmpty() ? nullptr : std::get_if<Diagram>(&plots.front());
        return diagram ? (*this)(diagram->table) : QString();
    }

    static QString folded(const QString& text, qsizetype lineCount)
    {
        constexpr qsizetype maxOpen = 20;
        return lineCount <= maxOpen ? text
                                    : QString("<details><summary>%1 lines</summary>\n\n").arg(lineCount) +
                                          text + "\n</details>\n";
    }
};

} // namespace

QString toMarkdown(const Document& document)
{
    QStringList parts;
    bool isAfterHeading = false;
    for (const Document::Block& block : document.blocks) {
        const auto* heading = std::get_if<Document::Heading>(&block);
        const QString text = std::visit(Setter(), block);
        if (text.isEmpty())
            continue;
        // A part that held only plots goes with them.
        if (heading && isAfterHeading)
            parts.removeLast();
        parts << text;
        isAfterHeading = heading != nullptr;
    }
    return parts.join('\n') + '\n' + escaped(document.footer) + '\n';
}

} // namespace warpbench
