#include "core/base/system.h"
#include "tests/support/scratch.h"
#include "tests/support/strains.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"

#include <QLabel>

using namespace warpbench::test;
using namespace warpbench::ui;

class IdentityPageTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedFolderLeadsToAPairsVariants()
    {
        QApplication::setOrganizationName("warpbench-identity-page-tests");
        const Scratch data;
        qputenv("WARPBENCH_DATA", data.path().toUtf8());
        const Scratch scratch;
        QRandomGenerator random(30);
        const QByteArray parent = randomBases(random, 50'000);
        const Strain strain(random, parent, 0.001, false);
        scratch.write(warpbench::isWindows ? "a&amp;.fa" : "a<b>.fa", asFasta({parent}));
        scratch.write("b.fa", asFasta({strain.bases}));
        const std::unique_ptr<MainWindow> window = shownWindow();
        const auto awaitText = [&](const QString& words) {
            find<QLabel>(*window, [&](const QLabel& label) { return label.text().contains(words); });
        };

        window->openFiles({scratch.path()});
        click(*window, "Compare all");
        awaitText("1 group");
        scratch.write("c.fa", asFasta({randomBases(random, 50'000)}));
        click(*window, "Change options");
        window->openFiles({scratch.path("c.fa")});
        click(*window, "Compare all");
        awaitText("1 pair is known");
        awaitText("2 groups");

        auto& map = find<QWidget>(*window, [](const QWidget& widget) {
            return widget.accessibleName() == "Heat map" && widget.inherits("QCustomPlot");
        });
        QTest::keyClick(&map, Qt::Key_Right);
        awaitText(QString("with %1 SNPs").arg(strain.snps));
        QTest::mouseClick(&map, Qt::LeftButton, {}, {map.width() / 2, map.height() / 8});
        openTab(*window, "Dot plot");
    }
};

QTEST_MAIN(IdentityPageTest)
#include "tst_identity_page.moc"
