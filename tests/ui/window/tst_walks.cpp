// Several people's first hour with the window, from start to end.

#include "core/base/process.h"
#include "core/genome/sequence/sequence_reader.h"
#include "tests/support/dna_maker.h"
#include "tests/support/match_case.h"
#include "tests/support/toolchain.h"
#include "tests/ui/window_fixture.h"
#include "ui/align/base_strip.h"
#include "ui/align/dot_plot.h"
#include "ui/variants/ribbon_plot.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/question.h"
#include "ui/widgets/row_table.h"

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

constexpr const char* noGpu = "FAKE_CUDA_DEVICES=";

void chooseGenomes(const QWidget& window, const QString& reference, const QString& query)
{
    click(findNamed<FileBox>(window, "Reference"), "Choose a file…");
    answerFileDialog(window, reference);
    click(findNamed<FileBox>(window, "Queries"), "Add files…");
    answerFileDialog(window, query);
}

void report(const FreshWindow& window, const QString& format, const QString& path)
{
    click(*window, "Report…");
    click(findNamed<FormDialog>(*window), format);
    click(findNamed<FormDialog>(*window), "Save as…");
    answerFileDialog(*window, path);
    QVERIFY(window.says(path));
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

/// Its python loads its torch, which needs a newer nvJitLink than the one in `oldFolder`.
QString environmentOfPyTorch(const Scratch& scratch, const QString& oldFolder)
{
    const QString packages = scratch.path("venv/lib/python3.12/site-packages");
    const QStringList library{"-shared", "-fPIC", "-Wl,-soname,libnvJitLink.so.12,--default-symver"};
    compile("gcc", "void __nvJitLinkAddData_12_0(void) {}", oldFolder + "/libnvJitLink.so.12", library);
    const QString wheel = compile("gcc", "void __nvJitLinkAddData_12_1(void) {}",
                                  packages + "/nvidia/nvjitlink/lib/libnvJitLink.so.12", library);
    const QString torch = compile(
        "gcc", "void __nvJitLinkAddData_12_1(void); void f(void) { __nvJitLinkAddData_12_1(); }",
        packages + "/torch/lib/libtorch_cuda.so",
        {"-shared", "-fPIC", wheel, "-Wl,--enable-new-dtags,-rpath,$ORIGIN/../../nvidia/nvjitlink/lib"});
    scratch.write("venv/lib/python3.12/site-packages/torch/version.py", "cuda = '12.1'\n");
    const QString python =
        "int printf(const char*, ...); void* dlopen(const char*, int); char* dlerror(void);"
        "int main(void) { return dlopen(TORCH, 2) ? 0 : printf(MESSAGE, dlerror()) > 0; }";
    return compile(
        "gcc", python, scratch.path("venv/bin/python"),
        {"-DTORCH=\"" + torch + '"', QString("-DMESSAGE='ImportError: %s'").replace('\'', '"'), "-ldl"});
}

} // namespace

class WalksTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFile::exists(genomeFolder()) || !isInstalled("pdftotext"))
            QSKIP("ragout-examples and poppler-utils are not both installed.");
    }

    void withNoGpuFromTheFirstStartToAReport()
    {
        const FreshWindow window(noGpu);
        QVERIFY(window.says("needs no GPU"));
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

        report(window, "HTML", window.scratch.path("coli.html"));
        const QByteArray html = readFile(window.scratch.path("coli.html"));
        QVERIFY(html.contains("1,999") && html.contains("data:image/png") &&
                !html.contains("example-assembly"));
    }

    void aBiologistFindsAnInversionAndExportsAFigure()
    {
        const FreshWindow window(noGpu);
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
        auto& table = find<RowTable>(
            *window, [](const RowTable& any) { return any.accessibleName() == "Breakpoints"; });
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

    void aMicrobiologistFindsABrokenGeneAndSendsAPdf()
    {
        const FreshWindow window(noGpu);
        DnaMaker maker(1);
        const QByteArray gene = "ATG" + maker.bases(300, "ACG") + "TGG" + maker.bases(300, "ACG") + "TAA";
        const QByteArray genome = maker.bases(20'000) + gene + maker.bases(20'000);
        const QByteArray strain = QByteArray(genome).replace(20'303, 3, "TGA").remove(30'000, 2000);
        chooseGenomes(
            *window,
            window.scratch.write("type.gbk",
                                 "LOCUS       chr 40609 bp DNA\nFEATURES             Location/Qualifiers\n"
                                 "     CDS             20001..20609\n                     /gene=\"ompK\"\n"
                                 "                     /product=\"porin\"\nORIGIN\n 1 " +
                                     genome + "\n//\n"),
            window.scratch.write("draft.fa", ">a\n" + strain.first(9000) + "\n>b\n" +
                                                 reverseComplementOf(strain.sliced(9000))));
        click(*window, "What differs?");
        click(*window, "Call variants");
        QVERIFY(window.says("by 1 SNP, 0 small indels and 1 larger event"));
        findNamed<RibbonPlot>(*window);

        openTab(*window, "Genes");
        auto& table =
            find<RowTable>(*window, [](const RowTable& any) { return any.accessibleName() == "Genes"; });
        QTest::keyClicks(&findNamed<QLineEdit>(*window, "Search the genes"), "broken porin");
        QTRY_COMPARE_WITH_TIMEOUT(table.model()->rowCount(), 1, patienceMs);
        QVERIFY(window.says("1 row"));
        clickRow(table, 0, 1);
        QTest::keySequence(&table, QKeySequence::Copy);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "ompK\tBroken\tStop gained W102*");
        const QStringList bases = findNamed<BaseStrip>(*window).visibleText().split('\n');
        QVERIFY(bases[0].contains(genome.sliced(20'298, 13)) && bases[1].contains(strain.sliced(20'298, 13)));

        report(window, "PDF", window.scratch.path("strain.pdf"));
        const QString text =
            QString(runScript(R"(pdftotext -layout "$1" -)", {window.scratch.path("strain.pdf")}).out)
                .simplified();
        VERIFY_CONTAINS(text, "ompK Broken stop gained W102* porin");
        VERIFY_CONTAINS(text, "Deletion 2,000 chr:");
    }

    void aDeveloperFollowsTheAdviceAndCompares()
    {
        const FreshWindow window;
        window.record("start many");
        openTab(*window, "Advice (");
        QVERIFY(window.says("Kernels are too short"));
        click(*window, "Show in the timeline");

        window.record("start once");
        QVERIFY(window.reachesRuns(2));
        QTRY_COMPARE_WITH_TIMEOUT(window.label("Kernels"), "1", patienceMs);
        click(*window, "Compare");
        // Another command with fewer launches of the same kernel may simply do less.
        VERIFY_CONTAINS(window.banner("verdict"), "not of the same work");
        VERIFY_CONTAINS(window.banner("verdict"), "No longer found: ");
        QVERIFY(!window.banner("verdict").contains("Newly found"));
    }

    void someonePastesAPyTorchErrorAppliesTheFixAndConfirmsIt()
    {
        const FreshWindow window;
        const QString oldFolder = window.scratch.path("cuda-12.0/lib64");
        const QString python = environmentOfPyTorch(window.scratch, oldFolder);
        qputenv("LD_LIBRARY_PATH", oldFolder.toUtf8() + ':' + qgetenv("LD_LIBRARY_PATH"));
        const Outcome failure = runScript("$1", {python});
        QCOMPARE(failure.exitCode, 1);

        window.goTo("Doctor");
        findNamed<QPlainTextEdit>(*window).setPlainText(failure.out);
        click(*window, "Diagnose");
        QCOMPARE(window.label("finding"), "The wrong copy of a library is loaded");
        click(*window, "Check the program or python…");
        answerFileDialog(*window, python);
        QVERIFY(window.says("The loader takes " + oldFolder));
        click(*window, "Apply fix 1…");
        click(findNamed<QMessageBox>(*window), "Apply");
        VERIFY_CONTAINS(window.banner("outcome"), "is gone");

        const QString command = window.banner("outcome").section("with: ", 1);
        QCOMPARE(runScript(command + " && $1", {python}).exitCode, 0);
    }

    void anAdministratorComparesWithAnEarlierRunAndSendsThePdf()
    {
        FreshWindow window;
        const QString project = window.scratch.path("node 7.wbproj");
        window.benchmarkMemory();
        VERIFY_CONTAINS(window.label("Memory (triad)"), "GB/s");
        chooseFromMenu(*window, "File", "Save project as…");
        answerFileDialog(*window, project);
        QTRY_VERIFY_WITH_TIMEOUT(window->windowTitle().startsWith("node 7") && window->close(), patienceMs);

        useFakeDriver("FAKE_CUDA_VERSION=13010");
        window.start();
        chooseFromMenu(*window, "File", "Open project…");
        answerFileDialog(*window, project);
        QVERIFY(window.says("Benchmarks of Fake 0"));
        window.benchmarkMemory();
        QVERIFY(window.says("CUDA 13.1"));
        click(*window, "Compare");
        QVERIFY(window.says("13.0 → 13.1"));

        report(window, "PDF", window.scratch.path("node 7.pdf"));
        const QString text =
            runProcess({"pdftotext", {window.scratch.path("node 7.pdf"), "-"}}, {}).output.simplified();
        for (const char* words : {"before and after", "Triad", "13.0 → 13.1", "Fake 0"})
            VERIFY_CONTAINS(text, words);
    }
};

QTEST_MAIN(WalksTest)
#include "tst_walks.moc"
