#pragma once

#include "ui/widgets/venue.h"

#include <QWidget>

class QActionGroup;
class QPushButton;

namespace warpbench::ui {

/// Chooses where jobs run, among this computer and the machines that the user has added. It remembers both.
class TargetChooser : public QWidget {
    Q_OBJECT

public:
    explicit TargetChooser(QWidget* parent = nullptr);

    const Venue& venue() const { return m_venue; }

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
    Venue m_venue;
};

} // namespace warpbench::ui
