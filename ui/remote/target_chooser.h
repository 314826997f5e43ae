#pragma once

#include "ui/widgets/forward.h"
#include "ui/widgets/job_host.h"

#include <QWidget>

namespace warpbench::ui {

/// Chooses where jobs run, among this computer and the machines that the user has added. It remembers both.
class TargetChooser : public QWidget {
    Q_OBJECT

public:
    TargetChooser();

    const JobHost& jobHost() const { return m_jobHost; }

signals:
    void changed();

private:
    void choose(const QString& target);
    void edit(const QString& target);
    void replace(const QString& old, const QString& fresh);
    void listChoices();

    QPushButton* m_button;
    QActionGroup* m_choices;
    QStringList m_targets;
    JobHost m_jobHost;
};

} // namespace warpbench::ui
