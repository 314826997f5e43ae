#include "core/base/system.h"
#include "tests/support/scratch.h"
#include "tests/support/strains.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/identity/heat_map_painter.h"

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
        awaitText("1 pair is reused");
        awaitText("2 groups");

        auto& map = find<QWidget>(*window, [](const QWidget& widget) {
            return widget.accessibleName() == "Heat map" && widget.inherits("QCustomPlot");
        });
        QTest::keyClick(&map, Qt::Key_Right);
        awaitText(QString("with %1 SNPs").arg(strain.snps));
        QTest::mouseClick(&map, Qt::LeftButton, {}, {map.width() / 2, map.height() / 8});
        openTab(*window, "Dot plot");
    }

    void aPairGetsTheBetterReferenceAndItsGenes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("genes");
        QTest::addColumn<QString>("title");
        const QByteArray gff = "##gff-version 3\nd1\t.\tCDS\t1\t90\t.\t+\t0\tID=g\n";
        QTest::newRow("no genes") << "notes.txt" << QByteArray("Two strains.") << "draft against whole";
        QTest::newRow("only genes") << "draft.gff" << gff << "whole against draft";
        QTest::newRow("NCBI") << "genomic.gff" << gff << "whole against draft";
        QTest::newRow("GenBank") << "draft.gbk"
                                 << QByteArray("LOCUS       d1 25000 bp DNA\nFEATURES             "
                                               "Location/Qualifiers\n     CDS             1..90\n//\n")
                                 << "whole against draft";
        QTest::newRow("another's genes")
            << "draft.gff" << QByteArray(gff).replace("d1", "x") << "draft against whole";
    }

    void aPairGetsTheBetterReferenceAndItsGenes()
    {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, genes);
        QFETCH(const QString, title);
        const Scratch data;
        qputenv("WARPBENCH_DATA", data.path().toUtf8());
        const Scratch scratch;
        QRandomGenerator random(30);
        const QByteArray bases = randomBases(random, 50'000);
        scratch.write("draft.fna", ">d1\n" + bases.first(25'000) + "\n>d2\n" + bases.sliced(25'000) + '\n');
        scratch.write("whole.fna", asFasta({bases}));
        scratch.write(name, genes);
        const std::unique_ptr<MainWindow> window = shownWindow();
        window->openFiles({scratch.path()});
        click(*window, "Compare all");
        auto& map = find<QWidget>(*window, [](const QWidget& widget) {
            return widget.accessibleName() == "Heat map" && widget.inherits("QCustomPlot");
        });
        QTest::keyClick(&map, Qt::Key_Right);
        QTest::keyClick(&map, Qt::Key_Return);
        const QString subtitle = title.startsWith("whole") ? "effects on genes" : "No genes were given";
        for (const QString& words : {subtitle, title})
            find<QLabel>(*window, [&](const QLabel& label) { return label.text().contains(words); });
    }

    void theScaleFollowsTheThreshold()
    {
        using namespace warpbench;
        identity::Result result{{{"a", "1", 100'000}, {"b", "2", 100'000}}, {{0, 1, {}}}, {}};
        identity::Tally& tally = result.pairs.front().tally;
        tally.queryBases = tally.referenceBases = 100'000;
        tally.matches = 97'900;
        tally.mismatches = 2100;
        Run run;
        run.bulk = result.bulk();
        for (const auto& [threshold, lowest, decimals] :
             {std::tuple{95.0, 97.0, 1}, {98.65, 97.0, 2}, {99.99, 99.95, 3}, {100.0, 99.999, 4}}) {
            run.request.settings["threshold"] = threshold;
            const HeatMapData map(run);
            QCOMPARE(map.lowest, lowest);
            QCOMPARE(map.decimals, decimals);
        }
    }
};

QTEST_MAIN(IdentityPageTest)
#include "tst_identity_page.moc"
