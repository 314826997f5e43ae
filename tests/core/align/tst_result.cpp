#include "core/align/result/describe.h"
#include "core/align/result/match_store.h"
#include "core/align/result/result_collector.h"
#include "core/genome/call/coverage.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "tests/support/matcher_checks.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <set>

using namespace warpbench;
using namespace warpbench::align;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

MatchCase smallCase()
{
    MatchCase pair{{{"x", "GG"}, {"r", "TTACGGATCCAGT"}}, {{"none", "CCCC"}, {"q", "TTGATCCGTGG"}}, {}};
    pair.settings.match = {MatchMode::UniqueInReference, 5, Strands::Both, false};
    return pair;
}

Project savedRun(const MatchCase& matchCase, const Scratch& scratch)
{
    BlockSpool spool;
    JobContext context;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    const Run run = runCase(matchCase, cpuMatcher, SearchLimits{50, 7}, context).run;
    Project project = Project::openOrCreate(scratch.path("p.wbproj"));
    project.addRun(run, spool);
    return project;
}

QString warningsOf(const MatchCase& matchCase)
{
    QStringList warnings;
    for (const Notice& notice : runCase(matchCase).run.notices)
        warnings << notice.text;
    return warnings.join('\n');
}

} // namespace

class ResultTest : public QObject {
    Q_OBJECT

private slots:
    void coverageAgreesWithMarkingEachBase()
    {
        for (unsigned seed = 0; seed < 300; ++seed) {
            CaseMaker maker(seed);
            std::vector<bool> marked(1 + maker.below(700));
            Coverage coverage(static_cast<uint32_t>(marked.size()));
            for (std::size_t count = maker.below(6); count > 0; --count) {
                const auto begin = static_cast<uint32_t>(maker.below(marked.size()));
                const auto length = static_cast<uint32_t>(1 + maker.below(marked.size() - begin));
                coverage.add(begin, length);
                std::fill_n(marked.begin() + begin, length, true);
            }
            QCOMPARE(coverage.coveredCount(), static_cast<uint64_t>(std::ranges::count(marked, true)));
        }
    }

