#pragma once

#include "ui/widgets/forward.h"

#include <QObject>

#include <functional>

namespace warpbench::ui {

class MessageBar;
class OpenProject;

constexpr const char* projectFilter = "Warpbench projects (*.wbproj)";

/// Starting, opening, saving and recovering projects, with the questions that go with them.
class ProjectActions : public QObject {
    Q_OBJECT

public:
    ProjectActions(QWidget* window, OpenProject& project, MessageBar& messages);

    void addTo(QMenu& menu);
    void setEnabled(bool isEnabled);

    /// A project, or a trace file as an untitled one.
    void open(const QString& path);

    /// Goes on to `then` once the user has saved or given up any runs that would be lost.
    void leave(const std::function<void()>& then);

    /// At the start: brings back what a crash left, or else offers the example, the first time only.
    void greet();

    /// Says so if there are runs that a crash or a full disk left without a project.
    void offerRecovery();

    /// Says so and offers to save a copy, if the project cannot be changed.
    bool mentionIfReadOnly();

signals:
    void filesChosen(const QStringList& paths);
    void saved();
    void recovered();

private:
    void openExample();
    void saveAs(const std::function<void()>& then);
    void recover(const QStringList& files);
    void remember();
    void listRecent(QMenu& menu);

    QWidget* m_window;
    OpenProject& m_project;
    MessageBar& m_messages;
    QList<QAction*> m_actions;
    bool m_isEnabled = true;
};

} // namespace warpbench::ui
