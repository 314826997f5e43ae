#include "ui/drawn_report/report_plot.h"
#include "ui/drawn_report/strip.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/theme.h"

#include <qcustomplot.h>

#include <numeric>

namespace warpbench::ui {
namespace {

constexpr double pageWidth = Strip::width;
constexpr double blockGap = 10;
constexpr double cellGap = 16;
constexpr double barWidth = 48;
constexpr double shareWidth = 50; // Of the number after a bar.
constexpr int bodySize = 13;
constexpr int smallSize = 12;

Backdrop ruleBelow(const QColor& colour)
{
    return [colour](QPainter& painter, const QRectF& area) {
        painter.fillRect(area.adjusted(0, area.height() - 0.7, 0, 0), colour);
    };
}

/// The widest columns give way first, so numbers never wrap. Spare room goes to words, and keeps numbers
/// together.
QList<double> widthsOf(const Table& table)
{
    const QFontMetricsF metrics(reportFont(smallSize));
    const QFontMetricsF boldMetrics(reportFont(smallSize, QFont::DemiBold));
    QList<double> widths;
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        double& width = widths.emplaceBack(metrics.horizontalAdvance(table.columns[column].title));
        for (const Table::Row& row : table.rows) {
            const bool isBold = row.tone != Verdict::Tone::Neutral && column + 1 == table.columns.size();
            width =
                std::max({width, (isBold ? boldMetrics : metrics).horizontalAdvance(row.cells.value(column)),
                          table.columns[column].showsShare && row.share ? barWidth + shareWidth : 0});
        }
    }
    const double room = pageWidth - cellGap * static_cast<double>(widths.size() - 1);
    const auto spare = [&] { return room - std::reduce(widths.begin(), widths.end()); };
    const auto widestWords = [&]() -> double& {
        qsizetype widest = 0;
        for (qsizetype column = 1; column < widths.size(); ++column) {
            if (!table.columns[column].isNumeric &&
                (table.columns[widest].isNumeric || widths[column] > widths[widest]))
                widest = column;
        }
        return widths[widest];
    };
    constexpr double narrowest = 90;
    while (spare() < 0) {
        double& widest = widestWords() > narrowest ? widestWords() : *std::ranges::max_element(widths);
        widest -= std::max(1.0, widest / 50);
    }
    const double air = std::min(1.5 * cellGap, spare() / static_cast<double>(widths.size()));
    for (double& width : widths)
        width += air;
    (table.columns.size() > 1 && table.columns[1].isNumeric ? widths.front() : widestWords()) += spare();
    return widths;
}

class Setter {
public:
    explicit Setter(Anonymiser* anonymiser) : m_anonymiser(anonymiser) {}

    QList<Strip> take() { return std::move(m_strips); }

    void operator()(const Document::Heading& heading)
    {
        const bool isTitle = heading.level == 1;
        QList<Strip> strips = rowOf(
            {{heading.text, reportFont(isTitle ? 23 : 16, QFont::DemiBold), m_colours.text, 0, pageWidth}});
        if (!heading.detail.isEmpty())
            strips << rowOf({{heading.detail, reportFont(bodySize), m_colours.mutedText, 0, pageWidth}});
        strips.front().startsPage = m_isAfterTitle = isTitle;
        add(strips, 2.4 * blockGap, true);
    }

    /// A short one introduces what follows.
    void operator()(const Document::Paragraph& paragraph)
    {
        const QList<Strip> strips =
            rowOf({{paragraph.text, reportFont(bodySize), m_colours.text, 0, pageWidth}});
        add(strips, 0.6 * blockGap,
            strips.size() == 1 && (m_strips.back().keepsWithNext || paragraph.text.endsWith(':')));
    }