    void lengthBinsAreEvenOnALogScale()
    {
        RecordTable records;
        records.append("r", 2'000'000'000);
        const JobContext context;
        ResultCollector collector(records, context);
        collector.beginQueries(records);
        for (const uint32_t length : {31U, 32U, 38U, 39U, 4095U, 4096U, 2'000'000'000U})
            collector.add(std::array{Match{0, 0, 0, 0, length & 0x7fffffff, 0}});
        const std::vector<LengthBin> expected{{27, 32, 1},     {32, 39, 2},
                                              {39, 46, 1},     {3445, 4096, 1},
                                              {4096, 4871, 1}, {1'805'811'302, 2'147'483'648, 1}};
        QVERIFY(collector.finish().lengths == expected);
    }

    void theSummaryCountsWhatWasFound()
    {
        const Run run = runCase(smallCase()).run;
        const Summary summary = Summary::fromJson(run.result);
        QCOMPARE(summary.toJson(), run.result);
        QCOMPARE(summary.reverseMatches, 1U);
        QVERIFY((summary.lengths == std::vector<LengthBin>{{5, 6, 1}, {7, 8, 1}}));
        const QString text = toPlainText(describe(run)).simplified();
        VERIFY_CONTAINS(text, "Matches 2 (longest 7 bp)");
        VERIFY_CONTAINS(text, "Reference covered 53.3% (of 15 bp in 2 records)");
        VERIFY_CONTAINS(text, "Query covered 46.7% (of 15 bp in 2 records)");
        VERIFY_CONTAINS(text, "MUMmer flags -mumreference -l 5 -b");
    }

    void storedMatchesAreTrueMatches()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            const Scratch scratch;
            const MatchCase matchCase = CaseMaker(seed).randomCase(120);
            const Project project = savedRun(matchCase, scratch);
            const MatchSet set = loadMatchSet(project, project.run(1));
            std::set<std::pair<uint32_t, uint32_t>> covered;
            for (const Match& match : set.matches) {
                const std::string query =
                    matchCase.query[match.queryRecord].letters.substr(match.queryStart, match.length);
                const std::string reference = matchCase.reference[match.referenceRecord].letters.substr(
                    match.referenceStart, match.length);
                QCOMPARE(
                    qstricmp(reference.c_str(), (match.isReverse ? reverseComplement(query) : query).c_str()),
                    0);
                for (uint32_t offset = 0; offset < match.length; ++offset)
                    covered.emplace(match.queryRecord, match.queryStart + offset);
            }
            QCOMPARE(Summary::fromJson(project.run(1).result).query.coveredBases, covered.size());
            QVERIFY(set.query.names[0] == matchCase.query[0].name);
        }
    }

    void aRunThatLostABlockIsRefused()
    {
        const Scratch scratch;
        const Project project = savedRun(smallCase(), scratch);
        Database(scratch.path("p.wbproj"), Database::Mode::Existing)
            .execute("DELETE FROM blocks WHERE series = 'match.length'");
        VERIFY_CONTAINS(messageFrom([&] { loadMatchSet(project, project.run(1)); }), "damaged");
    }

    /// The file was saved by the first release, on a GPU. It must never be made again.
    void aVersion1ProjectOpensWhole()
    {
        const Project project = Project::open(dataPath("version-1.wbproj"));
        const Run run = project.run(1);
        const MatchSet set = loadMatchSet(project, run);
        QCOMPARE(run.name, "example-assembly against example-reference");
        QCOMPARE(set.query.displayName(2), "contig3");
        QVERIFY((set.reference.starts == std::vector<uint64_t>{1, 1'200'002, 2'000'003}));
        QCOMPARE(set.matches.size(), 11'671U);
        QVERIFY((set.matches.back() == Match{0, 363'856, 2, 191'272, 20, 1}));
        QCOMPARE(describe(run).timelines.front().title, "GPU (NVIDIA H100 80GB HBM3)");
    }

    void warningsNameTheProblem()
    {
        MatchCase matchCase = smallCase();
        QCOMPARE(warningsOf(matchCase), "");
        matchCase.reference.push_back({"r", std::string(2000, 'N')});
        matchCase.query.push_back({"", "ACGT"});
        const QString warnings = warningsOf(matchCase);
        VERIFY_CONTAINS(warnings, "reference.fa has more than one record named 'r'");
        VERIFY_CONTAINS(warnings, "query.fa has no name");
        VERIFY_CONTAINS(warnings, "2,000 Ns");
        matchCase.settings.match.onlyAcgt = true;
        QVERIFY(!warningsOf(matchCase).contains("Ns"));
    }

    void comparingDevicesKeepsOneResultAndTwoTimings()
    {
        const Scratch scratch;
        MatchCase matchCase = smallCase();
        matchCase.settings.compareDevices = true;
        const Project project = savedRun(matchCase, scratch);
        QCOMPARE(describe(project.run(1)).timelines.size(), 2);
        QCOMPARE(loadMatchSet(project, project.run(1)).matches.size(), 2U);
        QCOMPARE(runCase(matchCase).output, runCase(smallCase()).output);
    }

    void everyPhaseCanBeCancelled()
    {
        CaseMaker maker(5);
        const std::string genome = maker.randomLetters(200'000);
        const MatchCase matchCase{{{"r", genome}}, {{"q", maker.mutated(genome, 100)}}, {}};
        for (const char* phase : {"Read the reference", "Index the reference", "Find matches"}) {
            const std::stop_source stop;
            JobContext context;
            context.stop = stop.get_token();
            context.progress = [&](const Progress& progress) {
                if (progress.phase == phase)
                    stop.request_stop();
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, runCase(matchCase, cpuMatcher, std::nullopt, context));
        }
    }
};

QTEST_GUILESS_MAIN(ResultTest)
#include "tst_result.moc"
