#pragma once

#include "ui/widgets/forward.h"

#include <QObject>

namespace warpbench::ui {

/// Sets the application's palette: light or dark as the desktop is, unless the user has chosen.
class Appearance : public QObject {
    Q_OBJECT

public:
    explicit Appearance(QObject* parent = nullptr);

    void addChoicesTo(QMenu& menu);

private slots:
    void askDesktop();

private:
    void apply() const;

    bool m_desktopIsDark;
};

} // namespace warpbench::ui
