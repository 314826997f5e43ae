#include "ui/widgets/file_dialogs.h"

#include "core/base/file_names.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QSettings>

namespace warpbench::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QStringList& filters,
                        const std::function<void(const QStringList&)>& chosen)
{
    static constexpr const char* folderKey = "lastFolder";
    auto* dialog = new QFileDialog(parent->window(), title, QSettings().value(folderKey).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen] {
        QSettings().setValue(folderKey, QFileInfo(dialog->selectedFiles().front()).absolutePath());
        chosen(dialog->selectedFiles());
    });
    return dialog;
}

QString suffixOf(const QString& filter)
{
    return filter.section("*.", 1).chopped(1);
}

} // namespace

void askForFiles(QWidget* parent, const QString& title, const QStringList& filters, bool allowsSeveral,
                 const std::function<void(const QStringList&)>& chosen)
{
    QFileDialog* dialog = makeDialog(parent, title, filters + QStringList{"All files (*)"}, chosen);
    dialog->setFileMode(allowsSeveral ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog =
        makeDialog(parent, title, {}, [chosen](const QStringList& paths) { chosen(paths.front()); });
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QStringList& filters,
                    const QString& suggestedName, const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog =
        makeDialog(parent, title, filters, [chosen](const QStringList& paths) { chosen(paths.front()); });
    const auto useSuffixOf = [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOf(filter)); };
    useSuffixOf(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const QString usual = dialog->directory().filePath(suggestedName + '.' + dialog->defaultSuffix());
    dialog->selectFile(QFileInfo(nextFreePath(usual)).fileName());
    dialog->open();
}

void askWhereToAdd(QWidget* parent, const QString& title, const QString& filter,
                   const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog =
        makeDialog(parent, title, {filter}, [chosen](const QStringList& paths) { chosen(paths.front()); });
    dialog->setDefaultSuffix(suffixOf(filter));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->setLabelText(QFileDialog::Accept, "Add");
    dialog->open();
}

QStringList droppedFiles(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

QStringList takeDroppedFiles(QDropEvent& event)
{
    event.setDropAction(Qt::CopyAction);
    event.accept();
    return droppedFiles(*event.mimeData());
}

} // namespace warpbench::ui
