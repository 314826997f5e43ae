#pragma once

#include "ui/widgets/card.h"

class QStackedWidget;
class QTabBar;

namespace warpbench::ui {

/// A card that shows one of several widgets, chosen by flat tabs along its top.
class TabCard : public Card {
    Q_OBJECT

public:
    explicit TabCard(QWidget* parent = nullptr);

    int addTab(const QString& title, QWidget* widget);
    void setTitle(int index, const QString& title);
    int currentIndex() const;
    void setCurrentIndex(int index);

private:
    QTabBar* m_tabs;
    QStackedWidget* m_stack;
};

} // namespace warpbench::ui
