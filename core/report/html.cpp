#include "core/base/printable.h"
#include "core/base/saturated.h"
#include "core/report/document.h"

#include <QFile>

namespace warpbench {
namespace {

/// `content` is markup already.
QString element(const QString& tag, const QString& content, const QString& classes = {})
{
    return '<' + tag + (classes.isEmpty() ? QString() : " class=\"" + classes + '"') + '>' + content + "</" +
           tag + '>';
}

QString textElement(const QString& tag, const QString& text, const QString& classes = {})
{
    return element(tag, text.toHtmlEscaped(), classes);
}

QString cellOf(const Table& table, const Table::Row& row, qsizetype index)
{
    const Table::Column& column = table.columns[index];
    QString content = row.cells.value(index).toHtmlEscaped();
    if (column.showsShare && row.share)
        content =
            element(
                "span",
                QString(R"(<i style="width:%1%"></i>)").arg(rounded(100 * std::clamp(*row.share, 0.0, 1.0))),
                "bar") +
            element("span", content, "share");
    if (index + 1 == table.columns.size() && row.tone != Verdict::Tone::Neutral)
        return element("td", content, keyOf(row.tone) + (column.isNumeric ? " number" : ""));
    constexpr qsizetype shortLetters = 24;
    if (column.isNumeric)
        return element("td", content, "number");
    return element("td", content, row.cells.value(index).size() <= shortLetters ? "short" : "");
}

struct Setter {
    QString operator()(const Document::Heading& heading) const
    {
        return textElement(QString("h%1").arg(heading.level), heading.text) +
               (heading.detail.isEmpty() ? QString() : textElement("p", heading.detail, "detail"));
    }

    QString operator()(const Document::Paragraph& paragraph) const
    {
        return textElement("p", paragraph.text);
    }
    QString operator()(const Document::Command& command) const { return textElement("pre", command.text); }

    QString operator()(const Verdict& verdict) const
    {
        return element("div", textElement("strong", verdict.headline) + textElement("p", verdict.reason),
                       "verdict " + keyOf(verdict.tone));
    }

    QString operator()(const QList<Figure>& figures) const
    {
        QString cards;
        for (const Figure& figure : figures)
            cards += element("div", textElement("span", figure.label) + textElement("strong", figure.value) +
                                        textElement("span", figure.detail));
        return element("div", cards, "figures");
    }

    QString operator()(const QList<Fact>& facts) const
    {
        QString items;
        for (const Fact& fact : facts)
            items += textElement("dt", fact.label) + textElement("dd", fact.value) + '\n';
        return element("dl", items);
    }

    QString operator()(const Table& table) const
    {
        QString head;
        for (const Table::Column& column : table.columns)
            head += textElement("th", column.title, column.isNumeric ? "number" : "");
        QString body;
        for (const Table::Row& row : table.rows) {
            QString cells;
            for (qsizetype column = 0; column < table.columns.size(); ++column)
                cells += cellOf(table, row, column);
            body += element("tr", cells) + '\n';
        }
        return element(
            "div", element("table", element("thead", element("tr", head)) + element("tbody", body)), "table");
    }

    QString operator()(const Document::PlotRow& plots) const
    {
        QString images;
        for (const Document::Plot& plot : plots) {
            if (const PlotImage image = draw(plot, static_cast<int>(plots.size())); !image.png.isEmpty())
                images += QString(R"(<img alt="%1" src="data:image/png;base64,%2">)")
                              .arg(image.description.toHtmlEscaped(), image.png.toBase64());
        }
        return images.isEmpty() ? images : element("div", images, "plots");
    }

    std::function<PlotImage(const Document::Plot&, int)> draw;
};

} // namespace

QString toHtml(const Document& document, const std::function<PlotImage(const Document::Plot&, int)>& draw)
{
    QFile style(":/report.css");
    style.open(QIODevice::ReadOnly);
    QString html = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
)" + textElement("title", document.title) +
                   '\n' + element("style", '\n' + QString::fromUtf8(style.readAll())) +
                   "\n</head>\n<body>\n<main>\n";
    const Setter setter{draw};
    for (const Document::Block& block : document.blocks)
        html += std::visit(setter, block) + '\n';
    return printable(html) + textElement("footer", document.footer) + "\n</main>\n</body>\n</html>\n";
}

} // namespace warpbench
