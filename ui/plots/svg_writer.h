#pragma once

#include <QSize>
#include <QString>

#include <functional>

class QPaintDevice;

namespace warpbench::ui {

/// What `paint` draws, as SVG with editable text. It covers what plots use: solid colours, images and one
/// clipping rectangle. Qt's own writer cannot clip before 6.7.
QByteArray drawnAsSvg(QSize size, int dotsPerInch, const QString& title,
                      const std::function<void(QPaintDevice*)>& paint);

} // namespace warpbench::ui
