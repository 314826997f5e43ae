#include "ui/window/message_bar.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/layouts.h"

#include <QAbstractButton>

namespace warpbench::ui {

MessageBar::MessageBar(QWidget* parent) : QWidget(parent), m_banner(new QWidget)
{
    makeColumn(this)->addWidget(m_banner);
    hide();
}

void MessageBar::post(const QString& heading, const QString& text, const QList<Offer>& offers)
{
    auto* banner = new Banner(this);
    banner->setObjectName("message");
    for (const Offer& offer : offers + QList<Offer>{{"Dismiss", [] {}}}) {
        connect(banner->addButton(offer.text), &QAbstractButton::clicked, this, [this, take = offer.take] {
            hide();
            take();
        });
    }
    replaceWidget(m_banner, banner);
    banner->showMessage(Banner::Severity::Note, text, heading);
    m_isPassing = false;
    show();
}

void MessageBar::postInPassing(const QString& heading, const QString& text, const QList<Offer>& offers)
{
    post(heading, text, offers);
    m_isPassing = true;
}

void MessageBar::dropIfPassing()
{
    if (m_isPassing)
        hide();
}

} // namespace warpbench::ui
