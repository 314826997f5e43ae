#include "ui/widgets/two_line_delegate.h"

#include "ui/widgets/theme.h"

#include <QHash>
#include <QListWidget>
#include <QPainter>
#include <QRectF>

namespace warpbench::ui {
namespace {

constexpr int padding = 7;

} // namespace

void TwoLineDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const
{
    const Colours colours(option.palette);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    const bool hasKeyFocus =
        option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    if (isSelected || hasKeyFocus || option.state.testFlag(QStyle::State_MouseOver)) {
        painter->setPen(hasKeyFocus ? QPen(colours.primary) : QPen(Qt::NoPen));
        painter->setBrush(blend(colours.surface, colours.primary, isSelected ? 0.18 : 0.07));
        painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 5, 5);
    }

    QRect line = option.rect.adjusted(spacing::normal, padding, -spacing::normal, 0);
    if (const QVariant icon = index.data(iconRole); icon.isValid()) {
        paintGlyph(*painter, icon.toString(),
                   line.topLeft() + QPoint(0, (option.fontMetrics.height() - glyphSize) / 2),
                   isSelected ? colours.primary : colours.mutedText);
        line.adjust(glyphSize + padding, 0, spacing::tight, 0);
    }
    for (const int role : {int{Qt::DisplayRole}, detailRole}) {
        painter->setPen(role == detailRole ? colours.mutedText : colours.text);
        painter->drawText(
            line, Qt::AlignTop | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data(role).toString(), Qt::ElideMiddle, line.width()));
        line.translate(0, option.fontMetrics.height() + 2);
    }
    painter->restore();
}

QSize TwoLineDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const int lineHeight = option.fontMetrics.height();
    return {0, 2 * padding + lineHeight + (index.data(detailRole).isValid() ? lineHeight + 2 : 0)};
}

QListWidget* makeTwoLineList(const QString& name)
{
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setAccessibleName(name);
    list->setFrameShape(QFrame::NoFrame);
    list->setItemDelegate(new TwoLineDelegate(list));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

} // namespace warpbench::ui
