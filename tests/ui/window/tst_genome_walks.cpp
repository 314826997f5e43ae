// Whole tasks with genomes and no GPU, from the start page to the end.

#include "core/genome/sequence/sequence_reader.h"
#include "tests/support/dna_maker.h"
#include "tests/support/match_case.h"
#include "tests/support/strains.h"
#include "tests/support/toolchain.h"
#include "tests/ui/window_fixture.h"
#include "ui/align/base_strip.h"
#include "ui/align/dot_plot.h"
#include "ui/variants/ribbon_plot.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/row_table.h"

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

void chooseGenomes(const QWidget& window, const QString& reference, const QString& query)
{
    click(findNamed<FileBox>(window, "Reference"), "Choose a file…");
    answerFileDialog(window, reference);
    click(findNamed<FileBox>(window, "Queries"), "Add files…");
    answerFileDialog(window, query);
}

/// The assembly has no inversion of this size, so bases 40,001 to 70,000 of one contig are turned round.
QByteArray withInversion(const QString& path, std::string_view contig)
{
    genome::SequenceReader::Options options;
    options.batchBytes = SIZE_MAX;
    const genome::SequenceSet set =
        genome::SequenceReader(path, options).next().value_or(genome::SequenceSet());
    std::vector<Record> records;
    for (std::uint32_t index = 0; index < set.records.count(); ++index) {
        std::string letters(&set.letters[set.records.starts[index]], set.records.length(index));
        if (set.records.names[index].starts_with(contig))
            letters.replace(40'000, 30'000, reverseComplement(letters.substr(40'000, 30'000)));
        records.push_back({std::string(set.records.names[index]), letters});
    }
    return toFasta(records);
}

} // namespace

class GenomeWalksTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFile::exists(genomeFolder()) || !isInstalled("pdftotext") || !isInstalled("bcftools"))
            QSKIP("ragout-examples, poppler-utils and bcftools are not all installed.");
    }

    void withNoGpuFromTheFirstStartToAReport()
    {
        const FreshWindow window(noGpu);
        QVERIFY(window.says("needs no GPU"));
        click(*window, "Compare genomes or reads with a reference");
        click(*window, "Try the example");
        QCOMPARE(window.label("Device"), "CPU");
        QVERIFY(!window->findChild<Banner*>("message")->isVisible());

        window.goTo("Genomes");
        click(*window, "What matches exactly?");
        const QString strains = genomeFolder() + "/E.Coli/references/";
        chooseGenomes(*window, strains + "MG1655-K12.fasta.gz", strains + "DH1.fasta.gz");
        click(*window, "Align");
        QVERIFY(window.says("DH1 against MG1655-K12"));
        QCOMPARE(window.label("Matches"), "1,999");

        window.report("HTML", window.scratch.path("coli.html"));
        const QByteArray html = readFile(window.scratch.path("coli.html"));
        QVERIFY(html.contains("1,999") && html.contains("data:image/png") &&
                !html.contains("example-assembly"));
    }

    void aBiologistFindsAnInversionAndExportsAFigure()
    {
        const FreshWindow window(noGpu);
        window.goTo("Genomes");
        const QString folder = genomeFolder() + "/S.Aureus/";
        chooseGenomes(*window, folder + "references/USA300_FPR3757.fasta.gz",
                      window.scratch.write("assembly.fa",
                                           withInversion(folder + "usa300_contigs.fasta.gz", "NODE_31_")));
        click(*window, "How alike are they?");
        click(*window, "Align");
        QVERIFY(window.says("in 767 records"));
        auto& plot = findNamed<DotPlot>(*window);
        find<QCheckBox>(
            *window, [](const QCheckBox& box) { return box.text().startsWith("Sort") && box.isChecked(); });

        openTab(*window, "Breakpoints");
        auto& table = findLabelled<RowTable>(*window, "Breakpoints");
        QList<int> ends;
        for (const int row : {0, 1}) {
            clickRow(table, row);
            QTest::keySequence(&table, QKeySequence::Copy);
            const QStringList cells = QApplication::clipboard()->text().split('\t');
            QCOMPARE(cells.value(0), "Inversion");
            QVERIFY(std::abs(cells.value(1).toInt() - 30'000) < 20 && cells.value(2).startsWith("NODE_31_"));
            ends << (cells.value(3).toInt() + 50) / 100 * 100;
        }
        QCOMPARE(ends, (QList{40'000, 70'000}));

        click(*window, "Show in the plot");
        QVERIFY(plot.isVisible() && plot.view().x.size() > 30'000 && plot.view().x.size() < 100'000);
        click(*window, "Save plot…");
        answerFileDialog(*window, window.scratch.path("figure"));
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(window.scratch.path("figure.png")), patienceMs);
        const QImage figure(window.scratch.path("figure.png"));
        QCOMPARE(figure.size(), QSize(2000, 1720));
        int inverted = 0;
        for (int x = 0; x < figure.width(); ++x) {
            for (int y = 0; y < figure.height(); ++y)
                inverted += figure.pixelColor(x, y) == Colours(lightPalette()).secondary ? 1 : 0;
        }
        QVERIFY(inverted > 1000);
    }

    void aMicrobiologistDropsAFolderFindsABrokenGeneAndExportsAFigure()
    {
        const FreshWindow window(noGpu);
        const Scratch folder;
        DnaMaker maker(1);
        QRandomGenerator random(1);
        const QByteArray gene = "ATG" + maker.bases(300, "ACG") + "TGG" + maker.bases(300, "ACG") + "TAA";
        const QByteArray genome = maker.bases(20'000) + gene + maker.bases(20'000);
        const QByteArray strain = QByteArray(genome).replace(20'303, 3, "TGA").remove(30'000, 2000);
        folder.write("type.gbk", "LOCUS       chr 40609 bp DNA\nFEATURES             Location/Qualifiers\n"
                                 "     CDS             20001..20609\n                     /gene=\"ompK\"\n"
                                 "                     /product=\"porin\"\nORIGIN\n 1 " +
                                     genome + "\n//\n");
        folder.write("draft.fa", asFasta({strain.first(9000), reverseComplementOf(strain.sliced(9000))}));
        folder.write("unlike.fa", asFasta({Strain(random, genome, 0.02).bases}));
        window->openFiles({folder.path()});
        findLabelled<QLineEdit>(*window, "Group at").setText("99.9");
        click(*window, "Compare all");
        QVERIFY(window.says("2 groups"));

        auto& map = find<QWidget>(*window, [](const QWidget& widget) {
            return widget.accessibleName() == "Heat map" && widget.inherits("QCustomPlot");
        });
        QTest::keyClick(&map, Qt::Key_Right);
        QVERIFY(window.says("with 1 SNP"));
        QTest::keyClick(&map, Qt::Key_Return);
        QVERIFY(window.says("draft against type"));
        QVERIFY(window.says("by 1 SNP, 0 small indels and 1 larger event"));
        findNamed<RibbonPlot>(*window);
        click(*window, "Save plot…");
        answerFileDialog(*window, window.scratch.path("figure.svg"));
        QTRY_VERIFY_WITH_TIMEOUT(readFile(window.scratch.path("figure.svg")).contains("Deletion"),
                                 patienceMs);

        openTab(*window, "Genes");
        auto& table = findLabelled<RowTable>(*window, "Genes");
        QTest::keyClicks(&findNamed<QLineEdit>(*window, "Search the genes"), "broken porin");
        QTRY_COMPARE_WITH_TIMEOUT(table.model()->rowCount(), 1, patienceMs);
        QVERIFY(window.says("1 row"));
        clickRow(table, 0, 1);
        QTest::keySequence(&table, QKeySequence::Copy);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "ompK\tBroken\tStop gained W102*");
        const QStringList bases = findNamed<BaseStrip>(*window).visibleText().split('\n');
        QVERIFY(bases[0].contains(genome.sliced(20'298, 13)) && bases[1].contains(strain.sliced(20'298, 13)));

        const QString text = window.reportAsPdf();
        VERIFY_CONTAINS(text, "ompK Broken stop gained W102* 203 porin");
        VERIFY_CONTAINS(text, "Deletion 2,000 chr:");
    }

    void someoneMapsLongReadsAndHandsTheBamToAVariantCaller()
    {
        const FreshWindow window(noGpu);
        QRandomGenerator random(2);
        const QByteArray genome = randomBases(random, 60'000);
        QByteArray sample = genome;
        QByteArray planted;
        for (qsizetype place = 10'000; place <= 50'000; place += 2000) {
            sample[place] = genome[place] == 'A' ? 'C' : 'A';
            planted += QByteArray::number(place + 1) + sample[place] + ' ';
        }
        QByteArray reads;
        for (int read = 0; read < 300; ++read) {
            const QByteArray bases = Strain(random, sample.sliced(random.bounded(54'000), 6000), 0.04).bases;
            reads += "@r" + QByteArray::number(read) + '\n' +
                     (read % 2 == 0 ? bases : reverseComplementOf(bases)) + "\n+\n" +
                     QByteArray(bases.size(), '/') + '\n';
        }
        const QString reference = window.scratch.write("reference.fa", asFasta({genome}));
        const QString bam = window.scratch.path("reads.bam");
        window->openFiles({reference, window.scratch.write("reads.fq.gz", gzipped(reads))});
        click(*window, "Choose…");
        answerFileDialog(*window, bam);
        click(*window, "Map");
        QCOMPARE(window.label("Reads mapped"), "300");

        const Outcome calls = runScript(R"(bcftools mpileup -X ont -r c0:5000-55000 -f "$1" "$2" |
            bcftools call -mv --ploidy 1 | bcftools query -f '%POS%ALT ')",
                                        {reference, bam});
        QCOMPARE(calls.out, planted);
    }
};

QTEST_MAIN(GenomeWalksTest)
#include "tst_genome_walks.moc"
