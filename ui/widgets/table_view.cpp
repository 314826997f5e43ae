#include "ui/widgets/table_view.h"

#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace warpbench::ui {
namespace {

constexpr int shareRole = Qt::UserRole;
constexpr int toneRole = Qt::UserRole + 1;
constexpr int barWidth = 5 * spacing::wide;

/// Gives rows air, draws a share as a bar before its number, and colours a verdict.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const int bar = index.data(shareRole).isValid() ? barWidth + spacing::wide : 0;
        return {QStyledItemDelegate::sizeHint(option, index).width() + bar + spacing::wide,
                option.fontMetrics.height() + 2 * spacing::tight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const QVariant share = index.data(shareRole);
        if (!share.isValid())
            return;
        const Colours colours(option.palette);
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const int textWidth = option.fontMetrics.horizontalAdvance("100.0%") + spacing::wide;
        QRect bar(option.rect.right() - textWidth - barWidth, option.rect.center().y() - 2, barWidth, 6);
        painter->fillRect(bar, isSelected ? blend(option.palette.highlight().color(), Qt::white, 0.3)
                                          : colours.grid);
        bar.setWidth(qRound(barWidth * std::clamp(share.toDouble(), 0.0, 1.0)));
        painter->fillRect(bar, isSelected ? Qt::white : colours.primary);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (const QVariant tone = index.data(toneRole); tone.isValid()) {
            option->font.setWeight(QFont::DemiBold);
            option->palette.setColor(QPalette::Text,
                                     colourOf(static_cast<Verdict::Tone>(tone.toInt()), option->palette));
        }
    }
};

/// A plain heading over a hairline, in place of the style's raised buttons.
class FlatHeader : public QHeaderView {
public:
    FlatHeader() : QHeaderView(Qt::Horizontal) {}

protected:
    void paintSection(QPainter* painter, const QRect& rect, int column) const override
    {
        const Colours colours(palette());
        const auto header = [&](int role) { return model()->headerData(column, Qt::Horizontal, role); };
        painter->fillRect(rect, colours.surface);
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colours.border);
        QString title = header(Qt::DisplayRole).toString();
        const bool isSorted = isSortIndicatorShown() && sortIndicatorSection() == column;
        if (isSorted)
            title += sortIndicatorOrder() == Qt::AscendingOrder ? " ↑" : " ↓";
        painter->setPen(isSorted ? colours.text : colours.mutedText);
        painter->drawText(rect.adjusted(spacing::tight + 2, 0, -spacing::tight - 2, 0),
                          header(Qt::TextAlignmentRole).toInt() | Qt::AlignVCenter, title);
    }

    QSize sectionSizeFromContents(int column) const override
    {
        return QHeaderView::sectionSizeFromContents(column) + QSize(spacing::wide, 0);
    }
};

Qt::Alignment alignmentOf(const Table::Column& column)
{
    return Qt::AlignVCenter | (column.isNumeric ? Qt::AlignRight : Qt::AlignLeft);
}

void fill(QTreeWidgetItem& item, const Table::Row& row, const QList<Table::Column>& columns,
          const QFont& font)
{
    for (int column = 0; column < columns.size(); ++column) {
        item.setText(column, row.cells.value(column));
        item.setFont(column, font);
        item.setTextAlignment(column, alignmentOf(columns[column]));
        item.setData(column, shareRole,
                     columns[column].showsShare && row.share ? QVariant(*row.share) : QVariant());
    }
    item.setData(static_cast<int>(columns.size()) - 1, toneRole,
                 row.tone == Verdict::Tone::Neutral ? QVariant() : static_cast<int>(row.tone));
}

} // namespace

QHeaderView* makeFlatHeader()
{
    return new FlatHeader;
}

TableView::TableView(const QString& name, Form form, QWidget* parent) : QTreeWidget(parent), m_form(form)
{
    setObjectName(name);
    setAccessibleName(name);
    setHeader(new FlatHeader);
    setItemDelegate(new CellDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    if (form == Form::Fitted) {
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
}

void TableView::setTables(const QList<Table>& tables)
{
    if (!tables.isEmpty())
        setColumns(tables.front().columns);
    int rowCount = 0;
    for (const Table& table : tables) {
        if (m_form == Form::Grouped)
            fill(*itemForRow(rowCount++), {{table.title}}, table.columns,
                 scaledFont(font(), 1, QFont::DemiBold));
        for (Table::Row row : table.rows) {
            if (m_form == Form::Grouped)
                row.cells.front().prepend("    ");
            fill(*itemForRow(rowCount++), row, table.columns, font());
        }
    }
    while (topLevelItemCount() > rowCount)
        delete topLevelItem(rowCount);
    if (m_form == Form::Fitted)
        setFixedHeight(header()->sizeHint().height() + rowCount * std::max(0, sizeHintForRow(0)));
}

/// Spare width goes to the last column that holds words.
void TableView::setColumns(const QList<Table::Column>& columns)
{
    setColumnCount(static_cast<int>(columns.size()));
    for (int column = 0; column < columns.size(); ++column) {
        headerItem()->setText(column, columns[column].title);
        headerItem()->setTextAlignment(column, alignmentOf(columns[column]));
    }
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    int widest = columnCount() - 1;
    while (widest > 0 && columns[widest].isNumeric)
        --widest;

    header()->setSectionResizeMode(widest, QHeaderView::Stretch);
}

QTreeWidgetItem* TableView::itemForRow(int row)
{
    return row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
}

QString TableView::selectedText() const
{
    QString text;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        if (!topLevelItem(row)->isSelected())
            continue;
        QStringList cells;
        for (int column = 0; column < columnCount(); ++column)
            cells << topLevelItem(row)->text(column);
        text += cells.join('\t').trimmed() + '\n';
    }
    return text;
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copyToClipboard(selectedText());
    else
        QTreeWidget::keyPressEvent(event);
}

} // namespace warpbench::ui
