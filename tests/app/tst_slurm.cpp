// Jobs with --on slurm://, against a real Slurm behind a real sshd.

#include "core/align/result/match_store.h"
#include "core/project/project.h"
#include "tests/support/servers.h"
#include "tests/support/strains.h"

#include <QJsonArray>
#include <QTest>

#include <csignal>

using namespace warpbench;
using namespace warpbench::test;

class SlurmTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (const QString problem = m_server.problem() + m_cluster.problem(); !problem.isEmpty())
            QSKIP(qPrintable(problem));
    }

    void init()
    {
        m_server.setEnvironment(withFakeDriver({m_cluster.setting()}));
        m_cluster.setOpen(true);
        QFile::remove(m_project);
        QFile::remove(m_output);
    }

    /// However a job has ended.
    void cleanup()
    {
        QTRY_COMPARE_WITH_TIMEOUT(m_cluster.queue(), QStringList(), patienceMs);
        QTRY_COMPARE_WITH_TIMEOUT(m_server.processes("worker") + m_server.processes("agent"), QList<qint64>(),
                                  patienceMs);
        QCOMPARE(m_server.cached("jobs"), QStringList());
    }

    void aJobIsCollectedLater()
    {
        m_cluster.setOpen(false);
        const Outcome sent =
            runProgram(set(m_files[1]) + QStringList{"--detach", "--partition", "main", "--slurm-gpus", "2",
                                                     "--time-limit", "1.5h", "--sbatch=--comment=a b;$(c)"});
        VERIFY_CONTAINS(sent.err, "Slurm took it as job ");
        QCOMPARE(sent.exitCode, 0);
        QVERIFY(m_cluster.run("squeue", {"--noheader", "--format=%b"}).endsWith("gpu:2\n"));
        QCOMPARE(m_cluster.run("squeue", {"--noheader", "--format=%P|%l|%k"}), "main|1:30:00|a b;$(c)\n");
        const Outcome waiting = runProgram({"remote", "collect", m_project});
        VERIFY_CONTAINS(waiting.out, "waits in the queue (PartitionDown)");
        QCOMPARE(waiting.exitCode, 4);
        VERIFY_CONTAINS(runProgram({"runs", m_project}).err, "1 job is with Slurm");

        m_cluster.setOpen(true);
        QTRY_COMPARE_WITH_TIMEOUT(m_cluster.queue(), QStringList(), patienceMs);
        QVERIFY(!QFile::exists(m_output));
        VERIFY_CONTAINS(runProgram({"remote", "collect", m_project}).out, "Collected as run 1");
        QCOMPARE(readFile(m_output), expectedOutput());
        const Run run = Project::open(m_project).run(1);
        VERIFY_CONTAINS(run.environment["target"].toString(), "slurm://box?partition=main&gpus=2");
        QVERIFY(run.environment["slurm_jobs"].toString().toInt() > 0);
        QCOMPARE(runProgram({"remote", "collect", m_project}).out,
                 "No Slurm job is waiting to be collected.\n");
    }

    void aJobOutlivesItsConnectionAndItsTerminal_data()
    {
        QTest::addColumn<bool>("dropsConnection");
        QTest::newRow("connection") << true;
        QTest::newRow("terminal") << false;
    }

    void aJobOutlivesItsConnectionAndItsTerminal()
    {
        QFETCH(bool, dropsConnection);
        Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, set("remote:" + pipe.path()));
        kill(static_cast<pid_t>(dropsConnection ? m_server.clients().at(0) : process.processId()),
             dropsConnection ? SIGKILL : SIGHUP);
        const QString said = outcomeOf(process).err;
        QCOMPARE(said.contains("The connection to box was lost.") && said.contains("The job is not lost."),
                 dropsConnection);
        QTRY_VERIFY_WITH_TIMEOUT(m_server.processes("agent").isEmpty(), patienceMs);
        QVERIFY(QTest::qWaitFor(
            [&, isSent = false]() mutable { return isSent = isSent || pipe.tryToSend(readFile(m_files[1])); },
            patienceMs));
        QCOMPARE(runProgram({"remote", "collect", m_project, "--wait"}).exitCode, 0);
        QCOMPARE(readFile(m_output), expectedOutput());
    }

    void aJobThatNoProjectCouldCollectEndsWithItsConnection()
    {
        const Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, {"align", "-C", "--on", "slurm://box", m_files[0], "remote:" + pipe.path()});
        killProcess(m_server.clients().at(0));
        VERIFY_CONTAINS(outcomeOf(process).err, "The connection to box was lost.");
    }

    void cancelUsesScancel()
    {
        const Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, set("remote:" + pipe.path()));
        const QString id = m_cluster.run("squeue", {"--noheader", "--format=%i"}).trimmed();
        VERIFY_CONTAINS(runProgram({"remote", "collect", m_project}).out,
                        "Another Warpbench on this computer is waiting for it");
        interrupt(process);
        QCOMPARE(outcomeOf(process).exitCode, 130);
        QTRY_COMPARE_WITH_TIMEOUT(
            m_cluster.run("squeue", {"--noheader", "--states=all", "--format=%T", "--jobs", id}),
            "CANCELLED\n", patienceMs);

        m_cluster.setOpen(false);
        QCOMPARE(runProgram(set(m_files[1]) + QStringList{"--detach"}).exitCode, 0);
        VERIFY_CONTAINS(runProgram({"remote", "cancel", m_project, "zz"}).err,
                        "'zz' does not identify exactly one job");
        VERIFY_CONTAINS(runProgram({"remote", "cancel", m_project, "all"}).out, "Cancelled");
        QVERIFY(Project::open(m_project).submissions().isEmpty());
    }

    void aSubmissionThatBreaksOffLeavesNoJob_data() { aJobOutlivesItsConnectionAndItsTerminal_data(); }

    void aSubmissionThatBreaksOffLeavesNoJob()
    {
        QFETCH(bool, dropsConnection);
        QFile::setPermissions(m_scratch.write("sbatch", "#!/bin/sh\nsleep 1; exec /usr/bin/sbatch \"$@\"\n"),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_server.setEnvironment({m_cluster.setting(), "PATH=" + m_scratch.path() +
                                                          ":/usr/bin:" + QFileInfo(programPath()).path()});
        m_cluster.setOpen(false);
        QProcess process;
        startProgram(process, set(m_files[1]) + m_files.sliced(1) + m_files.sliced(1));
        QTRY_VERIFY_WITH_TIMEOUT(!m_cluster.queue().isEmpty(), patienceMs);
        if (dropsConnection)
            killProcess(m_server.clients().at(0));
        else
            interrupt(process);
        QCOMPARE(outcomeOf(process).exitCode, dropsConnection ? 1 : 130);
        QTRY_VERIFY_WITH_TIMEOUT(m_server.processes("agent").isEmpty(), patienceMs);
        QVERIFY(Project::open(m_project).submissions().isEmpty());
    }

    /// Slurm ends a job at its time limit as scancel does.
    void aRecordingThatSlurmEndsIsKept()
    {
        QCOMPARE(runProgram({"trace", "record", "--on", "slurm://box", "--project", m_project, "--detach",
                             "--", "sh", "-c", "echo begun; touch begun; sleep 600"})
                     .exitCode,
                 0);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_server.home("begun")), patienceMs);
        m_cluster.run("scancel", {"--partition=main"});
        VERIFY_CONTAINS(runProgram({"remote", "collect", m_project, "--wait"}).err,
                        "output ended with:\nbegun");
        VERIFY_CONTAINS(Project::open(m_project).run(1).notices.back().text, "cut short");
    }

    void collectingReportsABadResultAndSparesANewerFile()
    {
        runProgram(set(m_files[1]) + QStringList{"--detach"});
        m_scratch.write(QFileInfo(m_output).fileName(), "newer");
        runProgram(
            {"trace", "record", "--on", "slurm://box", "--project", m_project, "--detach", "--", "false"});
        const Outcome outcome = runProgram({"remote", "collect", m_project, "--wait"});
        VERIFY_CONTAINS(outcome.out, "Collected as run 2: The program ended with code 1");
        QCOMPARE(outcome.exitCode, 1);
        VERIFY_CONTAINS(outcome.err, "The output is in " + m_scratch.path("runs-"));
        QCOMPARE(readFile(m_output), "newer");
    }

    void aJobThatIsKilledOrRefusedSaysWhy()
    {
        const Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, set("remote:" + pipe.path()));
        const QString id = m_cluster.run("squeue", {"--noheader", "--format=%i"}).trimmed();
        m_cluster.run("scancel", {id});
        VERIFY_CONTAINS(outcomeOf(process).err,
                        "On box: Slurm's job " + id + " was cancelled by a user or an administrator.");

        const Outcome refused = runProgram(set(m_files[1]) + QStringList{"--partition", "absent"});
        VERIFY_CONTAINS(refused.err, "On box: sbatch refused: invalid partition");
        QCOMPARE(refused.exitCode, 1);
        QVERIFY(Project::open(m_project).submissions().isEmpty());
        QVERIFY(!QFile::exists(m_output));
    }

    void somebodyElsesProjectChoosesNoHostAndNoFile()
    {
        QCOMPARE(runProgram(set(m_files[1]) + QStringList{"--detach"}).exitCode, 0);
        const QStringList other{"WARPBENCH_DATA=" + m_scratch.path("other")};
        const Outcome asked = runProgram({"remote", "collect", m_project, "--wait"}, "n\n", other);
        VERIFY_CONTAINS(asked.err, "This would connect to slurm://box.");
        QCOMPARE(asked.exitCode, 1);
        VERIFY_CONTAINS(runProgram({"remote", "collect", m_project, "--wait"}, "y\n", other).err,
                        "The output is in " + m_scratch.path("runs-"));
        QVERIFY(!QFile::exists(m_output));
    }

    void manyQueryFilesComeBackAsOneResult_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("mummer") << "align -b -mum";
        QTest::newRow("delta") << "align --gapped";
        QTest::newRow("SAM") << "align --gapped --format sam";
        QTest::newRow("map") << "map";
        QTest::newRow("map reads as SAM") << "map -ax map-ont";
    }

    void manyQueryFilesComeBackAsOneResult()
    {
        QFETCH(QString, flags);
        const QStringList command = flags.split(' ') + QStringList{"-C", "--project", m_project} + m_files;
        const Outcome local = runProgram(command);
        const Outcome shared = runProgram(command + QStringList{"--on", "slurm://box", "--max-jobs", "3"});
        QVERIFY2(shared.err.contains(QRegularExpression(R"(as jobs \d+-\d+\.)")), qPrintable(shared.err));
        QCOMPARE(shared.out, local.out);

        const Project project = Project::open(m_project);
        const Run whole = project.run(1);
        Run joined = project.run(2);
        joined.result["timings"] = whole.result["timings"];
        QCOMPARE(joined.result, whole.result);
        QCOMPARE(joined.bulk, whole.bulk);
        QCOMPARE(joined.name, whole.name);
        QCOMPARE(joined.request.settings, whole.request.settings);
        QCOMPARE(joined.toJson()["inputs"], whole.toJson()["inputs"]);
        const align::MatchSet expected = align::loadMatchSet(project, whole);
        const align::MatchSet found = align::loadMatchSet(project, joined);
        QVERIFY(expected.matches.size() >= 10);
        QVERIFY(std::ranges::equal(found.matches, expected.matches));
        QCOMPARE(found.query.starts, expected.query.starts);
        QVERIFY(std::ranges::equal(found.alignments, expected.alignments, {}, &genome::Alignment::letters,
                                   &genome::Alignment::letters));
        QCOMPARE(found.referenceBlocks, expected.referenceBlocks);
        QCOMPARE(project.blocks(2, "gapped.is_one_to_one"), project.blocks(1, "gapped.is_one_to_one"));
    }

    void jobsShareThePairsOfGenomes()
    {
        const Scratch folder;
        QRandomGenerator random(30);
        const QByteArray parent = randomBases(random, 20'000);
        for (int number = 0; number < 24; ++number)
            folder.write(QString("%1.fa").arg(number),
                         asFasta({Strain(random, parent, 0.001 * (number - number % 2)).bases}));
        folder.write("copy.fa", readFile(folder.path("3.fa")));
        folder.write("bad.fa", "not a sequence\n");
        const QStringList command{"identity", "--device", "cpu", folder.path()};
        const Outcome local = runProgram(command);
        QCOMPARE(local.out.count('\n'), 301);
        for (const QString jobs : {"2", "3"}) {
            const Outcome shared =
                runProgram(command + QStringList{"--on", "slurm://box", "--max-jobs", jobs});
            QVERIFY2(shared.err.contains(QRegularExpression(R"(as jobs \d+-\d+\.)")), qPrintable(shared.err));
            QCOMPARE(shared.out, local.out);
            QCOMPARE(shared.err.count("bad.fa is left out"), 1);
            QCOMPARE(shared.exitCode, 1);
        }
        QCOMPARE(runProgram(command + QStringList{"--on", "ssh://box"}).out, local.out);
    }

    void oneBadFileEndsAllTheJobs()
    {
        const Pipe pipe(m_scratch);
        const QString bad = m_scratch.write("bad.fa", "not a sequence\n");
        VERIFY_CONTAINS(runProgram(set("remote:" + pipe.path()) + QStringList{bad, "--threads", "1"}).err,
                        "On box: " + bad);
        QVERIFY(Project::open(m_project).runs().isEmpty());
    }

    void theLoginNodeNeedsNoSsh()
    {
        const Outcome outcome = runProgram({"align", "-C", "--on", "slurm://", m_files[0], m_files[1]}, {},
                                           {m_cluster.setting(), "WARPBENCH_SSH=false"});
        QCOMPARE(outcome.out, expectedOutput());
    }

    /// The cluster binds a job to its CPUs, and kills one that passes its memory, of which it gives 2 MiB
    /// unasked.
    void aJobAsksForTheCpusAndMemoryThatItNeeds()
    {
        m_server.setEnvironment(withFakeDriver({m_cluster.setting(), "FAKE_CUDA_MIB=64"}));
        const QStringList test{"health", "--duration", "4s", "--on", "slurm://box"};
        QCOMPARE(runProgram(test).exitCode, 0);
        QCOMPARE(runProgram(test + QStringList{"--sbatch=--mem-per-cpu=2M"}).exitCode, 1);
        const Outcome cpus =
            runProgram({"trace", "record", "--on", "slurm://box", "--slurm-gpus", "2", "--project", m_project,
                        "--", "sh", "-c", "echo $SLURM_CPUS_PER_TASK $SLURM_MEM_PER_NODE"});
        VERIFY_CONTAINS(cpus.out, "2 14400");
    }

    void everyGpuOfEachNodeIsTested()
    {
        const SlurmCluster cluster(2);
        QCOMPARE(cluster.problem(), "");
        m_server.setEnvironment(withFakeDriver({cluster.setting(), "FAKE_CUDA_DEVICES=l4*2"}));
        cluster.setOnNode("n2", "FAKE_GPU_CHANGES=1.skip=runChains");
        const Outcome outcome =
            runProgram({"health", "--duration", "1s", "--on", "slurm://box", "--nodes", "all", "--json"});
        const QJsonValue nodes = jsonOf(outcome).value("result")["nodes"];
        QCOMPARE(nodes[0]["state"], "fine");
        VERIFY_CONTAINS(nodes[1]["reason"].toString(), "GPU 1 (PCI 0000:34:00.0");
        QCOMPARE(cluster.run("scontrol", {"show", "jobs"}).count("gpu:2"), 2);
    }

    void nodesThatDifferArePointedOut()
    {
        const SlurmCluster cluster(5);
        QCOMPARE(cluster.problem(), "");
        m_server.setEnvironment(withFakeDriver({cluster.setting(), "FAKE_CUDA_DEVICES=l4"}));
        cluster.setOnNode("n3", "FAKE_GPU_CHANGES=0.memory_mib=16384");
        cluster.setOnNode("n4", "FAKE_CUDA_FAIL=cuInit=803");
        cluster.run("scontrol", {"update", "NodeName=n5", "State=DRAIN", "Reason=repair"});
        const auto statesOf = [&](const QString& command) {
            QStringList states;
            const Outcome outcome = runProgram(
                command.split(' ') + QStringList{"--on", "slurm://box", "--project", m_project, "--json"});
            for (const QJsonValue node : jsonOf(outcome).value("result")["nodes"].toArray())
                states << node["host"].toString() + ' ' + node["state"].toString();
            return states.join(", ") + QString(": %1").arg(outcome.exitCode);
        };
        QCOMPARE(statesOf("health --duration 1s --nodes all"),
                 "n1 fine, n2 fine, n3 mismatched, n4 failed, n5 failed: 1");
        QCOMPARE(statesOf("doctor --nodes n[1-2],n4").section(", ", -1), "n4 failed: 1");
        VERIFY_CONTAINS(statesOf("bench triad --effort 0.01 --nodes n1,n4"), "n4 failed");
        const QString table = runProgram({"runs", m_project, "1"}).out;
        for (const char* part :
             {"3 of 5 stand out", "Memory for CUDA 16,384 MiB", "Slurm lists it as drained"})
            VERIFY_CONTAINS(table, part);
    }

private:
    static constexpr int patienceMs = 60'000;

    QStringList set(const QString& query) const
    {
        return {"align",   "-C", "--on",   "slurm://box", "--project",
                m_project, "-o", m_output, m_files[0],    query};
    }

    QByteArray expectedOutput() const { return runProgram({"align", "-C", m_files[0], m_files[1]}).out; }

    /// Until the command has heard that Slurm took it, and it runs.
    void startStuckJob(QProcess& process, const QStringList& command)
    {
        startProgram(process, command);
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(patienceMs));
        QTRY_COMPARE_WITH_TIMEOUT(m_server.processes("worker").size(), 1, patienceMs);
    }

    SshServer m_server;
    SlurmCluster m_cluster{1};
    Scratch m_scratch;
    QStringList m_files = writeGenomes(m_scratch, 5);
    QString m_project = m_scratch.path("runs.wbproj");
    QString m_output = m_scratch.path("out's put.mums");
};

QTEST_GUILESS_MAIN(SlurmTest)
#include "tst_slurm.moc"
