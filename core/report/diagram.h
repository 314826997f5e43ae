#pragma once

#include "core/report/table.h"

#include <QRectF>

namespace warpbench {

/// Boxes and the lines between them. One unit downwards holds a line of text, and the units across are
/// stretched to the width.
struct Diagram {
    struct Box {
        QRectF place;
        QString text;
        Verdict::Tone tone = Verdict::Tone::Neutral;
        std::optional<double> shade = 0; ///< From 0 to 1. Without it, there is only the text.
    };

    struct Line {
        QPointF from;
        QPointF to;
        QString text = {};
        Verdict::Tone tone = Verdict::Tone::Neutral;
        double sag = 0; ///< How far its middle hangs down.
    };

    QString title;
    QSizeF size;
    QList<Box> boxes = {};
    QList<Line> lines = {};
    Table table = {}; ///< Stands for it where nothing can be drawn.
};

} // namespace warpbench
