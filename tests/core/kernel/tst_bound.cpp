// The counters are an H100's, for the kernels of tests/data/flaws.cu and for some of PyTorch's and NVIDIA's.

#include "core/kernel/counters/bound.h"
#include "core/kernel/describe.h"
#include "core/kernel/jobs.h"
#include "core/report/plain_text.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::kernel;
using namespace warpbench::test;

class BoundTest : public QObject {
    Q_OBJECT

private slots:
    void aPlantedFlawIsNamedFirstAndNoneOnceItIsMended()
    {
        QCOMPARE(m_recorded.size(), 14);
        for (const QString& name : m_recorded.keys())
            QCOMPARE(name + Bound::of(labOf(name)).flaws.value(0).key,
                     name + m_recorded[name]["flaw"].toString());
    }

    void theSentenceHasTheBoundAndTheDistance()
    {
        QCOMPARE(Bound::of(labOf("strided mended")).sentence,
                 "It is bound by the L2 cache, at 69.0% of the peak, so the same work could run at most "
                 "1.45 times as fast.");
        QVERIFY(Bound::of(labOf("strided")).sentence.endsWith("% of the peak."));
        QCOMPARE(Bound::of(labOf("looping")).unit, "latency");
    }

    void withoutCountersItSaysWhyAndWhatResourcesTell()
    {
        for (const auto& [name, words] :
             {std::pair{"looping", "a small grid"}, {"spills", "spilled registers"}}) {
            Lab lab = labOf(name);
            lab.release.counters = {{}, "They are forbidden."};
            const Description description = describe(runOf({}, lab));
            VERIFY_CONTAINS(toPlainText(description).simplified(), words);
            VERIFY_CONTAINS(description.notices.value(0).text, "They are forbidden.");
            QVERIFY(!Bound::of(lab).share);
        }
    }

    void twoRunsDifferInTheirFlaw()
    {
        const auto flawOf = [this](const QString& name) {
            const QList<Trait> traits = digest(runOf({}, labOf(name))).traits;
            return std::ranges::find(traits, QString("Main flaw"), &Trait::label)->text;
        };
        QCOMPARE(flawOf("conflicts"), "Bank conflicts");
        QCOMPARE(flawOf("conflicts mended"), "None");
    }

private:
    Lab labOf(const QString& name) const
    {
        Lab lab;
        lab.device.properties = {{"multiprocessors", 132}};
        lab.release = decode<Measurement>(m_recorded[name]);
        lab.build.kernels << decode<Resources>(m_recorded[name]["resources"]);
        lab.release.kernel = lab.build.kernels.front().symbol;
        return lab;
    }

    const QJsonObject m_recorded = QJsonDocument::fromJson(readFile(dataPath("h100-counters.json"))).object();
};

QTEST_GUILESS_MAIN(BoundTest)
#include "tst_bound.moc"
