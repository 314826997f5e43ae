#pragma once

#include <QAbstractButton>

namespace warpbench::ui {

QSize sizeOfCard(const QAbstractButton& button);
void paintCard(QAbstractButton& button, const QString& icon);

/// A push button or a radio button that looks like a card, with a title and a line or two below that.
template <typename Button>
class CardButton : public Button {
public:
    CardButton(const QString& title, const QString& detail, QString icon = {})
        : Button(title), m_icon(std::move(icon))
    {
        this->setAccessibleDescription(detail);
        this->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        this->setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override { return sizeOfCard(*this); }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool hitButton(const QPoint& point) const override { return this->rect().contains(point); }
    void paintEvent(QPaintEvent* /*event*/) override { paintCard(*this, m_icon); }

private:
    QString m_icon;
};

} // namespace warpbench::ui
