#include "ui/widgets/page.h"

#include "ui/widgets/layouts.h"
#include "ui/widgets/settings_form.h"
#include "ui/widgets/style.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QStackedLayout>

namespace warpbench::ui {

Page::Page(QString title, QString jobKind, QStringList otherKinds)
    : m_title(std::move(title)),
      m_jobKind(std::move(jobKind)),
      m_otherKinds(std::move(otherKinds)),
      m_stack(new QStackedLayout(this))
{
    fitToCurrent(m_stack);
}

void Page::setBusy(bool isBusy)
{
    if (std::exchange(m_isBusy, isBusy) != isBusy)
        emit busyChanged(isBusy);
}

void Page::setStartView(QWidget* view)
{
    m_stack->addWidget(view);
    for (const SettingsForm* form : view->findChildren<SettingsForm*>())
        connect(form, &SettingsForm::failed, this, &Page::failed);
}

void Page::requestJob(const SettingsForm& form)
{
    try {
        emit jobRequested(form.request(), false);
    } catch (const Error& error) {
        emit failed(error);
    }
}

QWidget* Page::makeChangeOptions(const std::function<void()>& fill)
{
    return onClick(makeButton("Change options", "Fill the form with this run's settings"), this,
                   [this, fill] {
                       fill();
                       emit startRequested();
                   });
}

QList<QWidget*> Page::withDoctor(const QString& errorText, QList<QWidget*> controls)
{
    const auto ask = [this, errorText] { emit doctorRequested({ErrorCode::Failed, errorText}); };
    if (!errorText.isEmpty())
        controls.prepend(onClick(makeButton("Ask the doctor"), this, ask));
    return controls;
}

void Page::setResultView(QWidget* view)
{
    // The new one comes first, so that the start view is not shown in between.
    if (view)
        m_stack->setCurrentIndex(m_stack->addWidget(view));
    if (QWidget* last = std::exchange(m_result, view)) {
        m_stack->removeWidget(last);
        last->deleteLater();
    }
}

/// Outside a dialog, Qt does nothing with Enter. Here it presses the focused button, or else the main one.
void Page::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    auto* target = qobject_cast<QPushButton*>(focusWidget());
    for (QPushButton* button : m_stack->currentWidget()->findChildren<QPushButton*>()) {
        if (target == nullptr && button->isVisible() && button->property(mainButtonProperty).toBool())
            target = button;
    }
    if (isEnter && target)
        target->click();
    else
        QWidget::keyPressEvent(event);
}

} // namespace warpbench::ui
