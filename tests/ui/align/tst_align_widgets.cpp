#include "core/align/view/match_order.h"
#include "tests/support/sample_matches.h"
#include "ui/align/dot_plot.h"
#include "ui/align/genome_ticker.h"
#include "ui/align/match_model.h"

#include <QAbstractItemModelTester>
#include <QTest>

using namespace warpbench;
using namespace warpbench::align;
using namespace warpbench::genome;
using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

QStringList tickLabels(const GenomeAxis& axis, const QCPRange& range)
{
    QVector<double> ticks;
    QVector<QString> labels;
    GenomeTicker(axis).generate(range, {}, {}, 0, ticks, nullptr, &labels);
    return labels;
}

} // namespace

class AlignWidgetsTest : public QObject {
    Q_OBJECT

private slots:
    void theModelSortsAndKeepsNamesAsText()
    {
        MatchModel model(sampleMatches());
        const QAbstractItemModelTester tester(&model);
        QCOMPARE(model.rowAsText(0), "chr\t601\tlate\t1\t400\t+");
        model.sort(static_cast<int>(MatchField::ReferenceStart), Qt::AscendingOrder);
        QTRY_VERIFY(!model.isSorting());
        QCOMPARE(model.rowAsText(0), "chr\t1\t<b>back\t51\t450\t-");
        QCOMPARE(model.rowOf(1), 2);
        QVERIFY(model.data(model.index(0, 2), Qt::ToolTipRole).toString().contains("&lt;b&gt;back"));
    }

    void everyRowOfAHugeTableCanBeReached()
    {
        const auto set = sampleMatches();
        set->matches.resize(2'500'000, set->matches.front());
        MatchModel model(set);
        QCOMPARE(model.rowCount(), 1'000'000);
        model.fetchMore({});
        QCOMPARE(model.rowCount(), 2'000'000);
        QCOMPARE(model.rowOf(2'499'999), 2'499'999);
        QVERIFY(model.rowCount() == 2'500'000 && !model.canFetchMore({}));
    }

    void theWheelDragAndKeysMoveTheView()
    {
        DotPlot plot;
        plot.showLayout(std::make_shared<PlotLayout>(sampleMatches(), LayoutOptions()));
        plot.resize(600, 500);
        plot.show();
        QTRY_VERIFY(plot.isSharp());
        const Region whole = plot.view();

        const QPoint pointer = plot.axisRect()->center() + QPoint(60, 40);
        const double underPointer = plot.xAxis->pixelToCoord(pointer.x());
        QWheelEvent wheel(pointer, pointer, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &wheel);
        QCOMPARE(plot.view().x.size(), 562.5);
        QCOMPARE(plot.xAxis->pixelToCoord(pointer.x()), underPointer);

        QTest::mousePress(&plot, Qt::LeftButton, {}, pointer);
        QTest::mouseMove(&plot, pointer + QPoint(30, 0));
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, pointer + QPoint(30, 0));
        QCOMPARE(plot.xAxis->pixelToCoord(pointer.x() + 30), underPointer);

        for (int press = 0; press < 40; ++press) {
            QTest::keyClick(&plot, Qt::Key_Plus);
            QTest::keyClick(&plot, Qt::Key_Left);
        }
        QCOMPARE(plot.view().x.size(), 20);
        QTest::keyClick(&plot, Qt::Key_Home);
        QTest::keyClick(&plot, Qt::Key_Up);
        QVERIFY(plot.view() == whole);

        plot.zoomTo(1);
        QVERIFY((plot.view() == Region{{860, 960}, {470, 570}}));
    }

    void ticksCountAlongTheRecordInView()
    {
        genome::RecordTable records;
        records.append("a", 3'000'000);
        records.append("b", 2'000'000);
        const GenomeAxis axis(records, {{0, false}, {1, true}});
        QCOMPARE(tickLabels(axis, {0, 5e6}).join(','), "0,1 Mb,2 Mb,3 Mb,4 Mb,5 Mb");
        QCOMPARE(tickLabels(axis, {3'000'000, 3'000'030}).join(' '),
                 "1,999,970 1,999,980 1,999,990 2,000,000");
    }
};

QTEST_MAIN(AlignWidgetsTest)
#include "tst_align_widgets.moc"
