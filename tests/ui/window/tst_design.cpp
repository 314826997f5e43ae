// What must hold on every page, with every kind of run and on every tab.

#include "tests/support/recorded.h"
#include "tests/ui/window_fixture.h"
#include "ui/align/match_colours.h"

#include <QAccessible>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTextBrowser>
#include <qcustomplot.h>

using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

using Vector = std::array<double, 3>;
using Matrix = std::array<Vector, 3>;

Vector operator*(const Matrix& matrix, const Vector& vector)
{
    Vector product{};
    std::ranges::transform(matrix, product.begin(), [&](const Vector& row) {
        return std::inner_product(row.begin(), row.end(), vector.begin(), 0.0);
    });
    return product;
}

Vector linear(const QColor& colour)
{
    Vector light{colour.redF(), colour.greenF(), colour.blueF()};
    for (double& part : light)
        part = part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    return light;
}

/// Ottosson's Oklab, in which 0.02 is about the least that can be seen.
Vector oklab(const Vector& light)
{
    Vector cones =
        Matrix{{{0.4122, 0.5363, 0.0514}, {0.2119, 0.6807, 0.1074}, {0.0883, 0.2817, 0.6300}}} * light;
    for (double& cone : cones)
        cone = std::cbrt(std::max(0.0, cone));
    return Matrix{{{0.2105, 0.7936, -0.0041}, {1.9780, -2.4286, 0.4506}, {0.0259, 0.7828, -0.8087}}} * cones;
}

