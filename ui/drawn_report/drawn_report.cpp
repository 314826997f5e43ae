#include "ui/drawn_report/drawn_report.h"

#include "ui/drawn_report/report_plot.h"
#include "ui/drawn_report/strip.h"
#include "ui/widgets/theme.h"

#include <QPdfWriter>
#include <qcustomplot.h>

namespace warpbench::ui {
namespace {

using Page = QList<Strip>;

constexpr double footerHeight = 34;

/// From `first` to the next place where a page may break.
double heightKeptTogether(const QList<Strip>& strips, qsizetype first)
{
    double height = 0;
    for (qsizetype index = first; index < strips.size(); ++index) {
        height += strips[index].gapAbove + strips[index].height;
        if (!strips[index].keepsWithNext)
            break;
    }
    return height;
}

QList<Page> paginated(const QList<Strip>& strips, double pageHeight)
{
    QList<Page> pages;
    double used = 0;
    for (qsizetype index = 0; index < strips.size(); ++index) {
        Strip strip = strips[index];
        const bool mayBreak = index == 0 || !strips[index - 1].keepsWithNext;
        const double needed = mayBreak ? heightKeptTogether(strips, index) : strip.gapAbove + strip.height;
        if (pages.isEmpty() || strip.startsPage || used + needed > pageHeight) {
            Page& page = pages.emplaceBack();
            used = strip.gapAbove = 0;
            if (strip.heading)
                used = page.emplaceBack(*strip.heading).height;
        }
        pages.back() << strip;
        used += strip.gapAbove + strip.height;
    }
    return pages;
}

void paintFooter(QPainter& painter, double bottom, const QString& left, const QString& right)
{
    const QRectF area(0, bottom - footerHeight, Strip::width, footerHeight);
    painter.setFont(reportFont(11));
    painter.setPen(Colours(lightPalette()).mutedText);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignBottom, left);
    painter.drawText(area, Qt::AlignRight | Qt::AlignBottom, right);
}

QByteArray toPdf(const Document& document, Anonymiser* anonymiser)
{
    const bool usesLetter = QLocale::system().measurementSystem() == QLocale::ImperialUSSystem;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(document.title);
    writer.setCreator("Warpbench");
    writer.setResolution(QWidget().logicalDpiX()); // Plots measure their text for the screen.
    writer.setPageLayout({QPageSize(usesLetter ? QPageSize::Letter : QPageSize::A4),
                          QPageLayout::Portrait,
                          {17, 17, 17, 12},
                          QPageLayout::Millimeter});
    const double scale = static_cast<double>(writer.width()) / Strip::width;
    const double height = writer.height() / scale;
    const QList<Page> pages = paginated(stripsOf(document, anonymiser), height - footerHeight);

    QCPPainter painter(&writer);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    for (qsizetype number = 1; number <= pages.size(); ++number) {
        if (number > 1)
            writer.newPage();
        double top = 0;
        for (const Strip& strip : pages[number - 1]) {
            painter.save();
            painter.translate(0, top + strip.gapAbove);
            strip.paint(painter);
            painter.restore();
            top += strip.gapAbove + strip.height;
        }
        paintFooter(painter, height, document.footer, QString("Page %1 of %2").arg(number).arg(pages.size()));
    }
    painter.end();
    return buffer.data();
}

} // namespace

QByteArray drawReport(const ReportOrder& order)
{
    Anonymiser anonymiser;
    Anonymiser* const forPlots = order.isAnonymous ? &anonymiser : nullptr;
    if (order.format == ReportOrder::Format::Pdf)
        return toPdf(order.document(anonymiser), forPlots);
    return toHtml(order.document(anonymiser),
                  [&](const Document::Plot& source, int inRow) {
                      constexpr int width = 820;
                      const ReportPlot plot(source, width / inRow, forPlots);
                      return PlotImage{plot.toPng(), plot.description()};
                  })
        .toUtf8();
}

} // namespace warpbench::ui
