#pragma once

#include "core/trace/structure/breakdown.h"

#include <QWidget>

namespace warpbench::ui {

/// A step as one bar of its parts, with a legend under it.
class StepBar : public QWidget {
public:
    explicit StepBar(const trace::TypicalStep& step);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Piece {
        trace::Part part;
        double share;
        QString label;
    };

    /// Each piece's entry, wrapped into lines.
    QList<QRect> legendIn(int width) const;

    QList<Piece> m_pieces;
};

} // namespace warpbench::ui