/// The least over protanopia, deuteranopia and tritanopia, as Machado, Oliveira and Fernandes (2009) model
/// them.
double distanceForColourBlind(const QColor& one, const QColor& other)
{
    double least = 1;
    for (const Matrix& eye :
         {Matrix{{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
          Matrix{{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
          Matrix{{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}}}) {
        const Vector a = oklab(eye * linear(one));
        const Vector b = oklab(eye * linear(other));
        least = std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
    }
    return least;
}

double contrast(const QColor& one, const QColor& other)
{
    const auto luminance = [](const QColor& colour) {
        return (Matrix{{{0.2126, 0.7152, 0.0722}}} * linear(colour))[0] + 0.05;
    };
    return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

QString nameOf(const QWidget* widget)
{
    return QString("%1 '%2' in %3")
        .arg(widget->metaObject()->className(), widget->objectName(),
             widget->parent()->metaObject()->className());
}

QSet<const QWidget*> reachedByTab(QWidget& window)
{
    QSet<const QWidget*> reached;
    for (int presses = 0; presses < 100; ++presses) {
        QTest::keyClick(window.windowHandle(), Qt::Key_Tab);
        reached << window.focusWidget();
    }
    return reached;
}

/// Arrows move within a group of radio buttons, and a field's clear button has keys of its own.
bool needsItsOwnStop(const QWidget& widget)
{
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
        return button->group() == nullptr && !button->autoExclusive() &&
               !button->parent()->inherits("QLineEdit");
    return !widget.inherits("QHeaderView") && (widget.inherits("QAbstractItemView") ||
                                               widget.inherits("QComboBox") || widget.inherits("QTabBar"));
}

QStringList faultsOf(QWidget& window)
{
    QStringList faults;
    const QSet<const QWidget*> reached = reachedByTab(window);
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || !widget->isEnabled())
            continue;
        if (needsItsOwnStop(*widget) && !reached.contains(widget))
            faults << "Tab does not reach " + nameOf(widget);
        if (reached.contains(widget) &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
            faults << "No accessible name for " + nameOf(widget);
        if (const auto* area = qobject_cast<QScrollArea*>(widget);
            area && area->horizontalScrollBar()->isVisible())
            faults << "Too wide: " + nameOf(widget);
        if (auto* plot = qobject_cast<QCustomPlot*>(widget);
            plot != nullptr && !plot->grab().isNull() && plot->bufferDevicePixelRatio() != 2)
            faults << "Blurred: " + nameOf(widget);
    }
    if (window.size() != QSize(1366, 700))
        faults << "The window has grown";
    return faults;
}

} // namespace

class DesignTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { qputenv("QT_SCALE_FACTOR", "2"); }

private slots:
    void everyViewFitsIsSharpIsNamedAndWorksByKeyboard()
    {
        const FreshWindow window;
        QCOMPARE(window->devicePixelRatioF(), 2);
        QStringList faults;
        const auto inspect = [&](const QString& view) {
            QTest::qWait(300);
            const QList<QTabBar*> bars = window->findChildren<QTabBar*>();
            const auto bar = std::ranges::find_if(bars, &QWidget::isVisible);
            for (int tab = 0; tab < (bar == bars.end() ? 1 : (*bar)->count()); ++tab) {
                if (bar != bars.end())
                    (*bar)->setCurrentIndex(tab);
                QTest::qWait(20);
                for (const QString& fault : faultsOf(*window))
                    faults << view + ": " + fault;
            }
        };
        auto& pages = findNamed<QListWidget>(*window, "Pages");
        for (int page = 0; page < pages.count(); ++page) {
            QTest::keyClick(window->windowHandle(), static_cast<Qt::Key>(Qt::Key_0 + page),
                            Qt::ControlModifier);
            QCOMPARE(pages.currentRow(), page);
            inspect(pages.item(page)->text());
        }
        window->openFiles({window.scratch.write("p.wbproj", readFile(everyKindPath()))});
        QVERIFY(window.reachesRuns(9));
        for (int id = 1; id <= 9; ++id) {
            findNamed<QListWidget>(*window, "Runs")
                .setCurrentRow(9 - id, QItemSelectionModel::ClearAndSelect);
            QVERIFY(window.says(QString("On run %1").arg(id)));
            inspect(QString("Run %1").arg(id));
        }
        click(*window, "Compare");
        QVERIFY(window.says("Before: run 8"));
        inspect("Comparison");
        faults.removeDuplicates();
        for (const QString& fault : faults)
            qWarning() << fault;
        QCOMPARE(faults.size(), 0);
    }

    void theLayoutIsRemembered()
    {
        FreshWindow window;
        const QString project = window.scratch.write("p.wbproj", readFile(everyKindPath()));
        const auto openTrace = [&]() -> QSplitter& {
            window->openFiles({project});
            window.reachesRuns(9);
            choose(*window, "Runs", "Trace of the tuned");
            return find<QSplitter>(
                *window, [](const QSplitter& any) { return any.count() == 2 && any.sizes().back() > 0; });
        };
        window->resize(1366, 1000);
        QSplitter& splitter = openTrace();
        const QList<int> before = splitter.sizes();
        QTest::mousePress(splitter.handle(1), Qt::LeftButton, {}, {5, 2});
        QTest::mouseMove(splitter.handle(1), {5, -60});
        QTest::mouseRelease(splitter.handle(1), Qt::LeftButton);
        const QList<int> dragged = splitter.sizes();
        QVERIFY(dragged != before);
        QTRY_VERIFY(window->close());

        window.start();
        QCOMPARE(findNamed<QListWidget>(*window, "Pages").currentItem()->text(), "Trace");
        window->resize(1366, 1000);
        const QSplitter& reopened = openTrace();
        QTRY_COMPARE(reopened.sizes(), dragged);
    }

    void theManualOpensAtThePageOnShowAndFollowsItsLinks()
    {
        const FreshWindow window;
        auto& pages = findNamed<QListWidget>(*window, "Pages");
        for (int page = 0; page < pages.count(); ++page) {
            clickRow(pages, page);
            menuAction(*menuAction(*window->menuBar(), "Help").menu(), "Manual").trigger();
            VERIFY_CONTAINS(findNamed<QTextBrowser>(*window).toPlainText(),
                            "warpbench " + (page <= 1 ? "map" : pages.item(page)->text().toLower().left(5)));
        }
        auto& browser = findNamed<QTextBrowser>(*window);
        emit browser.anchorClicked(QUrl("performance.md#comparisons"));
        QVERIFY(browser.toPlainText().startsWith("Performance"));
        QTRY_VERIFY(browser.verticalScrollBar()->value() > browser.verticalScrollBar()->maximum() / 2);
    }

    void coloursCanBeReadAndToldApart()
    {
        for (const QPalette& palette : {lightPalette(), darkPalette()}) {
            const Colours colours(palette);
            for (const QColor& text :
                 {colours.text, colours.mutedText, colours.primary, colours.error, colours.success})
                QVERIFY2(contrast(text, colours.surface) >= 4.5, qPrintable(text.name()));
            for (const bool showsIdentity : {false, true}) {
                const std::vector<MatchColours::Key> keys = MatchColours(colours, showsIdentity).legend();
                for (auto one = keys.begin(); one != keys.end(); ++one) {
                    for (auto other = one + 1; other != keys.end(); ++other)
                        QVERIFY2(distanceForColourBlind(one->colour, other->colour) > 0.1,
                                 qPrintable(one->colour.name() + other->colour.name()));
                }
            }
        }
    }
};

QTEST_MAIN(DesignTest)
#include "tst_design.moc"
