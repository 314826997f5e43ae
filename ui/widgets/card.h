#pragma once

#include "ui/widgets/layouts.h"

namespace warpbench::ui {

/// A rounded surface that groups what it holds.
class Card : public QWidget {
    Q_OBJECT

public:
    explicit Card(QWidget* parent = nullptr);
    Card(const QString& heading, const LayoutItems& items);

    QVBoxLayout* content() const { return m_content; }

protected:
    void paintEvent(QPaintEvent* event) override;

    /// The colour that marks the card out, or an invalid one for none.
    virtual QColor accent() const { return {}; }

private:
    QVBoxLayout* m_content;
};

/// A card that shows one of several widgets, chosen by flat tabs along its top.
class TabCard : public Card {
    Q_OBJECT

public:
    TabCard();

    int addTab(const QString& title, QWidget* widget);
    void setTitle(int index, const QString& title);
    int currentIndex() const;
    void setCurrentIndex(int index);

private:
    QTabBar* m_tabs;
    QStackedWidget* m_stack;
};

} // namespace warpbench::ui
