#pragma once

#include "ui/widgets/forward.h"

#include <QStyledItemDelegate>

namespace warpbench::ui {

/// Draws a list item as its text, over a dimmer second line if it has one.
class TwoLineDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    static constexpr int detailRole = Qt::UserRole + 1;
    static constexpr int iconRole = Qt::UserRole + 2; ///< As paintGlyph() takes it.

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// A flat list with such items.
QListWidget* makeTwoLineList(const QString& name);

} // namespace warpbench::ui
