#include "core/base/cgroup.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::test;

namespace {

using Files = QList<std::pair<QString, QByteArray>>;

CgroupLimits limitsWith(const Files& files)
{
    const Scratch root;
    for (const auto& [name, content] : files) {
        QDir(root.path()).mkpath(name.section('/', 0, -2));
        root.write(name, content + '\n');
    }
    return CgroupLimits::read(root.path());
}

} // namespace

class ProcessLimitsTest : public QObject {
    Q_OBJECT

private slots:
    /// Slurm sets its limits on the job, and runs the process three groups below that.
    void versionTwoTakesTheLeastOnTheWayUp()
    {
        const CgroupLimits limits = limitsWith(
            {{"proc/self/cgroup", "0::/job_7/step_0/user/task_0"},
             {"proc/self/mountinfo", "35 24 0:30 / /cg rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate"},
             {"cg/job_7/memory.max", "8589934592"},
             {"cg/job_7/step_0/memory.high", "4294967296"},
             {"cg/job_7/step_0/cpu.max", "250000 100000"},
             {"cg/job_7/step_0/user/task_0/memory.max", "max"},
             {"cg/job_7/step_0/user/task_0/cpu.max", "max 100000"},
             {"cg/job_8/memory.max", "1024"}});
        QCOMPARE(limits.memoryBytes, 4ULL << 30);
        QCOMPARE(limits.cores, 2.5);
    }

    /// A container sees its own group at the top of the mount.
    void versionOneInAContainer()
    {
        const CgroupLimits limits = limitsWith(
            {{"proc/self/cgroup", "5:cpuset:/other\n4:memory:/docker/ab\n3:cpu,cpuacct:/docker/ab"},
             {"proc/self/mountinfo",
              "40 30 0:35 /docker/ab /cg/memory ro - cgroup cgroup rw,memory\n"
              "41 30 0:36 /docker/ab /cg/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct"},
             {"cg/memory/memory.limit_in_bytes", "536870912"},
             {"cg/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
             {"cg/cpu,cpuacct/cpu.cfs_period_us", "100000"}});
        QCOMPARE(limits.memoryBytes, 512ULL << 20);
        QCOMPARE(limits.cores, 0.5);
    }

    void noLimitIsNoLimit()
    {
        const CgroupLimits limits =
            limitsWith({{"proc/self/cgroup", "4:memory,cpu:/"},
                        {"proc/self/mountinfo", "40 30 0:35 / /cg rw - cgroup cgroup rw,memory,cpu"},
                        {"cg/memory.limit_in_bytes", "9223372036854771712"},
                        {"cg/cpu.cfs_quota_us", "-1"},
                        {"cg/cpu.cfs_period_us", "100000"}});
        QVERIFY(!limits.memoryBytes && !limits.cores);
        QVERIFY(!limitsWith({}).memoryBytes);
    }

    void aRunOfNNeedsNoMoreMemoryThanWasPlanned()
    {
        const Scratch scratch;
        const QByteArray piece = "ACGTTGCAAGGCTTAACCGGTATATCGCGATTAC";
        const QString reference = scratch.write("r.fa", ">r\n" + QByteArray(5'000'000, 'N') + piece);
        const Outcome outcome = runScript(R"(ulimit -v 280000 && "$0" align -C "$1" "$2")",
                                          {reference, scratch.write("q.fa", ">q\n" + piece)});
        QCOMPARE(outcome.out.simplified(), "> q 5000001 1 34");
    }

    /// Large stacks in a small address space leave room for few threads, or none.
    void aJobUnderUlimitsIsRightOrFailsAndAlwaysEnds()
    {
        const Scratch scratch;
        QByteArray bases(500'000, 'A');
        std::ranges::generate(
            bases, [random = std::mt19937(bases.size())]() mutable { return "ACGT"[random() % 4]; });
        const QString genome = scratch.write("g.fa", ">g\n" + bases);
        const auto under = [&](const QString& limits) {
            return runScript(limits + R"( && timeout 60 "$0" align -C -b -t 64 -maxmatch -l 16 "$1" "$1")",
                             {genome});
        };
        const QByteArray right = under("true").out;
        QVERIFY(under("ulimit -v 800000").out == right);
        for (const int stackKb : {8192, 65'536, 131'072, 262'144, 1'048'576}) {
            const Outcome outcome = under(QString("ulimit -v 500000 -S -s %1").arg(stackKb));
            QVERIFY2(outcome.exitCode == 0 ? outcome.out == right
                                           : outcome.exitCode == 1 && !outcome.err.isEmpty(),
                     qPrintable(QString::number(outcome.exitCode) + outcome.err));
        }
    }
};

QTEST_GUILESS_MAIN(ProcessLimitsTest)
#include "tst_process_limits.moc"
