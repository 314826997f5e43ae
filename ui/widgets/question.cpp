#include "ui/widgets/question.h"

#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace warpbench::ui {

void ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons,
         const std::function<void(int)>& answered)
{
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, "Warpbench", question, buttons | QMessageBox::Cancel, parent);
    if (!buttons.testFlag(QMessageBox::Save))
        box->setDefaultButton(QMessageBox::Cancel); // Enter alone never loses anything.
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, parent, answered, Qt::QueuedConnection);
    box->open();
}

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& action)
    : QDialog(parent), m_content(new QVBoxLayout), m_action(new QPushButton(action))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    setMinimumWidth(fontMetrics().horizontalAdvance(QString(70, '0')));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_action, QDialogButtonBox::AcceptRole);

    layOut(this, {{m_content, 1}, buttons}, QMargins() + spacing::wide)->insertSpacing(1, spacing::tight);
    m_action->setDefault(true); // Only now does it know its dialog.
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace warpbench::ui
