#pragma once

#include "ui/widgets/page.h"

class QGridLayout;

namespace warpbench::ui {

/// What a person may have come to do, as cards that lead to the other pages.
class StartPage : public Page {
public:
    StartPage();

    void addTask(const PageKind& kind, Page* page);
    void showRun(const QString& /*projectPath*/, const Run& /*run*/) override {}

private:
    QGridLayout* m_tasks;
};

} // namespace warpbench::ui
