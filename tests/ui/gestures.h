#pragma once

// What a user does to a window.

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QTabBar>
#include <QTest>

namespace warpbench::test {

constexpr int patienceMs = 60'000;

/// The visible widget of a type that passes a test. It waits for one to appear, and throws if none does.
template <typename Widget, typename Test>
Widget& find(const QWidget& parent, const Test& test)
{
    Widget* found = nullptr;
    const auto search = [&] {
        for (Widget* widget : parent.findChildren<Widget*>()) {
            if (!found && widget->isVisible() && test(*widget))
                found = widget;
        }
        return found != nullptr;
    };
    if (!QTest::qWaitFor(search, patienceMs))
        throw std::runtime_error(std::string("No such widget appeared: ") +
                                 Widget::staticMetaObject.className());
    return *found;
}

template <typename Widget>
Widget& findNamed(const QWidget& parent, const QString& name = {})
{
    return find<Widget>(parent,
                        [&](const Widget& widget) { return name.isEmpty() || widget.objectName() == name; });
}

/// By the name that a screen reader gives it.
template <typename Widget>
Widget& findLabelled(const QWidget& parent, const QString& name)
{
    return find<Widget>(parent, [&](const Widget& widget) { return widget.accessibleName() == name; });
}

inline void click(const QWidget& parent, const QString& text)
{
    auto& button = find<QAbstractButton>(parent, [&](const QAbstractButton& candidate) {
        return candidate.isEnabled() && candidate.text().remove('&') == text;
    });
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

inline void clickRow(QAbstractItemView& view, int row, int column = 0)
{
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(view.model()->index(row, column)).center());
}

/// Clicks the row of a list that begins with `text`.
inline void choose(const QWidget& parent, const QString& listName, const QString& text)
{
    auto& list = findNamed<QListWidget>(parent, listName);
    clickRow(list, list.row(list.findItems(text, Qt::MatchStartsWith).at(0)));
}

inline void openTab(const QWidget& parent, const QString& title)
{
    int found = -1;
    auto& tabs = find<QTabBar>(parent, [&](const QTabBar& bar) {
        for (int index = 0; index < bar.count(); ++index)
            found = bar.tabText(index).startsWith(title) ? index : found;
        return found >= 0;
    });
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(found).center());
}

inline QAction& menuAction(const QWidget& menu, const QString& text)
{
    for (QAction* action : menu.actions()) {
        if (action->text().remove('&') == text)
            return *action;
    }
    throw std::runtime_error("No such action: " + text.toStdString());
}

inline void chooseFromMenu(const QMainWindow& window, const QString& menuTitle, const QString& text)
{
    QMenuBar& bar = *window.menuBar();
    QAction& title = menuAction(bar, menuTitle);
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(&title).center());
    QMenu& menu = *title.menu();
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&menuAction(menu, text)).center());
}

/// Types a path into the open file dialog.
inline void answerFileDialog(const QWidget& parent, const QString& path)
{
    auto& name = findNamed<QLineEdit>(findNamed<QFileDialog>(parent), "fileNameEdit");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
}

} // namespace warpbench::test
