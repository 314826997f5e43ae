#include "cuda/genome/extend/gpu_extender.h"
#include "cuda/genome/seed/gpu_matcher.h"
#include "tests/support/extension_cases.h"
#include "tests/support/matcher_checks.h"
#include "tests/support/real_gpu.h"

using namespace warpbench;
using namespace warpbench::test;

namespace {

MatcherFactory gpuMatcher(std::uint64_t memoryCapBytes = 0)
{
    return [=](std::optional<genome::SearchLimits> limits) {
        return gpu::makeGpuBackend(std::nullopt, memoryCapBytes, limits);
    };
}

std::uint64_t peakGpuBytes(const CaseResult& result)
{
    return static_cast<std::uint64_t>(result.run.result["timings"][0]["peak_gpu_bytes"].toInteger());
}

MatchCase relatedGenomes(std::size_t size)
{
    CaseMaker maker(4);
    const std::string genome = maker.randomLetters(size);
    return {{{"r", genome}}, {{"q", maker.mutated(genome, 100)}}, {}};
}

} // namespace

class GpuMatchingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { openGpuOrSkip(m_gpu); }

    void tinyInputsAgreeWithBruteForce() { checkAgainstBruteForce(gpuMatcher(), 12, 150); }
    void smallInputsAgreeWithBruteForce() { checkAgainstBruteForce(gpuMatcher(), 120, 150); }
    void longRepeatsAgreeWithBruteForce() { checkAgainstBruteForce(gpuMatcher(), 2400, 20); }
    void longMatchesAreWhole() { checkLongMatches(gpuMatcher()); }
    void tandemRepeatsGiveAMatchOnEachDiagonal() { checkTandemRepeats(gpuMatcher()); }
    void batchesDoNotChangeTheResult() { checkManyBatches(gpuMatcher()); }

    void givesTheCpusBytesWhereBlocksTakeOver()
    {
        for (unsigned seed = 0; seed < 30; ++seed) {
            const MatchCase matchCase = CaseMaker(seed).randomCase(40'000);
            QVERIFY2(runCase(matchCase, gpuMatcher()).output == runCase(matchCase).output,
                     QByteArray::number(seed));
        }
    }

    void extensionsEqualTheCpus()
    {
        const auto extend = [&](const genome::ExtensionJob& job) {
            m_gpu->makeCurrent();
            gpu::DeviceBuffer<std::uint8_t> scratch(*m_gpu);
            return gpu::extendOnGpu(*m_gpu, job, {}, scratch, {});
        };
        checkAgainstCpu(extend, 20'000, 150);
        checkAgainstCpu(extend, 60, genome::maxExtensionLength);
    }

    void gappedAlignmentsEqualTheCpus()
    {
        for (unsigned seed = 0; seed < 30; ++seed) {
            const MatchCase matchCase = CaseMaker(seed).gappedCase(5000);
            QVERIFY2(runCase(matchCase, gpuMatcher()).output == runCase(matchCase).output,
                     QByteArray::number(seed));
        }
    }

    void pagesChangeNothing()
    {
        constexpr std::uint64_t cap = 16 << 20;
        for (const bool isGapped : {false, true}) {
            MatchCase genomes = relatedGenomes(2'000'000);
            genomes.settings.gapped.isOn = isGapped;
            genomes.settings.format.format = genome::OutputFormat::Paf;
            const CaseResult paged = runCase(genomes, gpuMatcher(cap));
            QCOMPARE_LE(peakGpuBytes(paged), cap);
            QVERIFY(paged.output == runCase(genomes).output);
        }
    }

    void sortingInPartsChangesNothing()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            CaseMaker maker(seed);
            MatchCase genomes = maker.randomCase(40'000);
            std::string& letters = genomes.reference.front().letters;
            letters += maker.randomLetters(200'000);
            letters +=
                maker.mutated(letters, 300) + std::string(std::size_t{seed % 3} * 50'000, "AN"[seed % 2]);
            genomes.settings.match.minLength = 20;
            QVERIFY2(runCase(genomes, gpuMatcher(8 << 20)).output == runCase(genomes).output,
                     QByteArray::number(seed));
        }
    }

    void takesAtMost40BytesForEachBase()
    {
        for (const std::size_t size : {1'000'000, 2'100'000, 4'000'000})
            QCOMPARE_LE(peakGpuBytes(runCase(relatedGenomes(size), gpuMatcher())), 40 * size);
    }

    void keepsWithinTheCap()
    {
        MatchCase genomes = relatedGenomes(100'000);
        for (std::string& query = genomes.query.front().letters; query.size() < 3'000'000;)
            query += query;
        constexpr std::uint64_t cap = 3'400'000;
        const CaseResult capped = runCase(genomes, gpuMatcher(cap));
        QCOMPARE_LE(peakGpuBytes(capped), cap);
        QVERIFY(capped.output == runCase(genomes).output);

        VERIFY_CONTAINS(messageFrom([&] { runCase(genomes, gpuMatcher(cap / 8)); }),
                        "Indexing this reference needs");
        genomes.settings.match.strands = genome::Strands::Both;
        VERIFY_CONTAINS(messageFrom([&] { runCase(genomes, gpuMatcher(cap)); }), "longest query record");
    }

private:
    std::unique_ptr<gpu::Gpu> m_gpu; ///< Keeps the context alive from one case to the next.
};

QTEST_GUILESS_MAIN(GpuMatchingTest)
#include "tst_gpu_matching.moc"
