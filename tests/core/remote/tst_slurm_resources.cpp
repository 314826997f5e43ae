#include "core/remote/agent/slurm_output.h"
#include "core/remote/agent/slurm_resources.h"

#include <QTest>

using namespace warpbench::remote;
using Work = Needs::Work;

namespace {

QString asked(const Needs& needs, const QString& query = {},
              const QStringList& lines = {"a|idle|gpu*|gpu:a100:8(S:0-1)|64|1000000"})
{
    const QList<Node> nodes = readNodes(lines, false).known.values();
    const SlurmOptions options = withGpusFor(needs, Target::parse("slurm://box?" + query).slurm, nodes);
    return (resourceArguments(needs, options, nodes) + options.arguments(needs.usesGpu)).join(' ');
}

} // namespace

class SlurmResourcesTest : public QObject {
    Q_OBJECT

private slots:
    void aJobAsksForWhatItsInputsNeed()
    {
        constexpr double gibibyte = 1 << 30;
        QCOMPARE(asked({Work::Inputs, true, false, 0, gibibyte}),
                 "--cpus-per-task=8 --mem=20480M --gres=gpu:1");
        QCOMPARE(asked({Work::Inputs, false, false, 0, gibibyte}), "--cpus-per-task=16 --mem=36864M");
        QCOMPARE(asked({Work::Inputs, false, false, 100, 100 * gibibyte}),
                 "--cpus-per-task=64 --mem=900000M");
        QCOMPARE(asked({Work::Program}), "--cpus-per-task=8 --mem=112500M --gres=gpu:1");
    }

    void aTestOfAllGpusAsksForThemAll()
    {
        QCOMPARE(asked({Work::Machine, true, true}), "--cpus-per-task=32 --mem=32768M --gres=gpu:8");
        QCOMPARE(asked({Work::Machine, true, true}, "gpus=2"), "--cpus-per-task=8 --mem=8192M --gres=gpu:2");
    }

    void whatTheUserAsksForStands()
    {
        QCOMPARE(asked({Work::Inputs, false}, "sbatch=--mem-per-cpu=1G&sbatch=--cpus-per-task=3"),
                 "--mem-per-cpu=1G --cpus-per-task=3");
        QCOMPARE(asked({Work::Inputs, false}, "sbatch=--mem-bind=local"),
                 "--cpus-per-task=16 --mem=4096M --mem-bind=local");
    }

    void noMoreIsAskedThanANodeHas()
    {
        QCOMPARE(asked({Work::Inputs}, {}, {"a|idle|p|gpu:2|2|1", "b|idle|p|(null)|128|1"}),
                 "--cpus-per-task=1 --gres=gpu:1");
    }

    void aNodesGpusAreCounted()
    {
        for (const auto& [resources, count] : {std::pair{"gpu:4", 4},
                                               {"gpu:2080:8(S:0-1)", 8},
                                               {"gpu:a100:2(S:0),gpu:1g.5gb:7(S:1),shard:16", 9},
                                               {"gpu:tesla:no_consume:2", 2},
                                               {"mps:400", 0},
                                               {"(null)", 0}})
            QCOMPARE(readNodes({QString("n|idle|p|%1|8|100").arg(resources)}, false).known.first().gpus,
                     count);
    }
};

QTEST_GUILESS_MAIN(SlurmResourcesTest)
#include "tst_slurm_resources.moc"
