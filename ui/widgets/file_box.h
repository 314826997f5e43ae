#pragma once

#include "ui/widgets/card.h"
#include "ui/widgets/job_host.h"

namespace warpbench::ui {

/// Holds the input files that a user chooses or drops.
class FileBox : public Card {
    Q_OBJECT

public:
    FileBox(const QString& title, const QString& hint, QStringList filters, bool holdsSeveral);

    QStringList paths() const;
    void setPaths(const QStringList& paths);

    /// A box for one file takes the first in place of the one it had.
    void addPaths(const QStringList& paths);

    /// Another machine's own files can then be added too.
    void setJobHost(const JobHost& jobHost);

signals:
    void changed();

protected:
    QColor accent() const override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* /*event*/) override { setDropTarget(false); }
    void dropEvent(QDropEvent* event) override;

private:
    void removeSelected();
    void setDropTarget(bool isTarget);

    QStringList m_filters;
    bool m_holdsSeveral;
    bool m_isDropTarget = false;
    QStackedWidget* m_stack;
    QListWidget* m_list;
    QPushButton* m_remove;
    QPushButton* m_addRemote;
    QString m_machine;
};

} // namespace warpbench::ui
