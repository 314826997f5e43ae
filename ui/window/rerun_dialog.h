#pragma once

#include "core/kinds/rerun.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/question.h"

namespace warpbench::ui {

class Banner;
class TableView;

/// Shows what would differ if a run were run again, and helps to find the inputs that have moved.
class RerunDialog : public FormDialog {
    Q_OBJECT

public:
    RerunDialog(Rerun rerun, QWidget* parent);

    Repetition repetition() const { return m_rerun.repetition(); }

private:
    void change(const std::function<void(Rerun&, const std::stop_token&)>& step);
    void addSecretFields();
    void chooseFile();
    void refresh();

    Rerun m_rerun;
    QLabel* m_command;
    TableView* m_inputs;
    Banner* m_caution;
    QWidget* m_finders;
    BackgroundTask m_task;
};

} // namespace warpbench::ui
