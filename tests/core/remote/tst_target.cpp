#include "core/remote/remote_shell.h"
#include "core/remote/target.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using remote::Target;

class TargetTest : public QObject {
    Q_OBJECT

private slots:
    void aTargetKeepsItsSpelling()
    {
        for (const char* text : {"ssh://GPU-box", "ssh://me@lab.example@gate.example:2222", "ssh://[::1]:22",
                                 "slurm://", "slurm://me@login?partition=a,b&gpus=a100:2&time=1-12:00:00",
                                 "slurm://login?nodes=gpu[01-16]&jobs=4&sbatch=--comment=a%20b%26c"})
            QCOMPARE(Target::parse(text).toString(), text);
        const Target target = Target::parse(" ssh://me@lab.example@gate.example:2222/ ");
        QCOMPARE(target.user, "me@lab.example");
        QCOMPARE(target.host, "gate.example");
        QCOMPARE(target.port, 2222);
    }

    void whatCouldPassForAnOptionOrACommandIsRefused()
    {
        for (const char* text : {"", "box", "ssh://", "http://box", "ssh://-oProxyCommand=x", "ssh://-l@box",
                                 "ssh://a b", "ssh://$(x)", "ssh://box:0", "ssh://box:65536",
                                 "ssh://box/path", "ssh://box?gpus=1", "slurm://a;b"})
            VERIFY_CONTAINS(messageFrom([&] { Target::parse(text); }), "is not a target");
        QCOMPARE(messageFrom([] { Target::parse("ssh://me:secret@box"); }), "A target takes no password.");
        for (const char* query : {"partition=-x", "gpus=many", "time=0", "time=soon", "nodes=-x", "jobs=0",
                                  "sbatch=script.sh", "sbatch=--array=1-3", "colour=red"})
            QVERIFY2(errorFrom([&] { Target::parse(QString("slurm://box?") + query); }), query);
    }

    void sbatchIsAskedForAGpuOnlyIfTheJobCanUseOne()
    {
        const auto arguments = [](const QString& query, bool usesGpu) {
            return Target::parse("slurm://box?" + query).slurm.arguments(usesGpu).join(' ');
        };
        QCOMPARE(arguments("time=90s", true), "--gres=gpu:1 --time=2");
        QCOMPARE(arguments("time=30", false), "--time=30");
        QCOMPARE(arguments("gpus=0&partition=short", true), "--partition=short");
        QCOMPARE(arguments("gpus=a100:2&sbatch=--mem=8G", false), "--gres=gpu:a100:2 --mem=8G");
    }

    void windowsIsNotToldToShareAConnection()
    {
        const QString old = remote::silentLoginAdvice(true, "OpenSSH_for_Windows_8.1p1, LibreSSL 3.0.2");
        QVERIFY(!old.contains("ControlMaster"));
        VERIFY_CONTAINS(old, "This OpenSSH is 8.1, and SSH_ASKPASS needs 8.4");
        QVERIFY(remote::silentLoginAdvice(false, "OpenSSH_10.0p2 Debian-7, OpenSSL 3.5.1")
                    .endsWith("ControlMaster."));
    }

    void optionsThatMakeNoSenseAreRefusedBeforeConnecting()
    {
        for (const auto& [command, message] :
             {std::pair{"bench --partition short", "--partition needs --on slurm://host."},
              {"bench --on ssh://box --detach", "--detach needs --on slurm://host."},
              {"bench --on slurm://box --detach", "--detach needs a --project"},
              {"bench --on slurm://box --nodes all --trace t.wbtrace", "cannot also be traced"},
              {"doctor --on ssh://box --apply 1", "are for this machine"}}) {
            const Outcome outcome = runProgram(QString(command).split(' '), {}, {"WARPBENCH_SSH=absent-ssh"});
            VERIFY_CONTAINS(outcome.err, message);
            QCOMPARE(outcome.exitCode, 2);
        }
        VERIFY_CONTAINS(runProgram({"devices", "--on", "ssh://box"}, {}, {"WARPBENCH_SSH=absent-ssh"}).err,
                        "Install the OpenSSH client.");
    }
};

QTEST_GUILESS_MAIN(TargetTest)
#include "tst_target.moc"
