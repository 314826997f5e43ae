// Ordinary slips of the hand, none of which may lose anything.

#include "core/base/system.h"
#include "core/output/file_content.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <filesystem>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr const char* genome = ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n";
constexpr const char* chromeTrace =
    R"({"traceEvents":[{"ph":"X","cat":"kernel","name":"k","ts":1,"dur":1}]})";

} // namespace

class SlipsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_scratch->write("r.fa", genome);
        m_scratch->write("log", "CUDA driver version is insufficient for CUDA runtime version\n");
        m_scratch->write("t.json", chromeTrace);
        m_scratch->write("p.wbproj", readFile(everyKindPath()));
    }

    void noOutputDestroys_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("input");
        for (const auto& [command, input] : {std::pair{"align -C --format mummer r.fa r.fa -o", "r.fa"},
                                             {"align -C --gapped --summary r.fa r.fa --differences", "r.fa"},
                                             {"align -C --gapped --summary r.fa r.fa --breakpoints", "r.fa"},
                                             {"align -C --summary r.fa r.fa --plot", "r.fa"},
                                             {"map -C --format sam r.fa r.fa -o", "r.fa"},
                                             {"map -C --format bam r.fa r.fa -o", "r.fa"},
                                             {"doctor --log log --save-snapshot", "log"},
                                             {"trace export t.json --format csv -o", "t.json"},
                                             {"report p.wbproj 5 --format md -o", "p.wbproj"},
                                             {"report p.wbproj 1 --format pdf -o", "p.wbproj"},
                                             {"report p.wbproj 5 --format html -o", "p.wbproj"},
                                             {"report p.wbproj 5 --format json -o", "p.wbproj"},
                                             {"report p.wbproj 5 --format csv -o", "p.wbproj"},
                                             {"compare p.wbproj 8 9 --format json -o", "p.wbproj"},
                                             {"align -C --format paf r.fa r.fa -o", "r.fa"},
                                             {"align -C --gapped --format delta r.fa r.fa -o", "r.fa"},
                                             {"align -C --gapped --format sam r.fa r.fa -o", "r.fa"},
                                             {"compare p.wbproj 8 9 --format csv -o", "p.wbproj"}})
            QTest::newRow(command) << command << input;
    }

    void noOutputDestroys()
    {
        QFETCH(QString, command);
        QFETCH(QString, input);
        const QString name = "precious.png"; // A plot needs such a name, and nothing goes by it.
        Project::openOrCreate(m_scratch->path("empty"));
        for (const QByteArray& precious : {QByteArray(genome),
                                           gzipped(genome),
                                           QByteArray("\xef\xbb\xbf\r\n") + genome,
                                           QByteArray("@r\nACGT\n+\nIIII\n"),
                                           QByteArray("LOCUS       X 4 bp\n"),
                                           QByteArray(chromeTrace),
                                           QByteArray("#!/bin/sh\n"),
                                           QByteArray("# mine\n") + genome,
                                           QByteArray("ACGTT").repeated(10),
                                           QByteArray("My notes\n"),
                                           QByteArray("> my note to self\n"),
                                           QByteArray("> primer\nACGT"),
                                           "> chr1\n" + QByteArray("ACGT").repeated(100'000) + '\n',
                                           QByteArray(csvHeader::trace).trimmed() + ",mine\r\n",
                                           QByteArray(csvHeader::breakpoints).trimmed() + ",my note\n",
                                           QByteArray("sample,depth\nA,30\n"),
                                           QByteArray("{\"runs\": []}"),
                                           QByteArray("%PDF-1.4\n"),
                                           QByteArray("\x89PNG\r\n"),
                                           QByteArray("H\tVN:Z:1.0\nS\t1\tACGT\n"),
                                           QByteArray("@HD\tVN:1.6\nr\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\tIIII\n"),
                                           readFile(m_scratch->path("empty")),
                                           readFile(everyKindPath())}) {
            const QString path = m_scratch->write(name, precious);
            VERIFY_CONTAINS(run(command + ' ' + name).err, "would destroy it");
            QVERIFY(readFile(path) == precious);
        }
        run(command + ' ' + name + " --force");
        QVERIFY(!Project::isAt(m_scratch->path(name)));
        QVERIFY(!run(command + ' ' + name).err.contains("would destroy it"));

        QStringList names{input, "./" + input};
        if (!isWindows) {
            const std::string path = m_scratch->path(input).toStdString();
            std::filesystem::create_symlink(path, m_scratch->path(names.emplaceBack("soft")).toStdString());
            std::filesystem::create_hard_link(path, m_scratch->path(names.emplaceBack("hard")).toStdString());
        }
        const QByteArray before = readFile(m_scratch->path(input));
        for (const QString& spelling : names)
            VERIFY_CONTAINS(run(command + ' ' + spelling + " --force").err, "is an input");
        QVERIFY(readFile(m_scratch->path(input)) == before);
    }

    void aReportSparesTheInputsOfItsRun()
    {
        run("doctor --log log --project p.wbproj");
        VERIFY_CONTAINS(run("report p.wbproj last --format md -o log").err, "log is an input of the run");
        QCOMPARE(run("report p.wbproj last --format md -o log --force").exitCode, 0);
    }

    void aRecordingIsReplacedOnlyWhileItIsUntouched()
    {
        for (const char* change : {"--name baseline", "--note mine"}) {
            for (int time = 0; time < 2; ++time)
                QCOMPARE(run("trace export t.json -o t.wbtrace").exitCode, 0);
            run(QString("runs t.wbtrace 1 ") + change);
            VERIFY_CONTAINS(run("trace export t.json -o t.wbtrace").err, "named or annotated");
            QCOMPARE(run("trace export t.json -o t.wbtrace --force").exitCode, 0);
        }
    }

    void aTracedProgramKeepsWhatItReads()
    {
        if (isWindows)
            QSKIP("It needs sh.");
        m_scratch->write("data.csv", "a,b\n");
        for (const char* program : {"cat < data.csv", "sh -c 'cat data.csv; true'", "true --in=data.csv"})
            VERIFY_CONTAINS(runScript(QString(R"(cd "$1" && "$0" trace record -o data.csv -- )") + program,
                                      {m_scratch->path()})
                                .err,
                            "data.csv is an input");
    }

    void aDefaultNameIsTheNextFreeOne()
    {
        for (int time = 0; time < 3; ++time)
            run("trace record -- " + programPath() + " --version");
        QCOMPARE(m_scratch->fileNames().filter("wbtrace").replaceInStrings(".exe", ""),
                 (QStringList{"warpbench-2.wbtrace", "warpbench-3.wbtrace", "warpbench.wbtrace"}));
    }

    void anOptionIsUsedOrRefused()
    {
        const QStringList before = m_scratch->fileNames();
        for (const char* command :
             {"align -C r.fa r.fa -o a -o b", "align -C r.fa r.fa --project a --project b",
              "doctor --log log --log r.fa", "doctor --env A=1 --env A=2",
              "runs p.wbproj --find a --find b --delete --yes", "report p.wbproj --format md --format csv",
              "align -C --gapped r.fa r.fa -o a --differences ./a", "align -C r.fa r.fa -o a --project a",
              "align r.fa r.fa --on slurm://host?time=1&time=2"})
            QCOMPARE(command + QString(": %1").arg(run(command).exitCode), command + QString(": 2"));
        QCOMPARE(m_scratch->fileNames(), before);
        QCOMPARE(run("align -C -l 100 -l 10 r.fa r.fa").out, run("align -C -l 10 r.fa r.fa").out);
    }

    void aNameThatIsNotUtf8IsRefusedWithItsCause()
    {
        if (isWindows)
            QSKIP("Windows' names are Unicode.");
        const QStringList before = m_scratch->fileNames();
        for (const char* words :
             {"align -C r.fa r.fa -o $name", "align -C $name r.fa", "doctor --project $name"}) {
            const Outcome outcome =
                runScript(QString(R"(cd "$1" && name=$'M\xfcller' && "$0" )") + words, {m_scratch->path()});
            VERIFY_CONTAINS(outcome.err, "'M%FCller' is not UTF-8");
            QCOMPARE(outcome.exitCode, 2);
        }
        QCOMPARE(m_scratch->fileNames(), before);
    }

    void aDoubtfulChoiceDeletesNothing()
    {
        for (const char* choice : {"1 2", "1,001", "5-2", "1,,2", "1,", "", "-", "2-", "1.2", "+3", "0x2",
                                   "1-2-3", "1,12", "99999999999999999999"})
            QVERIFY2(runProgram({"runs", m_scratch->path("p.wbproj"), "--delete", "--", choice}).exitCode > 0,
                     choice);
        QVERIFY(readFile(m_scratch->path("p.wbproj")) == readFile(everyKindPath()));
    }

    void aSearchFindsWholeWords()
    {
        Run one;
        one.id = 12;
        one.name = "Test 10 of solver-v2";
        one.environment = {{"driver", "580.1.04"}, {"system", "Debian 11"}, {"warpbench", "0.1.0"}};
        for (const char* words : {"test 10", "SOLVER", "run 12", "12", "580", "580.1.04", "debian"})
            QVERIFY2(RunSearch(words).finds(one), words);
        for (const char* words :
             {"test 1", "solve", "run 1", "run 10", "04", "est", "test 12", "test 11", "test 0.1", "-"})
            QVERIFY2(!RunSearch(words).finds(one), words);
        QVERIFY(RunSearch("solve", RunSearch::LastWord::Unfinished).finds(one));
    }

    void deletingByASearchShowsAndAsks()
    {
        const Outcome unanswered = run("runs p.wbproj --find tuned --delete --quiet");
        QCOMPARE(unanswered.exitCode, 1);
        VERIFY_CONTAINS(unanswered.err, "4  trace");
        QVERIFY(readFile(m_scratch->path("p.wbproj")) == readFile(everyKindPath()));
        VERIFY_CONTAINS(run("runs p.wbproj --find tuned --delete", "y\n").out, "4  trace");
        VERIFY_CONTAINS(run("runs p.wbproj 6 --delete --quiet").out, "6  health");
        QCOMPARE(jsonOf(run("runs p.wbproj --find bench --delete --yes --json"))["deleted"],
                 (QJsonArray{8, 9}));
    }

private:
    /// In the scratch folder.
    Outcome run(const QString& words, const QByteArray& input = {}) const
    {
        QProcess process;
        process.setWorkingDirectory(m_scratch->path());
        startProgram(process, words.split(' '));
        process.write(input);
        process.closeWriteChannel();
        return outcomeOf(process);
    }

    std::unique_ptr<Scratch> m_scratch;
};

QTEST_GUILESS_MAIN(SlipsTest)
#include "tst_slips.moc"
