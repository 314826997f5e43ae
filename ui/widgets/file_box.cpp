#include "ui/widgets/file_box.h"

#include "core/base/units.h"
#include "core/job/path_marks.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/two_line_delegate.h"

#include <QDir>
#include <QDropEvent>
#include <QListWidget>
#include <QStackedWidget>

namespace warpbench::ui {
namespace {

constexpr int pathRole = Qt::UserRole;

QListWidgetItem* remoteItemFor(const QString& marked)
{
    const QString path = marked.sliced(remoteMark.size());
    auto* item = new QListWidgetItem(path.section('/', -1));
    item->setData(pathRole, marked);
    item->setData(TwoLineDelegate::detailRole, "On the other machine · " + path);
    item->setToolTip(plainToolTip(path));
    return item;
}

QListWidgetItem* itemFor(const QString& path)
{
    if (path.startsWith(remoteMark))
        return remoteItemFor(path);
    const QFileInfo file(path);
    QString size = file.exists() ? formatBytes(static_cast<std::uint64_t>(file.size())) : "Missing";
    if (file.isDir())
        size = "Folder";
    auto* item = new QListWidgetItem(file.fileName());
    item->setData(pathRole, file.absoluteFilePath());
    item->setData(TwoLineDelegate::detailRole, size + " · " + QDir::toNativeSeparators(file.absolutePath()));
    item->setToolTip(plainToolTip(QDir::toNativeSeparators(file.absoluteFilePath())));
    return item;
}

} // namespace

FileBox::FileBox(const QString& title, const QString& hint, QStringList filters, bool holdsSeveral)
    : m_filters(std::move(filters)),
      m_holdsSeveral(holdsSeveral),
      m_stack(new QStackedWidget),
      m_list(makeTwoLineList(title)),
      m_remove(new QPushButton("Remove")),
      m_addRemote(new QPushButton("Already there…"))
{
    setObjectName(title);
    setAcceptDrops(true);
    auto* choose = new QPushButton(holdsSeveral ? "Add files…" : "Choose a file…");
    choose->setObjectName("choose");

    auto* placeholder = new Label(hint, Label::Style::Muted);
    placeholder->setAlignment(Qt::AlignCenter);

    m_list->setObjectName({});
    m_list->viewport()->setAutoFillBackground(false);
    m_stack->addWidget(placeholder);
    m_stack->addWidget(m_list);
    m_stack->setMinimumHeight(4 * fontMetrics().height());
    m_stack->setMaximumHeight(7 * fontMetrics().height());
    fill(content(),
         {makeRow({{new Label(title, Label::Style::Heading), 1}, m_remove, m_addRemote, choose}), m_stack});

    connect(choose, &QPushButton::clicked, this, [this, title] {
        askForFiles(this, title, m_filters, m_holdsSeveral,
                    [this](const QStringList& paths) { addPaths(paths); });
    });
    connect(m_remove, &QPushButton::clicked, this, &FileBox::removeSelected);
    connect(m_addRemote, &QPushButton::clicked, this, [this] {
        askForRemotePaths(this, m_machine, m_holdsSeveral,
                          [this](const QStringList& paths) { addPaths(paths); });
    });
    setPaths({});
    setJobHost({});
}

void FileBox::setJobHost(const JobHost& jobHost)
{
    m_machine = jobHost.name;
    m_addRemote->setVisible(jobHost.isRemote());
    m_addRemote->setToolTip(plainToolTip(QString("Use a file that is on %1").arg(jobHost.name)));
}

QStringList FileBox::paths() const
{
    QStringList paths;
    for (int row = 0; row < m_list->count(); ++row)
        paths << m_list->item(row)->data(pathRole).toString();
    return paths;
}

void FileBox::setPaths(const QStringList& paths)
{
    m_list->clear();
    for (const QString& path : paths)
        m_list->addItem(itemFor(path));
    m_stack->setCurrentIndex(paths.isEmpty() ? 0 : 1);
    m_remove->setVisible(!paths.isEmpty());
    emit changed();
}

void FileBox::addPaths(const QStringList& paths)
{
    QStringList all = m_holdsSeveral ? this->paths() + paths : (paths + this->paths()).mid(0, 1);
    all.removeDuplicates();
    setPaths(all);
}

/// With nothing selected, the file added last.
void FileBox::removeSelected()
{
    QStringList kept = paths();
    kept.removeAt(m_list->selectedItems().isEmpty() ? kept.size() - 1 : m_list->currentRow());
    setPaths(kept);
}

QColor FileBox::accent() const
{
    return m_isDropTarget ? Colours(palette()).primary : QColor();
}

void FileBox::dragEnterEvent(QDragEnterEvent* event)
{
    setDropTarget(!droppedFiles(*event->mimeData()).isEmpty());
    event->setAccepted(m_isDropTarget);
}

void FileBox::dropEvent(QDropEvent* event)
{
    setDropTarget(false);
    addPaths(takeDroppedFiles(*event));
}

void FileBox::setDropTarget(bool isTarget)
{
    m_isDropTarget = isTarget;
    update();
}

} // namespace warpbench::ui