    void operator()(const Document::Command& command)
    {
        QFont font = reportFont(smallSize);
        font.setFamilies({"DejaVu Sans Mono", "Consolas", "monospace"});
        const QColor wash = blend(m_colours.surface, m_colours.text, 0.05);
        add(rowOf({{command.text, font, m_colours.text, blockGap, pageWidth - 2 * blockGap}}, 0.7 * blockGap,
                  [wash](QPainter& painter, const QRectF& area) { painter.fillRect(area, wash); }),
            0.6 * blockGap);
    }

    void operator()(const Verdict& verdict)
    {
        constexpr double indent = 16;
        const QColor colour = colourOf(verdict.tone, lightPalette());
        const QColor tint = blend(m_colours.surface, colour, 0.06);
        const Backdrop backdrop = [=](QPainter& painter, const QRectF& area) {
            painter.fillRect(area, tint);
            painter.fillRect(QRectF(0, 0, 4, area.height()), colour);
        };
        const int size = std::exchange(m_isAfterTitle, false) ? 17 : bodySize;
        const Cell headline(verdict.headline, reportFont(size, QFont::DemiBold), colour, indent,
                            pageWidth - 2 * indent);
        QList<Strip> strips =
            rowOf({{verdict.reason, reportFont(bodySize), m_colours.text, indent, pageWidth - 2 * indent}});
        for (qsizetype index = 0; index < strips.size(); ++index) {
            const double top = 0.8 * blockGap + (index == 0 ? headline.height() : 0);
            const double height = top + strips[index].height + 0.8 * blockGap;
            strips[index] = {0, height, [=, text = strips[index].paint](QCPPainter& painter) {
                                 backdrop(painter, {0, 0, pageWidth, height});
                                 if (index == 0)
                                     headline.paint(painter, 0.8 * blockGap);
                                 painter.translate(0, top);
                                 text(painter);
                             }};
        }
        add(strips, 1.2 * blockGap);
    }

    void operator()(const QList<Figure>& figures)
    {
        constexpr qsizetype mostInARow = 5;
        const qsizetype rows = (figures.size() - 1) / mostInARow + 1;
        const qsizetype columns = (figures.size() - 1) / rows + 1;
        for (qsizetype first = 0; first < figures.size(); first += columns)
            addCards(figures.mid(first, columns), columns);
    }

    void operator()(const QList<Fact>& facts)
    {
        constexpr double labelWidth = 0.38 * pageWidth;
        QList<Strip> strips;
        for (const Fact& fact : facts)
            strips << rowOf(
                {{fact.label, reportFont(smallSize), m_colours.mutedText, 0, labelWidth - cellGap},
                 {fact.value, reportFont(smallSize), m_colours.text, labelWidth, pageWidth - labelWidth}},
                0.5);
        add(withoutOrphans(strips), 0.6 * blockGap);
    }

    void operator()(const Table& table)
    {
        const QList<double> widths = widthsOf(table);
        Table::Row titles;
        for (const Table::Column& column : table.columns)
            titles.cells << column.title;
        const auto heading = std::make_shared<const Strip>(tableRow(table, titles, widths, true).front());
        QList<Strip> strips;
        for (const Table::Row& row : table.rows)
            strips << tableRow(table, row, widths, false);
        for (Strip& strip : strips)
            strip.heading = heading;
        add({*heading}, 0.6 * blockGap, true);
        add(withoutOrphans(strips), 0);
    }

