#include "ui/plots/plot.h"

#include "ui/plots/svg_writer.h"

#include <QBuffer>
#include <QPdfWriter>

namespace warpbench::ui {
namespace {

void styleAxis(QCPAxis& axis, const QFont& font, const Colours& colours)
{
    axis.setBasePen(colours.border);
    axis.setTickPen(colours.border);
    axis.setTickLength(0, spacing::tight);
    axis.setSubTicks(false);
    axis.setLabelFont(font);
    axis.setLabelColor(colours.text);
    axis.setLabelPadding(spacing::normal);
    axis.setTickLabelFont(font);
    axis.setTickLabelColor(colours.mutedText);
    axis.grid()->setPen(colours.grid);
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void styleLegend(QCPLegend& legend, const Colours& colours)
{
    legend.setTextColor(colours.mutedText);
    for (int index = 0; index < legend.itemCount(); ++index) {
        if (QCPAbstractLegendItem* item = legend.item(index))
            item->setMargins({0, 0, 0, 2}); // Or else its underscores are clipped.
    }
}

} // namespace

Plot::Plot(QWidget* parent) : QCustomPlot(parent)
{
    plotLayout()->setMargins({spacing::normal, spacing::normal, spacing::normal, spacing::normal});
    setPlottingHint(QCP::phCacheLabels, false); // Cached labels are blurred at fractional scales.
    legend->setFont(font());
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setIconSize(spacing::wide, spacing::normal);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
}

QByteArray Plot::toPng(QSize size)
{
    suitTo(size);
    QBuffer buffer;
    QImage image = toPixmap(size.width(), size.height(), 2).toImage();
    image.setText("Software", "Warpbench"); // By this a later plot may replace it.
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray Plot::toPdf(QSize size, const QString& title)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator("Warpbench");
    writer.setResolution(logicalDpiX()); // Text is measured for the screen.
    writer.setPageLayout({QPageSize(QSizeF(size) / logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});

    QCPPainter painter(&writer);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    paintStill(painter, size);
    painter.end();
    return buffer.data();
}

QByteArray Plot::toSvg(QSize size, const QString& title)
{
    return drawnAsSvg(size, logicalDpiX(), title, [&](QPaintDevice* device) {
        QCPPainter painter(device);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
        paintStill(painter, size);
    });
}

void Plot::paintStill(QCPPainter& painter, QSize size)
{
    suitTo(size);
    toPainter(&painter, size.width(), size.height());
}

void Plot::restyle()
{
    const Colours colours(palette());
    setBackground(QBrush(colours.surface));
    for (const QCPAxisRect* rect : axisRects()) {
        for (QCPAxis* axis : rect->axes())
            styleAxis(*axis, font(), colours);
    }
    restyleItems(colours);
    if (legend) // It goes with the layout, in a plot that clears that.
        styleLegend(*legend, colours);
    replot(rpQueuedReplot);
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        restyle();
    QCustomPlot::changeEvent(event);
}

void Plot::paintEvent(QPaintEvent* event)
{
    if (!qFuzzyCompare(bufferDevicePixelRatio(), devicePixelRatioF())) {
        setBufferDevicePixelRatio(devicePixelRatioF());
        replot(rpQueuedReplot);
    }
    QCustomPlot::paintEvent(event);
}

} // namespace warpbench::ui
