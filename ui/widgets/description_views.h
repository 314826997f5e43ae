#pragma once

// The widgets that show the parts of a Description.

#include "core/report/description.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

QColor colourOf(Verdict::Tone tone, const QPalette& palette);

/// A page's title and subtitle, with any controls at the right.
QWidget* makeHeader(const QString& title, const QString& subtitle, const QList<QWidget*>& controls = {});

/// Banners for the first few, since more would bury the result. It takes no room if there are none.
QWidget* makeNoticeList(const QList<Notice>& notices);

QWidget* makeFigureRow(const QList<Figure>& figures);
QWidget* makeSectionList(const QList<Section>& sections);

/// Stands in for what is empty or not there yet.
QWidget* makeCentredNote(const QString& text);

/// Lets a widget scroll on a card's surface.
QWidget* makeScrolling(const QString& name, QWidget* content);

} // namespace warpbench::ui
