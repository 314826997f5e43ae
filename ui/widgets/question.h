#pragma once

#include "ui/widgets/forward.h"

#include <QMessageBox>

#include <functional>

namespace warpbench::ui {

/// Returns at once, and calls back with the button that was chosen. Cancel is always one of them.
void ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons,
         const std::function<void(int)>& answered);

/// A dialog with Cancel and one other button, under whatever is added to `content`. It deletes itself.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const QString& title, const QString& action);

    QVBoxLayout* content() const { return m_content; }
    QPushButton* actionButton() const { return m_action; }

private:
    QVBoxLayout* m_content;
    QPushButton* m_action;
};

} // namespace warpbench::ui
