#include "core/base/system.h"
#include "tests/support/match_case.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr const char* reverseRow = "> q Reverse\n       3         9         7\n";

Outcome runAlign(const QString& arguments, const QByteArray& input = {})
{
    return runProgram(QStringList{"align", "-C"} + QProcess::splitCommand(arguments), input);
}

QByteArray manyReads(int count)
{
    return QByteArray(">read\nTTACGGATCCAGT" + QByteArray(200, 'A') + '\n').repeated(count);
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void breakpointsAreListedWithBothTheirSides()
    {
        const Scratch scratch;
        CaseMaker maker(2);
        // Nothing matches across an N, so each alignment ends just where its part does.
        const std::string wall(300, 'N');
        std::array<std::string, 4> part;
        std::ranges::generate(part, [&] { return maker.randomLetters(2000); });
        const QString reference =
            scratch.write("r.fa", toFasta({{"a", part[0] + part[1] + part[2]}, {"=b", part[3]}}));
        const QString query = scratch.write(
            "q.fa",
            toFasta({{"q", part[0] + wall + reverseComplement(part[1]) + wall + part[2] + wall + part[3]}}));
        const Outcome outcome = runProgram(
            {"align", "--gapped", "-C", reference, query, "-o", scratch.path("delta"), "--breakpoints", "-"});
        QCOMPARE(QByteArray(outcome.out).replace('"', "").split('\n').mid(1),
                 (QByteArrayList{"Inversion,2000,q,2000,a,2000,2301,a,4000",
                                 "Inversion,2000,q,4300,a,2001,4601,a,4001",
                                 "Translocation,2000,q,6600,a,6000,6901,'=b,1", ""}));
    }

    void init()
    {
        QDir::setCurrent(QDir::rootPath()); // Windows deletes no folder that is current.
        m_scratch = std::make_unique<Scratch>();
        QDir::setCurrent(m_scratch->path());
        m_scratch->write("r.fa", ">r\nTTACGGATCCAGT\n");
        m_scratch->write("q.fa", ">q\nTTGATCCGTGG\n");
    }

    void otherToolsFlagsAreAccepted()
    {
        for (const char* arguments : {"-l 5 -r -c r.fa q.fa", "r.fa q.fa --mumcand -l 9 -l 5 -r -c",
                                      "-l 5 -r -c -threads 2 -qthreads 1 -k 1 -kmer 9 r.fa q.fa"}) {
            const Outcome outcome = runAlign(arguments);
            QCOMPARE(outcome.out, reverseRow);
            QCOMPARE(outcome.err, "");
            QCOMPARE(outcome.exitCode, 0);
        }
    }

    void nucmersFlagsAreAccepted()
    {
        const QJsonValue settings =
            QJsonDocument::fromJson(runAlign("--gapped --maxmatch -l 5 -c 6 -b 30 -g 40 -D 7 -d 0.5 -L 3 -r "
                                             "--noextend -t 1 --json -o x.delta r.fa q.fa")
                                        .out)["settings"];
        QCOMPARE(settings["gapped"].toObject(), (QJsonObject{{"mincluster", 6},
                                                             {"breaklen", 30},
                                                             {"maxgap", 40},
                                                             {"diagdiff", 7},
                                                             {"diagfactor", 0.5},
                                                             {"minalign", 3},
                                                             {"extend", false},
                                                             {"simplify", true},
                                                             {"one_to_one", false}}));
        QVERIFY(readFile("x.delta").endsWith("q.fa\nNUCMER\n>r q 13 11\n3 9 9 3 0 0 0\n0\n"));
    }

    void inputsMayBePipesOrOddlyNamed()
    {
        QCOMPARE(runAlign("-l 5 -r -c r.fa -", gzipped(readFile("q.fa"))).out, reverseRow);
#ifdef Q_OS_UNIX
        QCOMPARE(runScript(R"("$0" align -C -l 5 -r -c <(cat r.fa) <(gzip < q.fa))", {}).out, reverseRow);
#endif
        for (const QString& name : QStringList{"my q%1 é 基因.txt", isWindows ? "#q" : ":q", "-q"}) {
            m_scratch->write("./" + name, readFile("q.fa"));
            QCOMPARE(runProgram({"align", "-C", "-l", "5", "-r", "-c", "--", "r.fa", name}).out, reverseRow);
        }
    }

    void aSummaryNamesItsSortOfMatch()
    {
        VERIFY_CONTAINS(runAlign("--summary r.fa q.fa").out, "Matches unique in the reference, 20 bases");
        VERIFY_CONTAINS(runAlign("--summary -mum r.fa q.fa").out, "Matches unique in both, 20 bases");
        VERIFY_CONTAINS(runAlign("--summary -maxmatch r.fa q.fa").out, "All matches, 20 bases");
    }

    void wrongUsageExitsWith2()
    {
        for (const char* arguments : {"r.fa",
                                      "-b -r r.fa q.fa",
                                      "-c r.fa q.fa",
                                      "-mum -maxmatch r.fa q.fa",
                                      "-l 0 r.fa q.fa",
                                      "-l x r.fa q.fa",
                                      "-z r.fa q.fa",
                                      "--format bam r.fa q.fa",
                                      "--device gpu r.fa q.fa",
                                      "--device tpu r.fa q.fa",
                                      "--gpu-memory lots r.fa q.fa",
                                      "--plot p.jpg r.fa q.fa",
                                      "- -",
                                      "-o m.paf.gz r.fa q.fa",
                                      "--sort-contigs r.fa q.fa",
                                      "-o q.fa r.fa q.fa",
                                      "-o x --project x r.fa q.fa",
                                      "--one-to-one r.fa q.fa",
                                      "-o x.sam r.fa q.fa",
                                      "--gapped --format mummer r.fa q.fa",
                                      "--gapped -d 2 r.fa q.fa",
                                      "--gapped -b 0 r.fa q.fa",
                                      "--gapped -f -r r.fa q.fa",
                                      "--gapped --differences q.fa r.fa q.fa",
                                      "--gpus 0 r.fa q.fa"}) {
            const Outcome outcome = runAlign(arguments);
            QVERIFY2(outcome.exitCode == 2 && outcome.out.isEmpty() && outcome.err.startsWith("warpbench: "),
                     arguments);
        }
        QCOMPARE(m_scratch->fileNames(), (QStringList{"q.fa", "r.fa"}));
        QCOMPARE(runProgram({}).exitCode, 2);
        VERIFY_CONTAINS(runAlign("-h").out, "-maxmatch");
    }

    void matchesNeverReplaceAProjectOrAnInput()
    {
        runAlign("--project runs.db r.fa q.fa");
        VERIFY_CONTAINS(runAlign("-o runs.db r.fa q.fa").err, "runs.db is a project");
        VERIFY_CONTAINS(runProgram({"runs", "runs.db"}).out, "q against r");
        VERIFY_CONTAINS(runTyped("warpbench align -C -o q.fa r.fa - < q.fa").err, "q.fa is an input");
    }

    void anIdlePipeHoldsBackNoError()
    {
        QProcess process;
        startProgram(process, {"align", "-C", m_scratch->write("bad.fa", "no header"), "-"});
        VERIFY_CONTAINS(outcomeOf(process).err, "bad.fa is not a sequence file");
    }

#ifdef Q_OS_UNIX
    void aClosedPipeLosesNoRunSilently()
    {
        m_scratch->write("reads.fa", manyReads(50'000));
        QCOMPARE(runScript(R"("$0" align -C --quiet r.fa reads.fa | head -n 1)", {}).err, "");
        VERIFY_CONTAINS(runScript(R"("$0" align -C --project p r.fa reads.fa | head -n 1)", {}).err,
                        "Cannot write to standard output");
    }
#endif

    void aMissingFileFailsBeforeAnyOutput()
    {
        const Outcome outcome = runAlign("r.fa q.fa absent.fa");
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, "absent.fa: there is no such file");
    }

    void aLateFailureLeavesNothingThatLooksComplete()
    {
        m_scratch->write("cut.gz", gzipped(manyReads(200'000)).chopped(100));
        m_scratch->write("out", "> earlier\n");
        const Outcome toFile = runAlign("-o out --project p.wbproj --gpu-memory 1M r.fa cut.gz");
        QCOMPARE(toFile.exitCode, 1);
        VERIFY_CONTAINS(toFile.err, "cut.gz: its gzip data is cut off");
        QCOMPARE(readFile("out"), "> earlier\n");
        QCOMPARE(m_scratch->fileNames(), (QStringList{"cut.gz", "out", "q.fa", "r.fa"}));

        const Outcome toStream = runAlign("--gpu-memory 1M r.fa cut.gz");
        QVERIFY(toStream.out.startsWith("> read\n"));
        QVERIFY(toStream.out.endsWith("this output is incomplete.\n"));
    }

#ifdef Q_OS_UNIX
    void aFullDiskLeavesNothingThatLooksComplete()
    {
        m_scratch->write("reads.fa", manyReads(5000));
        const Outcome toFile = runScript(R"(ulimit -f 8; "$0" align -C -o out r.fa reads.fa)", {});
        QCOMPARE(toFile.exitCode, 1);
        VERIFY_CONTAINS(toFile.err, "Cannot write out");
        QVERIFY(!QFile::exists("out"));

        QCOMPARE(runScript(R"(ulimit -f 8; "$0" align -C r.fa reads.fa > out)", {}).exitCode, 1);
        QCOMPARE(readFile("out"), "");
        QCOMPARE(runAlign("-o /dev/full r.fa q.fa").exitCode, 1);
    }
#endif

    void anInterruptExitsWith130()
    {
        QProcess process;
        startProgram(process, {"align", "-C", "--gpu-memory", "1M", "--project", "p.wbproj", "r.fa", "-"});
        process.write(manyReads(100'000));
        while (process.bytesAvailable() == 0) // On Windows a line on standard error also ends the wait.
            QVERIFY(process.waitForReadyRead(60'000));
        interrupt(process);
        const Outcome outcome = outcomeOf(process); // Its input is still open.
        QCOMPARE(outcome.exitCode, 130);
        QVERIFY(outcome.out.endsWith("this output is incomplete.\n"));
        QVERIFY(!QFile::exists("p.wbproj"));
    }

    void runsAreSavedListedAndShown()
    {
        QCOMPARE(runAlign("-l 5 -r -c --project p.wbproj r.fa q.fa").out, reverseRow);
        const QJsonDocument second = QJsonDocument::fromJson(
            runAlign("-l 5 -b --json -o m.paf --project p.wbproj r.fa q.fa q.fa").out);
        QCOMPARE(second["id"].toInt(), 2);
        QCOMPARE(second["result"]["matches"].toInt(), 4);
        QVERIFY(readFile("m.paf").startsWith("q\t11\t2\t7\t+\tr\t13\t"));

        const QJsonArray runs =
            QJsonDocument::fromJson(runProgram({"runs", "p.wbproj", "--json"}).out)["runs"].toArray();
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[1].toObject(), second.object());
        QCOMPARE(runs[0]["kind"].toString(), "align");
        QVERIFY(QDateTime::fromString(runs[0]["started"].toString(), Qt::ISODate).isValid());
        VERIFY_CONTAINS(runProgram({"runs", "p.wbproj"}).out, "q and 1 more against r");
        VERIFY_CONTAINS(runProgram({"runs", "p.wbproj", "1"}).out.simplified(), "Matches 1 (longest 7 bp)");
        QCOMPARE(runProgram({"runs", "r.fa"}).exitCode, 1);
    }

    void plotsNeedNoDisplay()
    {
        QCOMPARE(runAlign("--example --summary --plot a.png").exitCode, 0);
        QCOMPARE(runAlign("-l 5 -b --sort-contigs --plot b.PDF r.fa q.fa").exitCode, 0);
        QVERIFY(readFile("a.png").startsWith("\x89PNG"));
        QVERIFY(readFile("b.PDF").startsWith("%PDF"));
        QCOMPARE(m_scratch->fileNames(), (QStringList{"a.png", "b.PDF", "q.fa", "r.fa"}));
    }

private:
    std::unique_ptr<Scratch> m_scratch;
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "tst_command_line.moc"
