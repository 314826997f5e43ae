#pragma once

#include "core/align/view/aligned_columns.h"

#include <QAbstractScrollArea>

namespace warpbench::ui {

/// A gene, from its first reference base to its last. They count from 1.
struct GeneMark {
    std::uint32_t record;
    std::uint32_t first;
    std::uint32_t last; ///< Before the first, if it lies across a circle's origin.
    bool isReverse;
    QString label;

    bool holds(std::uint32_t position) const
    {
        return first <= last ? position >= first && position <= last
                             : position >= first || (position > 0 && position <= last);
    }
};

/// The reference's bases over the query's, with a ruler each. It scrolls sideways, and has a current column.
class BaseStrip : public QAbstractScrollArea {
    Q_OBJECT

public:
    BaseStrip();

    /// `columns` must last until the next call.
    void showColumns(align::AlignedColumns* columns);

    /// Those of the alignment's record. They are drawn above the bases.
    void showGenes(QList<GeneMark> genes);

    /// Makes it current, and brings it to the middle.
    void goTo(std::uint32_t column);
    std::uint32_t currentColumn() const { return m_current; }

    /// The two rows in view, as lines of text.
    QString visibleText() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void currentChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void scrollContentsBy(int /*dx*/, int /*dy*/) override { readVisible(); }

private:
    int columnsInView() const;
    QRect cellAt(int place, int line) const;
    void fitScrollBar();
    void readVisible();
    void paintColumn(QPainter& painter, int place) const;
    void paintRulers(QPainter& painter, int place) const;
    void paintGenes(QPainter& painter) const;

    QList<GeneMark> m_genes;
    int m_top = 0; ///< Room for them.
    QFont m_letterFont;
    QSize m_cell;
    int m_margin; ///< For the names of the rows.
    align::AlignedColumns* m_columns = nullptr;
    std::uint32_t m_current = 0;
    std::vector<align::AlignedColumns::Column> m_visible;
    QString m_failure;
};

} // namespace warpbench::ui
