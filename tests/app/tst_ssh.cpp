// Jobs with --on ssh://, against a real sshd.

#include "core/project/project.h"
#include "tests/support/servers.h"
#include "tests/support/traces.h"

#include <QDir>
#include <QTest>

#include <csignal>

using namespace warpbench;
using namespace warpbench::test;

class SshTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!m_server.problem().isEmpty())
            QSKIP(qPrintable(m_server.problem()));
    }

    void init()
    {
        m_server.setEnvironment(withFakeDriver());
        QFile::remove(m_project);
    }

    /// However a job has ended.
    void cleanup()
    {
        QTRY_COMPARE_WITH_TIMEOUT(m_server.processes("worker") + m_server.processes("agent"), QList<qint64>(),
                                  patienceMs);
        QCOMPARE(m_server.cached("jobs"), QStringList());
    }

    void anAlignmentGivesTheLocalBytes_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("target");
        QTest::newRow("mummer") << "-b -c -maxmatch" << "ssh://box";
        QTest::newRow("delta") << "--gapped" << "ssh://box";
        QTest::newRow("SAM, through a jump host") << "--gapped --format sam" << "ssh://behind";
    }

    void anAlignmentGivesTheLocalBytes()
    {
        QFETCH(QString, flags);
        QFETCH(QString, target);
        const QStringList command = QStringList{"align", "-C"} + flags.split(' ') + m_files;
        const Outcome local = runProgram(command);
        const Outcome remote = runProgram(command + QStringList{"--on", target});
        QCOMPARE(remote.err, local.err);
        QCOMPARE(remote.exitCode, 0);
        QVERIFY(local.out.size() > 200);
        QCOMPARE(remote.out, local.out);
    }

    void aKernelTakesItsHeadersAlongAndItsOutputKeepsItsFormat()
    {
        m_scratch.write("size.h", "constexpr int size = 48;");
        const QString path = m_scratch.write("k.cu", "#include \"size.h\"\n"
                                                     "__global__ void k(int* p) { __shared__ int s[size]; "
                                                     "s[*p] = 1; __syncthreads(); *p = s[p[1]]; }");
        const QJsonObject json = jsonOf(runProgram({"kernel", "build", path, "--on", "ssh://box", "--json"}));
        QCOMPARE(json["kernels"][0]["shared_bytes"], 192);

        const QString cache =
            m_scratch.write("cache.json", "{\"tune_params_keys\": [\"x\"], \"tune_params\": {\"x\": [7]}, "
                                          "\"cache\": {\"7\": {\"x\": 7, \"time\": 1}}}");
        runProgram(
            {"kernel", "tune", "--replay", cache, "-o", m_scratch.path("best.h"), "--on", "ssh://box"});
        VERIFY_CONTAINS(readFile(m_scratch.path("best.h")), "#define x 7");
    }

    void theRunRecordsWhereItRanAndIsRepeatedThere()
    {
        const QStringList command =
            QStringList{"align", "-C", "--gapped", "--project", m_project, "-o", m_scratch.path("out.paf")} +
            m_files;
        QCOMPARE(runProgram(command).exitCode, 0);
        QCOMPARE(runProgram(command + QStringList{"--on", "ssh://box"}).exitCode, 0);
        const Project project = Project::open(m_project);
        const Run remote = project.run(2);
        QCOMPARE(remote.environment["target"], "ssh://box");
        QCOMPARE(remote.request.settings, project.run(1).request.settings);
        QCOMPARE(remote.toJson()["inputs"], project.run(1).toJson()["inputs"]);
        QCOMPARE(project.blocks(2, "gapped.edit"), project.blocks(1, "gapped.edit"));
        VERIFY_CONTAINS(runProgram({"runs", m_project, "2"}).out, "ssh://box");
        VERIFY_CONTAINS(runProgram({"report", m_project, "2", "--format", "md", "-o", "-"}).out,
                        "warpbench align --on ssh://box");
        QVERIFY(!runProgram({"report", m_project, "2", "--anonymous", "--format", "json", "-o", "-"})
                     .out.contains("box"));

        VERIFY_CONTAINS(runProgram({"again", m_project}, "n\n").err,
                        "It runs on ssh://box, which the project names");
        QCOMPARE(
            jsonOf(runProgram({"again", m_project, "2", "--yes", "--json"})).value("environment")["target"],
            "ssh://box");
        QVERIFY(jsonOf(runProgram({"again", m_project, "2", "--on", "local", "--json"}))
                    .value("environment")["target"]
                    .isUndefined());
        QCOMPARE(project.runs().size(), 4);
    }

    void aMappingComesBackAsBamWithItsIndex()
    {
        for (const char* target : {"local", "ssh://box"}) {
            const QString path = m_scratch.path(QString(target).left(3) + ".bam");
            const QStringList where =
                target == QString("local") ? QStringList() : QStringList{"--on", target};
            const Outcome outcome =
                runProgram(QStringList{"map", "-C", m_files[0], m_files[1], "-o", path} + where);
            QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.err));
        }
        for (const QString& extension : QStringList{".bam", ".bam.bai"})
            QCOMPARE(readFile(m_scratch.path("ssh" + extension)),
                     readFile(m_scratch.path("loc" + extension)));
    }

    void variantsComeBackWithTheirIndexAndTables()
    {
        for (const QString& name : QStringList{"here", "there"}) {
            const Outcome outcome = runProgram(
                QStringList{"variants", "-C", "--json", m_files[0], m_files[1], "-o",
                            m_scratch.path(name + ".vcf.gz"), "--callable", m_scratch.path(name + ".bed")} +
                (name == "here" ? QStringList() : QStringList{"--on", "ssh://box"}));
            QVERIFY2(jsonOf(outcome).value("result")["events"].isArray(), qPrintable(outcome.err));
        }
        for (const QString& extension : QStringList{".vcf.gz", ".vcf.gz.tbi", ".bed"})
            QCOMPARE(readFile(m_scratch.path("there" + extension)),
                     readFile(m_scratch.path("here" + extension)));
    }

    void aFileIsSentOnceWhateverItIsCalled()
    {
        const QByteArray content = readFile(m_files[1]) + ">more\nACGT\n";
        const auto align = [&](const QString& query, const QByteArray& input = {}) {
            return runProgram({"align", "-C", "--on", "ssh://box", m_files[0], query}, input).out;
        };
        align(m_files[1]);
        const QStringList before = m_server.cached("inputs");
        const QByteArray expected = align(m_scratch.write("first.fa", content));
        VERIFY_CONTAINS(expected, "> more");
        QStringList added = m_server.cached("inputs");
        added.removeIf([&](const QString& key) { return before.contains(key); });
        QCOMPARE(added.size(), 1);
        const QString copy = m_server.home(".cache/warpbench/inputs/" + added.front() + "/content");
        const QDateTime sent = QFileInfo(copy).lastModified();

        QCOMPARE(align(m_scratch.write("second.fa", content)), expected);
        QCOMPARE(align("-", content), expected);
        QCOMPARE(QFileInfo(copy).lastModified(), sent);
        VERIFY_CONTAINS(align(m_scratch.write("first.fa", content + ">changed\nACGT\n")), "> changed");
    }

    void filesMayBeThereAlreadyAndStayThere()
    {
        QFile::copy(m_files[0], m_server.home("own.fa"));
        const QByteArray expected = runProgram({"align", "-C", m_files[0], m_files[1]}).out;
        const Outcome unmarked = runProgram({"align", "-C", "--on", "ssh://box", "own.fa", m_files[1]});
        QCOMPARE(unmarked.out, expected);
        VERIFY_CONTAINS(unmarked.err, "own.fa is not on this computer");

        QCOMPARE(runProgram({"align", "-C", "--on", "ssh://box", "remote:~/own.fa", m_files[1], "-o",
                             "remote:kept.mums", "--project", m_project})
                     .err,
                 "");
        QCOMPARE(readFile(m_server.home("kept.mums")), expected);
        QCOMPARE(Project::open(m_project).run(1).inputs[0].path, "remote:" + m_server.home("own.fa"));
        QCOMPARE(runProgram({"again", m_project, "--yes"}).exitCode, 0);
        VERIFY_CONTAINS(runProgram({"again", m_project, "--on", "local"}).err, "The input remote:");

        VERIFY_CONTAINS(runProgram({"align", "--on", "ssh://box", "absent.fa", m_files[1]}).err,
                        "There is no file absent.fa, here or on box.");
        VERIFY_CONTAINS(
            runProgram({"align", "--on", "ssh://box", "own.fa", m_files[1], "-o", "remote:own.fa"}).err,
            "is an input");
        const QString bad = m_scratch.write("bad.fa", "not a sequence\n");
        const Outcome refused = runProgram({"align", "--on", "ssh://box", m_files[0], bad});
        VERIFY_CONTAINS(refused.err, "On box: " + bad);
        QCOMPARE(refused.exitCode, 1);
    }

    void pathsAndArgumentsStayText()
    {
        const QString odd = "-a b;'\"$(touch hit)`touch hit`*%s\\ü\n.fa";
        const QString output = m_scratch.path("out " + odd);
        QFile::copy(m_files[0], m_server.home(odd));
        const Outcome outcome = runProgram({"align", "-C", "--on", "ssh://box", "remote:" + odd,
                                            m_scratch.write(odd, readFile(m_files[1])), "-o", output});
        QCOMPARE(outcome.err, "");
        QCOMPARE(readFile(output), runProgram({"align", "-C", m_files[0], m_files[1]}).out);

        const QString script =
            m_scratch.write("say it.sh", "#!/bin/sh\nprintf '[%s]' \"$1\" \"$WORD\" \"$PWD\"; exit 7\n");
        const Outcome said = runProgram({"trace", "record", "--on", "ssh://box", "--env", "WORD=" + odd,
                                         "--project", m_project, "--", "local:" + script, odd});
        QCOMPARE(QString::fromUtf8(said.out),
                 QString("[%1][%1][%2]").arg(odd, QDir::cleanPath(m_server.home())));
        QCOMPARE(said.exitCode, 7);
        QVERIFY(!QFile::exists(m_server.home("hit")));
    }

    void aProgramsOutputComesWholeAndItsFilesAreNotKeptChanged()
    {
        const QByteArray content = QByteArray("\xff\xfe lines\n").repeated(100'000);
        const QString file = "local:" + m_scratch.write("data", content);
        const auto record = [&](const QString& script) {
            return runProgram({"trace", "record", "--on", "ssh://box", "--folder", "~", "--project",
                               m_project, "--", "sh", "-c", script, file})
                .out;
        };
        record(R"(chmod u+w "$0"; echo more >>"$0")");
        QVERIFY(record(R"(cat "$0")") == content);
        QCOMPARE(runProgram({"again", m_project, "--on", "local", "--yes", "--quiet"}).exitCode, 0);
    }

    void everyKindOfJobRunsThere()
    {
        m_server.setEnvironment(withFakeDriver({"FAKE_CUDA_MIB=16", "WARPBENCH_CUPTI=" + fakeCuptiPath()}));
        const auto run = [&](const QString& command, const QStringList& more = {}) {
            return runProgram(command.split(' ') + QStringList{"--on", "ssh://box", "--project", m_project} +
                              more);
        };
        VERIFY_CONTAINS(run("devices").out, "16 MiB");
        QCOMPARE(run("devices --watch --interval 0.1s --duration 0.2s").out.count('\n'), 4);
        QCOMPARE(run("bench triad --effort 0.01", {"--trace", m_scratch.path("bench.wbtrace")}).exitCode, 0);
        QCOMPARE(Project::open(m_scratch.path("bench.wbtrace")).run(1).request.kind, "trace");
        VERIFY_CONTAINS(run("health --duration 1s --plant-fault memory").err,
                        "The GPU failed the health test.");
        QCOMPARE(jsonOf(run("doctor --json"))["name"], "Diagnosis of box");
        const QString file = m_scratch.path("own.wbtrace");
        VERIFY_CONTAINS(run("trace record", {"-o", file, "--", fakeProgramPath(), "start", "calls"}).err,
                        "4 calls (1 failed)");
        QCOMPARE(linesOf(SavedTrace(file).trace, trace::Kind::DriverCall), QStringList{"cuMemFree_v2"});

        QStringList kinds;
        for (const Run& saved : Project::open(m_project).runs())
            kinds << saved.request.kind + '@' + saved.environment["target"].toString().section('/', -1);
        QCOMPARE(kinds.join(' '),
                 "devices@box devices@box bench@box trace@box health@box doctor@box trace@box");
    }

    void aMachineWithNoGpuSaysSoByName()
    {
        m_server.setEnvironment(withFakeDriver({"FAKE_CUDA_FAIL=cuInit=100"}));
        const Outcome outcome = runProgram({"devices", "--on", "ssh://box"});
        VERIFY_CONTAINS(outcome.err, "On box: ");
        VERIFY_CONTAINS(outcome.err, "'warpbench doctor --on ssh://box'");
        QCOMPARE(outcome.exitCode, 3);
    }

    void cancelEndsTheWorker()
    {
        const Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, pipe);
        interrupt(process);
        QCOMPARE(outcomeOf(process).exitCode, 130);
        QCOMPARE(Project::open(m_project).runs().size(), 1);
    }

    void anInterruptedRecordingIsKept_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("devices") << QStringList{"devices", "--watch"};
        QTest::newRow("trace") << QStringList{"trace", "record", "--", "sh", "-c", "echo begun; sleep 600"};
    }

    void anInterruptedRecordingIsKept()
    {
        QFETCH(QStringList, command);
        QProcess process;
        startProgram(process, command.first(2) + QStringList{"--on", "ssh://box", "--project", m_project} +
                                  command.sliced(2));
        QVERIFY(process.waitForReadyRead(patienceMs));
        interrupt(process);
        outcomeOf(process);
        QCOMPARE(Project::open(m_project).run(1).request.kind, command.front());
    }

    void aFaultIsNamedAndLosesNothing_data()
    {
        QTest::addColumn<QString>("victim");
        QTest::addColumn<int>("signal");
        QTest::addColumn<QString>("message");
        QTest::newRow("dropped connection") << "ssh" << SIGKILL << "The connection to box was lost.";
        QTest::newRow("silent connection")
            << "ssh" << SIGSTOP << "The connection to box was lost. It has not answered for";
        QTest::newRow("killed worker") << "worker" << SIGKILL << "On box: The job's process was ended by";
        QTest::newRow("terminated agent") << "agent" << SIGTERM << "The connection to box was lost.";
    }

    void aFaultIsNamedAndLosesNothing()
    {
        QFETCH(QString, victim);
        QFETCH(int, signal);
        QFETCH(QString, message);
        const Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, pipe);
        kill(static_cast<pid_t>((victim == "ssh" ? m_server.clients() : m_server.processes(victim)).at(0)),
             signal);
        const Outcome outcome = outcomeOf(process);
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(Project::open(m_project).runs().size(), 1);
        QCOMPARE(readFile(m_scratch.path("earlier.mums")), "> earlier\n");
    }

    /// As when a laptop is shut: the connection stays open, and nothing more comes.
    void aClientThatFallsSilentLeavesNoWorker()
    {
        const Pipe pipe(m_scratch);
        QProcess process;
        startStuckJob(process, pipe);
        kill(static_cast<pid_t>(process.processId()), SIGSTOP);
        QTRY_VERIFY_WITH_TIMEOUT(m_server.processes("worker").isEmpty(), patienceMs);
        kill(static_cast<pid_t>(process.processId()), SIGCONT);
        VERIFY_CONTAINS(outcomeOf(process).err, "The connection to box was lost.");
    }

    void aHostThatCannotBeTrustedOrReachedIsRefused()
    {
        const Outcome unknown = runProgram({"devices", "--on", "ssh://stranger"});
        VERIFY_CONTAINS(unknown.err, "Cannot connect to stranger. Host key verification failed.");
        VERIFY_CONTAINS(unknown.err, "Run 'ssh stranger' once");
        QVERIFY(!QFile::exists(m_server.folder().path("other-hosts")));
        VERIFY_CONTAINS(runProgram({"devices", "--on", "ssh://nowhere"}).err, "Connection refused");
        VERIFY_CONTAINS(runProgram({"devices", "--on", "ssh://nobody-at-all@box"}).err, "Permission denied");
    }

    void warpbenchIsCopiedWhereItIsMissingOrAnotherVersion()
    {
        m_server.setEnvironment({}, false);
        const QStringList command{"align", "-C", m_files[0], m_files[1]};
        const QStringList remote = command + QStringList{"--on", "ssh://box"};
        VERIFY_CONTAINS(runProgram(remote).err,
                        "box does not have Warpbench.\n'warpbench remote install ssh://box' copies it");
        QDir().mkpath(m_server.home(".local/bin"));
        QFile::setPermissions(
            m_server.folder().write("home/.local/bin/warpbench", "#!/bin/sh\necho warpbench 0.0.1\n"),
            QFile::ReadOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(runProgram(remote).err, "box has a different version of Warpbench (0.0.1)");

        VERIFY_CONTAINS(runProgram({"remote", "install", "ssh://box", "--archive", m_files[0]}).err,
                        "could not be set up on box. tar:");
        QCOMPARE(m_server.cached("builds"), QStringList());
        QCOMPARE(runProgram({"remote", "install", "ssh://box"}).err, "warpbench: box can now take jobs.\n");
        QCOMPARE(runProgram(remote).out, runProgram(command).out);
        QCOMPARE(m_server.cached("builds").size(), 1);
    }

private:
    static constexpr int patienceMs = 60'000;

    /// After one that has left a run.
    void startStuckJob(QProcess& process, const Pipe& pipe)
    {
        runProgram({"align", "-C", m_files[0], m_files[1], "--project", m_project});
        startProgram(process,
                     {"align", "-C", "--on", "ssh://box", m_files[0], "remote:" + pipe.path(), "--project",
                      m_project, "-o", m_scratch.write("earlier.mums", "> earlier\n")},
                     {"WARPBENCH_SSH_TIMEOUT=4s"});
        QTRY_COMPARE_WITH_TIMEOUT(m_server.processes("worker").size(), 1, patienceMs);
    }

    SshServer m_server;
    Scratch m_scratch;
    QStringList m_files = writeGenomes(m_scratch, 2);
    QString m_project = m_scratch.path("runs.wbproj");
};

QTEST_GUILESS_MAIN(SshTest)
#include "tst_ssh.moc"
