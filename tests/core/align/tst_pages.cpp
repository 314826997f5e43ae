#include "core/align/searcher.h"
#include "core/genome/extend/batch_aligner.h"
#include "core/genome/seed/cpu_matcher.h"
#include "core/genome/seed/reference_search.h"
#include "core/genome/sequence/job_inputs.h"
#include "core/genome/sequence/memory_plan.h"
#include "tests/support/matcher_checks.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::align;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

struct Found {
    std::vector<std::array<uint64_t, 3>> matches;
    std::vector<std::pair<uint64_t, std::vector<Edit>>> paths;
    std::size_t pageCount = 0;
};

/// Below the level of a job, where pages and volumes can be a few letters long.
Found search(const MatchCase& matchCase, const ReferenceSearch::Limits& limits = {},
             uint32_t volumeSize = maxTextSize)
{
    const Scratch scratch;
    Settings settings = matchCase.settings;
    settings.referencePath = scratch.write("r.fa", toFasta(matchCase.reference));
    settings.queryPaths = {scratch.write("q.fa", toFasta(matchCase.query))};
    const JobContext context;
    PhaseLog log;
    JobInputs inputs(settings.inputs(), context);
    const Reference reference(inputs.readReference(), settings.match.onlyAcgt, {}, volumeSize);
    ReferenceSearch pages(makeCpuMatcher(), reference, settings.match, context, log, limits);

    Found found{{}, {}, pages.pageCount()};
    while (std::optional<ReadQueries> queries = inputs.nextQueries()) {
        MatchBlock all{};
        all.batch = std::make_shared<QueryBatch>(std::move(queries->sequences), settings.match.strands,
                                                 reference.alphabet, context.stop);
        const PackedText& text = all.batch->text();
        const ReferenceSearch::Query query{
            &text, [&](const BulkVector<RawMatch>& matches, uint32_t searchedTo) {
                all.matches.insert(all.matches.end(), matches.begin(), matches.end());
                all.searchedTo = searchedTo;
            }};
        pages.search({&query, 1}, [](double) {});
        for (const RawMatch& match : all.matches)
            found.matches.push_back({match.reference, match.query, match.length});
        if (!settings.gapped.isOn)
            continue;
        const auto extend = [&](std::span<const Extension> extensions) {
            return extendInPages(pages, extendOnCpu, text, extensions, settings.gapped, {});
        };
        const AlignedBlock aligned = alignBatch(all, reference.records, settings.gapped, extend, log, {});
        for (const Alignment& alignment : aligned.alignments)
            found.paths.emplace_back(reference.records.starts[alignment.reference.record] +
                                         alignment.reference.begin,
                                     alignment.edits);
    }
    return found;
}

void checkPages(const std::function<MatchCase(CaseMaker&)>& makeCase, std::size_t scale, unsigned caseCount)
{
    std::size_t pages = 0;
    std::size_t matches = 0;
    for (unsigned seed = 0; seed < caseCount; ++seed) {
        CaseMaker maker(seed);
        const MatchCase matchCase = makeCase(maker);
        const auto size = [&] { return static_cast<uint32_t>(3 + scale / 16 + maker.below(scale)); };
        const Found whole = search(matchCase);
        const Found paged = search(matchCase, {size(), size(), 0}, seed % 3 == 0 ? size() : maxTextSize);
        QVERIFY2(paged.matches == whole.matches && paged.paths == whole.paths,
                 qPrintable(QString("Seed %1: %2").arg(seed).arg(mummerFlags(matchCase.settings))));
        pages += paged.pageCount;
        matches += paged.matches.size();
    }
    QVERIFY(pages > std::size_t{2} * caseCount && matches > caseCount);
}

MatcherFactory withMemory(std::uint64_t sizeBytes)
{
    return
        [=](std::optional<SearchLimits>) { return Backend{makeCpuMatcher({1 << 16, 1 << 12}, sizeBytes)}; };
}

} // namespace

class PagesTest : public QObject {
    Q_OBJECT

private slots:
    void pagesAndVolumesChangeNoMatch()
    {
        for (const auto& [scale, count] : {std::pair<std::size_t, unsigned>{12, 400}, {120, 400}, {3000, 60}})
            checkPages([size = scale](CaseMaker& maker) { return maker.randomCase(size); }, scale, count);
    }

