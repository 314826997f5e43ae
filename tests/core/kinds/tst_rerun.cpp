#include "core/align/settings.h"
#include "core/base/shell.h"
#include "core/base/system.h"
#include "core/job/command_line.h"
#include "core/kinds/kinds.h"
#include "core/kinds/rerun.h"
#include "core/project/project.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"
#include "tests/support/traces.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr const char* fasta = ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n";
constexpr const char* piece = ">p\nACGTTGCAAGGCTTAACCGGTATAT\n";

QString statesOf(const Rerun& rerun)
{
    QStringList states;
    for (const Rerun::Input& input : rerun.inputs())
        states << input.stateText();
    return states.join(' ');
}

} // namespace

class RerunTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        QDir(m_scratch->path()).mkpath("far/away/it's deep");
        QDir(m_scratch->path()).mkpath("in/puts");
        m_project = m_scratch->path("p.wbproj");
        m_reference = m_scratch->write("in/puts/my ref.fa", fasta);
        m_query = m_scratch->write("in/puts/q.fa", piece);
        QProcess process;
        process.setWorkingDirectory(m_scratch->path("in"));
        startProgram(process, {"align", "-maxmatch", "-l", "12", "-b", "-C", "-o", "out.txt", "--project",
                               "../p.wbproj", "puts/my ref.fa", "puts/q.fa"});
        QCOMPARE(outcomeOf(process).exitCode, 0);
    }

    void theSameJobRunsFromAnyFolderAndWritesOverNothing()
    {
        m_scratch->write("in/out.txt", "edited since");
        QCOMPARE(statesOf(rerun()), "Unchanged Unchanged");
        QCOMPARE(runProgram({"again", m_project}).exitCode, 0);
        const Project project = Project::open(m_project);
        QCOMPARE(project.blocks(2, "match.length"), project.blocks(1, "match.length"));
        QCOMPARE(repetitionOf(project.run(2)).request.settings,
                 repetitionOf(project.run(1)).request.settings);
        QCOMPARE(readFile(m_scratch->path("in/out.txt")), "edited since");
    }

    void aChangedInputIsNoticedAndNeedsAYes()
    {
        m_scratch->write("in/puts/q.fa", QByteArray(piece).replace("TATAT", "TATAA"));
        QCOMPARE(statesOf(rerun()), "Unchanged Changed");
        const Outcome refused = runProgram({"again", m_project, "--quiet"});
        QCOMPARE(refused.exitCode, 1);
        VERIFY_CONTAINS(refused.err, m_query + " differs from the file that the run read");
        QCOMPARE(runProgram({"again", m_project}, "y\n").exitCode, 0);
        QCOMPARE(Project::open(m_project).runs().size(), 2);
    }

    void movedInputsAreFoundByTheirContent()
    {
        QFile::remove(m_reference);
        QFile::remove(m_query);
        m_scratch->write("far/away/q.fa", QByteArray(piece).replace("TATAT", "TATAA"));
        const QString packed = m_scratch->write("far/away/it's deep/my ref.fa.gz", gzipped(fasta));
        const QString renamed = m_scratch->write("far/away/it's deep/renamed", piece);
        Rerun found = rerun();
        QCOMPARE(statesOf(found), "Missing Missing");
        VERIFY_CONTAINS(runProgram({"again", m_project}).err, "The input " + m_reference + " is not there.");

        found.search(m_scratch->path("far"));
        QCOMPARE(statesOf(found), "Moved Moved");
        QCOMPARE(argumentsOf(align::settingTable(), found.repetition().request.settings).last(2),
                 (QStringList{packed, renamed}));
        QCOMPARE(runProgram({"again", m_project, "--inputs-in", m_scratch->path("far")}).exitCode, 0);
        QCOMPARE(Project::open(m_project).run(2).inputs[1].path, renamed);
    }

    void anInputBesideTheProjectIsFoundUnasked()
    {
        QFile::rename(m_query, m_scratch->path("q.fa"));
        QCOMPARE(statesOf(rerun()), "Unchanged Moved");
        const QString chosen = m_scratch->write("far/chosen.fa", piece);
        QCOMPARE(runProgram({"again", m_project, "--input", chosen}).exitCode, 0);
        QCOMPARE(Project::open(m_project).run(2).inputs[1].path, chosen);
    }

    void aProjectNeverStartsAProgramUnasked()
    {
        const QString log = m_scratch->path("log");
        qputenv("LOG", qPrintable(log));
        QCOMPARE(runProgram({"trace", "record", "--project", m_project, "--env", "TOKEN=secret", "--",
                             fakeProgramPath(), "log"})
                     .exitCode,
                 5);
        const Outcome refused = runProgram({"again", m_project});
        VERIFY_CONTAINS(refused.err, "Go on only if you trust it.");
        VERIFY_CONTAINS(commandFor(repetitionOf(Project::open(m_project).run(2))),
                        commandLine({"--env", "TOKEN=…"}));
        QCOMPARE(readFile(log), "ran ");
        QCOMPARE(runProgram({"again", m_project, "--yes"}, {}, {"TOKEN=secret"}).exitCode, 5);
        QCOMPARE(readFile(log), "ran ran ");
    }

    void whatWasNotSavedIsAskedForOrInherited()
    {
        if (isWindows)
            QSKIP("It needs sh.");
        const QString seen = m_scratch->path("seen");
        runProgram({"trace", "record", "--project", m_project, "--env", "batch=64", "--", "sh", "-c",
                    R"(echo "$batch $2" > "$0")", seen, "--api-key", "Xy7pq0Zr"});
        QCOMPARE(readFile(seen), "64 Xy7pq0Zr\n");
        QCOMPARE(rerun(2).missingSecrets(), (QStringList{"API_KEY", "batch"}));

        const QStringList again{"again", m_project, "--yes"};
        VERIFY_CONTAINS(runProgram(again, {}, {"batch=1"}).err, "because it needs the value of API_KEY");
        QCOMPARE(runProgram(again, "An0therOne\n32\n").exitCode, 0);
        QCOMPARE(readFile(seen), "32 An0therOne\n");
        QCOMPARE(runProgram(again, {}, {"API_KEY=Th1rdValue", "batch=16"}).exitCode, 0);
        QCOMPARE(readFile(seen), "16 Th1rdValue\n");
        QVERIFY(
            !QString::fromLatin1(readFile(m_project)).contains(QRegularExpression("Xy7pq|An0ther|Th1rd")));
    }

    void anArgumentThatNamesAFileStaysAsItWasTyped()
    {
        runProgram({"trace", "record", "--project", m_project, "--folder", m_scratch->path("in"), "--",
                    fakeProgramPath(), "out.txt"});
        const auto argument = [this] {
            return rerun(2).repetition().request.settings.value("command")[1].toString();
        };
        QCOMPARE(argument(), "out.txt");
        QFile::rename(m_scratch->path("in/out.txt"), m_scratch->path("far/out.txt"));
        QCOMPARE(argument(), m_scratch->path("far/out.txt"));
    }

    void aDiagnosisAndAnImportKnowTheirFiles()
    {
        const QString log =
            m_scratch->write("log.txt", "CUDA driver version is insufficient for CUDA runtime version\n");
        const QString trace = m_scratch->write(
            "t.json.gz", gzipped(R"([{"ph":"X","cat":"kernel","name":"k","ts":1,"dur":2,"pid":0,"tid":7}])"));
        runProgram({"doctor", "--log", log, "--project", m_project});
        runProgram({"trace", "summary", trace, "--project", m_project});
        runProgram({"doctor", "--log", "-", "--project", m_project}, readFile(log));
        QCOMPARE(statesOf(rerun(2)) + statesOf(rerun(3)), "UnchangedUnchanged");
        QFile::rename(log, m_scratch->path("far/log.txt"));
        QCOMPARE(rerun(2).repetition().request.settings["log"].toString(), m_scratch->path("far/log.txt"));
        VERIFY_CONTAINS(messageFrom([this] { rerun(4); }), "Run 4 cannot be run again");
    }

    void eachKindHasItsCommand()
    {
        QStringList commands;
        for (const Run& run : Project::open(everyKindPath()).runs().mid(1))
            commands << commandFor(repetitionOf(run)).section(' ', 1);
        QCOMPARE(
            commands,
            (QStringList{
                "doctor --program /data/heat", "trace record --folder /data -- /data/heat",
                "trace record --folder /data -- /data/heat --tuned",
                "align -mum -l 20 -b -c --compare-devices --summary /data/G27.fasta.gz /data/SJM180.fasta.gz",
                "health --duration 20", "devices --watch --interval 0.5 --duration 30", "bench", "bench"}));
    }

    void aCommandGivesTheSettingsThatItWasMadeFrom_data()
    {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"align -mum -r -n -F -L -s -l 9 --threads 1 --gpu-memory 1G --example --summary",
              "bench align --device cpu --effort 0.001",
              "health --duration 1 --plant-fault memory --device 0", "devices --device 0",
              "devices --watch --interval 0.05 --duration 0.1",
              "doctor --env \"A=two $ words;\" --timeout 3"})
            QTest::newRow(command) << command;
    }

    void aCommandGivesTheSettingsThatItWasMadeFrom()
    {
        QFETCH(QString, command);
        const auto run = [this](const QString& words) {
            runTyped("warpbench " + words + " --project " + commandLine({m_project}), withFakeDriver());
        };
        run(command);
        run(commandFor(repetitionOf(Project::open(m_project).run(2))).section(' ', 1));
        const Project project = Project::open(m_project);
        QCOMPARE(project.run(3).request.settings, project.run(2).request.settings);
    }

private:
    Rerun rerun(qint64 id = 1) const { return {Project::open(m_project).run(id), m_project}; }

    std::unique_ptr<Scratch> m_scratch;
    QString m_project;
    QString m_reference;
    QString m_query;
};

QTEST_GUILESS_MAIN(RerunTest)
#include "tst_rerun.moc"
