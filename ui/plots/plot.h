#pragma once

#include "ui/widgets/theme.h"

#include <qcustomplot.h>

namespace warpbench::ui {

/// A QCustomPlot in the project's style, which follows the palette and the screen's pixel ratio.
class Plot : public QCustomPlot {
public:
    explicit Plot(QWidget* parent = nullptr);

    /// The bytes of a PNG, at twice the size, of a one-page PDF, or of an SVG.
    QByteArray toPng(QSize size);
    QByteArray toPdf(QSize size, const QString& title);
    QByteArray toSvg(QSize size, const QString& title);

    /// Draws it at the painter's origin, whatever its own size is.
    void paintStill(QCPPainter& painter, QSize size);

protected:
    /// Gives everything the palette's colours. A subclass calls it once its items exist.
    void restyle();
    virtual void restyleItems(const Colours& colours) = 0;

    /// Called before it is drawn as a still figure.
    virtual void suitTo(QSize /*size*/) {}

    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace warpbench::ui
