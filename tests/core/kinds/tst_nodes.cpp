// Nodes held against one another. Repeats of the benchmarks on one H100 stand for healthy ones.

#include "core/bench/results.h"
#include "core/kinds/kinds.h"
#include "core/kinds/nodes/survey.h"
#include "core/project/project.h"
#include "core/report/anonymiser.h"
#include "core/report/plain_text.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

class NodesTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_outcomes.clear();
        for (qint64 id = 1; id <= 7; ++id)
            m_outcomes << nodes::Outcome{QString("rack%1").arg(id), Project::open(repeatsPath()).run(id), {}};
    }

    void noiseMakesNoNodeSlow()
    {
        QVERIFY(nodes::NodeComparison(m_outcomes).spreads().size() > 20);
        QCOMPARE(odd(), "");
    }

    void aNodeIsSlowFromFivePercent()
    {
        slowDown(2, 0.9);
        slowDown(4, 0.97);
        QCOMPARE(odd(), "rack3 slow");
        VERIFY_CONTAINS(nodes::NodeComparison(m_outcomes).nodes()[2].reason(), "% of the typical speed");
        m_outcomes = m_outcomes.sliced(1, 2);
        QCOMPARE(odd(), "rack3 slow");
    }

    void anotherGpuIsMismatchedAndNotSlow()
    {
        slowDown(0, 0.9);
        change(0, [](Run& run) { run.environment["gpu"] = "NVIDIA A100"; });
        change(5, [](Run& run) { run.environment["driver"] = "550.54"; });
        QCOMPARE(odd(), "rack1 mismatched, rack6 mismatched");
        VERIFY_CONTAINS(nodes::NodeComparison(m_outcomes).nodes()[5].reason(), "Driver 550.54, not 580");
        m_outcomes = m_outcomes.sliced(5);
        QCOMPARE(odd(), "rack6 mismatched, rack7 mismatched");
    }

    void theRunStandsByItself()
    {
        const Request request = Project::open(repeatsPath()).run(1).request;
        m_outcomes[1] = {"rack2", std::nullopt, "rack2 is down."};
        Run run = nodes::runOf(request, m_outcomes);
        run.environment["target"] = "slurm://alice@frontend?nodes=rack[1-7]";
        const QString text = toPlainText(describe(run));
        for (const char* part : {"Benchmarks of 7 nodes", "Failed: rack2.", "rack2 is down."})
            VERIFY_CONTAINS(text, part);
        VERIFY_CONTAINS(digest(run).command, "slurm://alice@frontend?nodes=rack[1-7]");
        QCOMPARE(repetitionOf(run).request.settings, request.settings);

        Anonymiser anonymiser;
        const Run anonymous = warpbench::anonymous(run, anonymiser);
        const QString all = toPlainText(describe(anonymous)) +
                            QJsonDocument(QJsonArray{anonymous.toJson(), anonymous.bulk}).toJson();
        VERIFY_CONTAINS(all, "Failed: node2.");
        QVERIFY(!all.contains(QRegularExpression(R"(rack[\d\[]|alice|frontend)")));
    }

private:
    void change(qsizetype node, const std::function<void(Run&)>& step)
    {
        Run run = m_outcomes[node].run.value_or(Run());
        step(run);
        m_outcomes[node].run = run;
    }

    void slowDown(qsizetype node, double factor)
    {
        change(node, [factor](Run& run) {
            bench::Results results = bench::Results::fromJson(run.bulk);
            for (bench::Series& series :
                 std::ranges::find(results.outcomes, "memory", &bench::Outcome::benchmark)->series) {
                for (bench::Point& point : series.points)
                    std::ranges::for_each(point.samples, [factor](double& sample) { sample *= factor; });
            }
            run.bulk = results.toJson();
        });
    }

    /// Those that stand out beside the others.
    QString odd() const
    {
        QStringList found;
        for (const nodes::NodeComparison survey(m_outcomes);
             const nodes::NodeComparison::Node& node : survey.nodes()) {
            if (node.state() != "fine" && node.state() != "doubtful")
                found << node.name + ' ' + node.state();
        }
        return found.join(", ");
    }

    QList<nodes::Outcome> m_outcomes;
};

QTEST_GUILESS_MAIN(NodesTest)
#include "tst_nodes.moc"
