#pragma once

// The widgets that show the parts of a Description.

#include "core/report/description.h"

class QWidget;

namespace warpbench::ui {

QWidget* makeFigureRow(const QList<Figure>& figures);
QWidget* makeSectionList(const QList<Section>& sections);

} // namespace warpbench::ui
