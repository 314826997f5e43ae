#include "tests/support/recorded.h"
#include "tests/ui/window_fixture.h"
#include "ui/widgets/page.h"

using namespace warpbench::test;
using namespace warpbench::ui;

class DroppedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFileGoesToItsPageByItsContent_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("page");
        const auto add = [](const char* name, const QByteArray& content, const char* page) {
            QTest::newRow(name) << content << page;
        };
        add("FASTA", gzipped(">cudA\nACGTACGT\n"), "Genomes");
        add("FASTQ", "@r\nACGT\n+\nIIII\n", "Genomes");
        add("genes", "##gff-version 3\nc\t.\tgene\t1\t9\t.\t+\t.\tID=cudA\n", "Genomes");
        add("PAF", "q\t200\t10\t112\t-\tr\t900\t100\t201\t98\t103\t60\n", "Genomes");
        add("trace", readFile(dataPath("traces/11_rank0.json")), "Trace");
        add("kernel", readFile(resourcePath("kernels/vector_add.cu")), "Kernels");
        add("Kernel Tuner's cache",
            R"({"device_name": "NVIDIA", "tune_params_keys": ["x"], "tune_params": {"x": [7]}, "cache": {"7": {"x": 7, "time": 1}}})",
            "Kernels");
        add("log", "RuntimeError: CUDA error: out of memory\n", "Doctor");
        add("log with times", "[  12.5] NVRM: Xid (PCI:0000:01:00): 79, GPU has fallen off the bus.\n",
            "Doctor");
        add("log in UTF-16",
            QByteArray("\xff\xfe"
                       "n\0v\0c\0c\0",
                       10),
            "Doctor");
    }

    void aFileGoesToItsPageByItsContent()
    {
        QFETCH(const QByteArray, content);
        QFETCH(const QString, page);
        for (const char* from : {"Start", "Genomes", "Doctor"}) {
            const FreshWindow window(noGpu);
            window.goTo(from);
            window->openFiles({window.scratch.write("download", content)});
            QTRY_COMPARE_WITH_TIMEOUT(findNamed<Page>(*window).title(), page, patienceMs);
        }
    }

    void aProgramIsTracedUnlessTheDoctorIsOnShow()
    {
        const FreshWindow window;
        window->openFiles({programPath()});
        QCOMPARE(findNamed<QLineEdit>(*window, "Program").text(),
                 QFileInfo(programPath()).absoluteFilePath());
        window.goTo("Doctor");
        window->openFiles({programPath()});
        QVERIFY(window.reachesRuns(1));
    }

    void anUnknownFileIsRefusedByName()
    {
        const FreshWindow window(noGpu);
        window->openFiles({window.scratch.write("a&amp;notes.txt", "Buy milk.\n")});
        VERIFY_CONTAINS(window.banner("problem"), "does not recognise a&amp;notes.txt");
        QCOMPARE(findNamed<Page>(*window).title(), "Start");
    }
};

QTEST_MAIN(DroppedFilesTest)
#include "tst_dropped_files.moc"