    void operator()(const Document::PlotRow& row)
    {
        QList<ReportPlot> plots;
        int height = 0;
        for (const Document::Plot& plot : row)
            height = std::max(height, plots
                                          .emplaceBack(plot,
                                                       static_cast<int>((pageWidth + cellGap) /
                                                                            static_cast<double>(row.size()) -
                                                                        cellGap),
                                                       m_anonymiser)
                                          .size()
                                          .height());
        if (height == 0)
            return;
        add({{0, static_cast<double>(height),
              [plots](QCPPainter& painter) {
                  for (const ReportPlot& plot : plots) {
                      plot.paint(painter);
                      painter.translate(plot.size().width() + cellGap, 0);
                  }
              }}},
            blockGap);
    }

private:
    void addCards(const QList<Figure>& figures, qsizetype columns)
    {
        const double step = (pageWidth + 0.8 * blockGap) / static_cast<double>(columns);
        const double room = step - 2.8 * blockGap;
        QList<QList<Cell>> cards;
        double height = 0;
        for (const Figure& figure : figures) {
            const double left = step * static_cast<double>(cards.size()) + blockGap;
            const QList<Cell>& card = cards.emplaceBack(
                QList<Cell>{{figure.label, reportFont(11), m_colours.mutedText, left, room},
                            {figure.value, reportFont(14, QFont::DemiBold), m_colours.text, left, room},
                            {figure.detail, reportFont(11), m_colours.mutedText, left, room}});
            height =
                std::max(height, card[0].height() + card[1].height() + card[2].height() + 1.6 * blockGap);
        }
        add({{0, height,
              [=, border = m_colours.border](QPainter& painter) {
                  for (const QList<Cell>& card : cards) {
                      painter.setPen(QPen(border, 0.8));
                      painter.drawRoundedRect(QRectF(card[0].left - blockGap, 0, room + 2 * blockGap, height),
                                              5, 5);
                      double top = 0.8 * blockGap;
                      for (const Cell& cell : card)
                          cell.paint(painter, std::exchange(top, top + cell.height()));
                  }
              }}},
            1.2 * blockGap);
    }

    void add(QList<Strip> strips, double gapAbove, bool keepsWithNext = false)
    {
        if (strips.isEmpty())
            return;
        strips.front().gapAbove = gapAbove;
        for (Strip& strip : strips)
            strip.keepsWithNext |= keepsWithNext;
        m_strips << strips;
    }

    /// No page begins or ends with one or two rows of a list.
    static QList<Strip> withoutOrphans(QList<Strip> rows)
    {
        for (qsizetype row = 0; row + 1 < rows.size(); ++row)
            rows[row].keepsWithNext = row < 2 || row + 3 >= rows.size();
        return rows;
    }

    QList<Strip> tableRow(const Table& table, const Table::Row& row, const QList<double>& widths,
                          bool isHeading) const
    {
        QList<Cell> cells;
        std::optional<QRectF> bar;
        double left = 0;
        for (qsizetype column = 0; column < widths.size(); ++column) {
            const bool isToned = row.tone != Verdict::Tone::Neutral && column + 1 == widths.size();
            const QColor colour = isHeading ? m_colours.mutedText : m_colours.text;
            cells.emplaceBack(row.cells.value(column),
                              reportFont(smallSize, isToned ? QFont::DemiBold : QFont::Normal),
                              isToned ? colourOf(row.tone, lightPalette()) : colour, left, widths[column],
                              table.columns[column].isNumeric ? Qt::AlignRight : Qt::AlignLeft);
            if (table.columns[column].showsShare && row.share)
                bar = {left + widths[column] - barWidth - shareWidth, 10, barWidth, 5};
            left += widths[column] + cellGap;
        }
        return rowOf(cells, 3, [=, colours = m_colours](QPainter& painter, const QRectF& area) {
            ruleBelow(isHeading ? colours.border : colours.grid)(painter, area);
            if (!bar)
                return;
            painter.fillRect(*bar, colours.grid);
            painter.fillRect(
                bar->adjusted(0, 0, barWidth * (std::clamp(row.share.value_or(0), 0.0, 1.0) - 1), 0),
                colours.primary);
        });
    }

    Anonymiser* m_anonymiser;
    bool m_isAfterTitle = false;
    Colours m_colours{lightPalette()};
    QList<Strip> m_strips;
};

} // namespace

QList<Strip> stripsOf(const Document& document, Anonymiser* anonymiser)
{
    Setter setter(anonymiser);
    for (const Document::Block& block : document.blocks)
        std::visit(setter, block);
    return setter.take();
}

} // namespace warpbench::ui
