#include "ui/window/sidebar.h"

#include "core/base/units.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/two_line_delegate.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>

namespace warpbench::ui {
namespace {

constexpr int idRole = Qt::UserRole;

QLabel* indented(QLabel* label, int top)
{
    label->setContentsMargins(spacing::normal, top, 0, spacing::tight);
    return label;
}

QString iconOf(const QString& jobKind)
{
    if (const JobKind* kind = findKind(jobKind))
        return kind->icon;
    if (jobKind.isEmpty()) // The start page.
        return "0,7 7,1 14,7; 2,6 2,14 12,14 12,6; 6,14 6,9 8,9 8,14";
    return jobKind == damagedKind ? "7,1 14,14 0,14 7,1; 7,6 7,9; 7,11 7,12" : "";
}

} // namespace

Sidebar::Sidebar()
    : m_pages(makeTwoLineList("Pages")),
      m_search(new QLineEdit),
      m_runs(makeTwoLineList("Runs")),
      m_noRuns(indented(new Label({}, Label::Style::Muted), spacing::tight)),
      m_sections(new QVBoxLayout),
      m_buttons(new QHBoxLayout)
{
    setFixedWidth(fontMetrics().horizontalAdvance(QString(33, '0')));
    m_search->setObjectName("Search the runs");
    m_search->setAccessibleName(m_search->objectName());
    m_search->setPlaceholderText("Search");
    m_search->setClearButtonEnabled(true);
    m_runs->setUniformItemSizes(true);
    m_runs->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_runs->setContextMenuPolicy(Qt::ActionsContextMenu);
    QBoxLayout* heading = makeRow({new Label("Runs", Label::Style::Heading), {m_search, 1}}, spacing::wide,
                                  {spacing::normal, spacing::normal, 0, spacing::tight});
    layOut(this,
           {indented(new Label("Warpbench", Label::Style::Title), 0),
            m_pages,
            m_sections,
            heading,
            m_noRuns,
            {m_runs, 1},
            m_buttons},
           {spacing::normal, spacing::wide, spacing::normal, spacing::normal}, spacing::tight);

    connect(m_pages, &QListWidget::itemSelectionChanged, this, [this] {
        if (m_pages->selectedItems().isEmpty())
            return;
        m_runs->clearSelection();
        emit pageSelected(m_pages->row(m_pages->selectedItems().front()));
    });
    connect(m_runs, &QListWidget::itemSelectionChanged, this, &Sidebar::announceSelection);
    connect(m_search, &QLineEdit::textChanged, this, [this] { listRuns(selectedIds()); });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_runs->setCurrentRow(0, QItemSelectionModel::ClearAndSelect);
        m_runs->setFocus();
    });
}

void Sidebar::addPage(const QString& title, const QString& jobKind)
{
    (new QListWidgetItem(title, m_pages))->setData(TwoLineDelegate::iconRole, iconOf(jobKind));
    m_pages->setFixedHeight(m_pages->count() * m_pages->sizeHintForRow(0));
}

void Sidebar::addSection(QWidget* section)
{
    m_sections->addWidget(section);
}

void Sidebar::setRuns(const QList<Run>& runs)
{
    m_allRuns = {runs.crbegin(), runs.crend()};
    listRuns(selectedIds());
}

void Sidebar::offer(QMenu& menu, const QList<QAction*>& mainActions)
{
    m_runs->addActions(menu.actions());
    for (QAction* action : mainActions) {
        auto* button = new QPushButton(action->text().remove('&'));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::changed, button, [button, action] {
            button->setEnabled(action->isEnabled());
            button->setToolTip(action->toolTip());
        });
        m_buttons->addWidget(button);
    }
}

QList<qint64> Sidebar::selectedIds() const
{
    QList<qint64> ids;
    for (const QListWidgetItem* item : m_runs->selectedItems())
        ids << item->data(idRole).toLongLong();
    std::ranges::sort(ids);
    return ids;
}

QList<qint64> Sidebar::listedIds() const
{
    QList<qint64> ids;
    for (int row = m_runs->count() - 1; row >= 0; --row)
        ids << m_runs->item(row)->data(idRole).toLongLong();
    return ids;
}

void Sidebar::clearSearch()
{
    m_search->clear();
}

void Sidebar::selectPage(int index)
{
    m_pages->setCurrentRow(index, QItemSelectionModel::ClearAndSelect);
}

void Sidebar::selectRuns(const QList<qint64>& ids)
{
    if (!std::ranges::all_of(ids, [listed = listedIds()](qint64 id) { return listed.contains(id); }))
        clearSearch();
    listRuns(ids);
    m_runs->scrollToItem(m_runs->currentItem());
    announceSelection();
}

void Sidebar::startSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void Sidebar::listRuns(const QList<qint64>& selected)
{
    QSignalBlocker quiet(m_runs);
    const int position = m_runs->verticalScrollBar()->value();
    m_runs->clear();
    const RunSearch search(m_search->text(), RunSearch::LastWord::Unfinished);
    for (const Run& run : m_allRuns) {
        if (!m_search->text().isEmpty() && !search.finds(run))
            continue;
        auto* item = new QListWidgetItem(run.name, m_runs);
        item->setData(idRole, run.id);
        item->setData(TwoLineDelegate::iconRole, iconOf(run.request.kind));
        item->setData(
            TwoLineDelegate::detailRole,
            QString("Run %1 · %2")
                .arg(run.id)
                .arg(run.started.isValid() ? formatMoment(run.started).chopped(3) : "Cannot be read"));
        item->setToolTip(plainToolTip((run.name + '\n' + run.note.left(200)).trimmed()));
        if (selected.contains(run.id))
            m_runs->setCurrentItem(item, QItemSelectionModel::Select);
    }
    m_runs->doItemsLayout();
    m_runs->verticalScrollBar()->setValue(position);
    m_search->setEnabled(!m_allRuns.isEmpty());
    m_noRuns->setText(m_allRuns.isEmpty() ? "Finished runs appear here." : "No run mentions that.");
    m_noRuns->setVisible(m_runs->count() == 0);
    quiet.unblock();
    emit selectionChanged();
}

void Sidebar::announceSelection()
{
    const QList<qint64> ids = selectedIds();
    if (!ids.isEmpty())
        m_pages->clearSelection();
    if (ids.size() == 1)
        emit runSelected(ids.front());
    emit selectionChanged();
}

void Sidebar::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.fillRect(rect(), colours.surface);
    painter.fillRect(width() - 1, 0, 1, height(), colours.border);
}

} // namespace warpbench::ui