    void pagesChangeNoMatchInLongRepeats()
    {
        checkPages([](CaseMaker& maker) { return maker.randomCase(30'000); }, 30'000, 8);
    }

    void pagesAndVolumesChangeNoAlignment()
    {
        // Gaps are aligned within whole volumes if the pages are few, and otherwise page by page.
        for (const std::size_t scale : {2000, 100})
            checkPages([](CaseMaker& maker) { return maker.gappedCase(2000); }, scale, 60);
    }

    void queriesWhoseMatchesDoNotFitAreLeftWhole()
    {
        const Scratch scratch;
        const std::string letters = CaseMaker(1).randomLetters(3000);
        Settings settings;
        settings.referencePath = scratch.write("r.fa", toFasta({{"r", letters}}));
        settings.queryPaths = {scratch.write("q.fa", toFasta({{"q", CaseMaker(2).mutated(letters, 50)}}))};
        const JobContext context;
        PhaseLog log;
        JobInputs inputs(settings.inputs(), context);
        const Reference reference(inputs.readReference(), settings.match.onlyAcgt, {}, maxTextSize);
        const QueryBatch batch(inputs.nextQueries().value_or(ReadQueries()).sequences, settings.match.strands,
                               reference.alphabet, context.stop);
        const auto matchCounts = [&](uint64_t heldBytes) {
            std::vector<std::size_t> counts(5);
            std::vector<ReferenceSearch::Query> queries;
            queries.reserve(counts.size());
            for (std::size_t& count : counts)
                queries.push_back({&batch.text(), [&count](const BulkVector<RawMatch>& matches, uint32_t) {
                                       count += matches.size();
                                   }});
            ReferenceSearch pages(makeCpuMatcher(), reference, settings.match, context, log,
                                  {500, 200, heldBytes});
            const std::size_t searched = pages.search(queries, [](double) {});
            return std::pair(searched, counts);
        };

        const std::size_t each = matchCounts(unlimited).second.front();
        QVERIFY(each > 20);
        using Counts = std::pair<std::size_t, std::vector<std::size_t>>;
        QCOMPARE(matchCounts(unlimited), Counts(5, {each, each, each, each, each}));
        QCOMPARE(matchCounts(each * sizeof(RawMatch) * 5 / 2), Counts(2, {each, each, 0, 0, 0}));
        QCOMPARE(matchCounts(1), Counts(1, {each, 0, 0, 0, 0}));
    }

    void aJobInPagesSaysSoAndWritesTheSameBytes()
    {
        for (unsigned seed = 0; seed < 4; ++seed) {
            MatchCase matchCase = CaseMaker(seed).gappedCase(150'000);
            matchCase.settings.gapped.isOn = seed % 2 == 0;
            matchCase.settings.match = {seed < 2 ? MatchMode::UniqueInReference : MatchMode::UniqueInBoth, 20,
                                        Strands::Both, true};
            const CaseResult paged = runCase(matchCase, withMemory(1));
            QVERIFY(!paged.output.isEmpty() && paged.output == runCase(matchCase).output);
            VERIFY_CONTAINS(paged.run.notices.back().text, " pages. That takes longer");
        }
    }

    void longMatchesCrossPages() { checkLongMatches(withMemory(1)); }
    void manyBatchesShareThePages() { checkManyBatches(withMemory(1)); }

    void aCpuIndexLeavesRoomForTheReference()
    {
        const MemoryPlan plan{16'000'000'000};
        QCOMPARE(plan.mostReferenceBases(), 4'000'000'000U);
        QCOMPARE(plan.cpuIndexBytes(0), 8'000'000'000U);
        QCOMPARE(plan.cpuIndexBytes(plan.mostReferenceBases()), 4'000'000'000U);
    }

    void anchorsCanAlwaysBeNumbered()
    {
        QCOMPARE(MemoryPlan{16'000'000'000}.mostAnchors(), 80'000'000U);
        QCOMPARE(MemoryPlan{4'000'000'000'000}.mostAnchors(), 1U << 31);
    }

    void batchesStopGatheringBeforeMemoryIsShort()
    {
        const MemoryPlan plan{16'000'000'000};
        QVERIFY(plan.mayAlignMore(400'000'000, 9'000'000));
        QVERIFY(!plan.mayAlignMore(500'000'000, 0));
        QVERIFY(!plan.mayAlignMore(0, 10'000'000));
    }

    void aFloodIsForetoldOnce()
    {
        QStringList warnings;
        JobContext context;
        context.notify = [&](const Notice& notice) { warnings << notice.text; };
        MatchCountWarning watch;
        watch.count(30'000'000, 0.5, context);
        QVERIFY(warnings.isEmpty());
        watch.count(10'000'000, 0.01, context);
        watch.count(10'000'000, 0.02, context);
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings.front(), "raise the shortest match");
    }
};

QTEST_GUILESS_MAIN(PagesTest)
#include "tst_pages.moc"
