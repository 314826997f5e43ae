// Saved runs with absurd numbers, as the window and the reports draw them.

#include "core/kinds/kinds.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/target.h"
#include "ui/report/run_view.h"

#include <QTabBar>
#include <QTest>

using namespace warpbench;
using namespace warpbench::fuzz;

class FuzzPlotsTest : public QObject {
    Q_OBJECT

private slots:
    /// WARPBENCH_FUZZ_ROUNDS makes it longer.
    void everyTabOfADamagedRunIsDrawn()
    {
        const int rounds = std::max(60, qEnvironmentVariableIntValue("WARPBENCH_FUZZ_ROUNDS"));
        const Target drawing{"drawing", runTargets().front().seeds, [](const QByteArray& input) {
                                 const std::unique_ptr<QWidget> view(
                                     ui::makeRunView(digest(runIn(input)).description, {}));
                                 view->resize(900, 500);
                                 view->show();
                                 for (QTabBar* tabs : view->findChildren<QTabBar*>()) {
                                     for (int index = 0; index < tabs->count(); ++index) {
                                         tabs->setCurrentIndex(index);
                                         QCoreApplication::processEvents();
                                     }
                                 }
                             }};
        const QByteArrayList seeds = drawing.seeds();
        std::mt19937 random(1);
        int drawn = 0;
        for (int round = 0; round < rounds; ++round)
            drawn += drawing.accepts(withAbsurdNumbers(seeds[round % seeds.size()], random)) ? 1 : 0;
        QVERIFY(drawn > rounds / 4);
    }
};

QTEST_MAIN(FuzzPlotsTest)
#include "tst_fuzz_plots.moc"
