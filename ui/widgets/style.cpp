#include "ui/widgets/style.h"

#include "ui/widgets/theme.h"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QWidget>

namespace warpbench::ui {
namespace {

/// Fusion outlines controls in a darkened window colour, which on a dark surface cannot be seen.
template <typename Option>
Option outlined(Option option)
{
    if (const Colours colours(option.palette); colours.isDark)
        option.palette.setColor(QPalette::Window, blend(colours.surface, colours.text, 0.5));
    return option;
}

QStyleOptionButton filled(QStyleOptionButton option)
{
    option.palette.setColor(QPalette::Button,
                            option.palette.color(QPalette::Active, QPalette::Highlight).darker(140));
    option.palette.setColor(QPalette::ButtonText, Qt::white);
    return option;
}

void drawFocusRing(const QStyleOption& option, const QColor& colour, QPainter& painter)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 3, 3);
    painter.restore();
}

class RoomyStyle : public QProxyStyle {
public:
    RoomyStyle() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        // Item views take the margin of their cells' text from the focus frame's.
        if (metric == PM_HeaderMargin || metric == PM_FocusFrameHMargin)
            return spacing::tight + 1;
        return QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override
    {
        // The wheel is for scrolling a form, and must not change a setting on the way.
        return hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_AllowWheelScrolling
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, answer);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const auto draw = [&](const QStyleOption& shown) {
            QProxyStyle::drawPrimitive(element, &shown, painter, widget);
        };
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        if (button && (element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton))
            draw(outlined(*button));
        else if (frame && element == PE_FrameLineEdit)
            draw(outlined(*frame));
        else if (element == PE_PanelMenu)
            draw(outlined(*option));
        else
            draw(*option);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        if (!button || element != CE_PushButton) {
            QProxyStyle::drawControl(element, option, painter, widget);
            return;
        }
        const bool isMain =
            widget != nullptr && widget->isEnabled() && widget->property(mainButtonProperty).toBool();
        const QStyleOptionButton shown = isMain ? filled(*button) : *button;
        QProxyStyle::drawControl(element, &shown, painter, widget);
        if (const Colours colours(option->palette);
            option->state.testFlags(State_HasFocus | State_KeyboardFocusChange))
            drawFocusRing(*option, isMain ? colours.text : colours.primary, *painter);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        const auto draw = [&](const QStyleOptionComplex& shown) {
            QProxyStyle::drawComplexControl(control, &shown, painter, widget);
        };
        if (const auto* spinBox = qstyleoption_cast<const QStyleOptionSpinBox*>(option))
            draw(outlined(*spinBox));
        else if (control == CC_ScrollBar)
            drawScrollBar(*option, *painter, widget);
        else
            draw(*option);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override
    {
        const bool isControl = type == CT_PushButton || type == CT_ComboBox || type == CT_LineEdit;
        const QSize room = isControl ? QSize(spacing::wide, spacing::tight) : QSize(0, 0);
        return QProxyStyle::sizeFromContents(type, option, size, widget) + room;
    }

private:
    /// On a light surface, Fusion's thumb is paler than its track.
    void drawScrollBar(const QStyleOptionComplex& option, QPainter& painter, const QWidget* widget) const
    {
        const Colours colours(option.palette);
        const QRect thumb = subControlRect(CC_ScrollBar, &option, SC_ScrollBarSlider, widget);
        const bool isActive = option.state.testAnyFlags(State_MouseOver | State_Sunken);
        painter.fillRect(option.rect, blend(colours.surface, colours.text, 0.04));
        if (!option.state.testFlag(State_Enabled))
            return;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(colours.surface, colours.text, isActive ? 0.5 : 0.3));
        painter.drawRoundedRect(thumb.adjusted(3, 3, -3, -3), 4, 4);
        painter.restore();
    }
};

} // namespace

QStyle* makeStyle()
{
    return new RoomyStyle;
}

} // namespace warpbench::ui
