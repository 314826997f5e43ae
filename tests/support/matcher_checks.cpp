#include "tests/support/matcher_checks.h"

#include "core/align/align_job.h"
#include "core/genome/seed/cpu_matcher.h"
#include "tests/support/scratch.h"

#include <QTest>

namespace warpbench::test {

using genome::MatchMode;
using genome::SearchLimits;

genome::Backend cpuMatcher(std::optional<SearchLimits> limits)
{
    return {limits ? genome::makeCpuMatcher(*limits) : genome::makeCpuMatcher()};
}

CaseResult runCase(const MatchCase& matchCase, const MatcherFactory& factory,
                   std::optional<SearchLimits> limits, const JobContext& context)
{
    const Scratch scratch;
    align::Settings settings = matchCase.settings;
    settings.referencePath = scratch.write("reference.fa", toFasta(matchCase.reference));
    settings.queryPaths = {scratch.write("query.fa", toFasta(matchCase.query))};
    settings.outputPath = scratch.path("out");
    settings.device.kind = DeviceChoice::Kind::Gpu; // The slot through which a job takes any matcher.
    const align::GpuAccess access{{[] {}, [] { return 3; }},
                                  [&](std::optional<int>, std::uint64_t) { return factory(limits); }};
    const Job job = [&](const QJsonObject&, const JobContext& inner) {
        return align::runAlignment(settings, access, inner);
    };
    Run run = runJob(job, {align::jobKind, settings.toJson()}, context);
    return {readFile(settings.outputPath), std::move(run)};
}

void checkAgainstBruteForce(const MatcherFactory& factory, std::size_t scale, unsigned caseCount)
{
    qint64 matches = 0;
    for (unsigned seed = 0; seed < caseCount; ++seed) {
        CaseMaker maker(seed);
        const MatchCase matchCase = maker.randomCase(scale);
        const SearchLimits tiny{static_cast<uint32_t>(1 + scale / 8 + maker.below(scale)),
                                static_cast<uint32_t>(1 + scale / 8 + maker.below(scale))};
        const CaseResult result =
            runCase(matchCase, factory, seed % 2 == 0 ? std::optional(tiny) : std::nullopt);
        const QByteArray expected = bruteForceOutput(matchCase);
        const bool agrees = matchCase.settings.match.mode == MatchMode::All
                                ? withSortedRows(result.output) == withSortedRows(expected)
                                : result.output == expected;
        QVERIFY2(agrees,
                 qPrintable(QString("Seed %1: %2").arg(seed).arg(align::mummerFlags(matchCase.settings))));
        matches += result.run.result["matches"].toInteger();
    }
    QVERIFY(matches > caseCount);
}

void checkLongMatches(const MatcherFactory& factory)
{
    CaseMaker maker(1);
    const std::string genome = maker.randomLetters(300'000);
    const auto output = [&](const std::vector<Record>& reference, const std::string& query, MatchMode mode) {
        MatchCase matchCase{reference, {{"q", query}}, {}};
        matchCase.settings.match = {mode, 30, genome::Strands::Forward, false};
        return runCase(matchCase, factory).output.simplified();
    };

    for (const MatchMode mode : {MatchMode::All, MatchMode::UniqueInReference, MatchMode::UniqueInBoth})
        QCOMPARE(output({{"r", genome}}, genome, mode), "> q 1 1 300000");

    const std::vector<Record> twins{{"a", genome + "A"}, {"b", genome + "C"}};
    QCOMPARE(output(twins, genome, MatchMode::UniqueInReference), "> q");
    QCOMPARE(output(twins, genome + "C", MatchMode::UniqueInReference), "> q b 1 1 300001");
    QCOMPARE(output(twins, genome + "C", MatchMode::All), "> q a 1 1 300000 b 1 1 300001");

    const std::string gapped = genome.substr(0, 1000) + std::string(50'000, 'N') + genome.substr(1000);
    QCOMPARE(output({{"r", gapped}}, gapped, MatchMode::UniqueInReference), "> q 1 1 350000");

    MatchCase ns{{{"r", std::string(2000, 'N')}}, {{"q", std::string(2000, 'n')}}, {}};
    ns.settings.match.mode = MatchMode::All;
    QCOMPARE(runCase(ns, factory).run.result["matches"].toInteger(), 3961);
}

void checkTandemRepeats(const MatcherFactory& factory)
{
    CaseMaker maker(5);
    for (const std::size_t period : {7, 171, 1000}) {
        const QByteArray unit = 'A' + QByteArray::fromStdString(maker.randomLetters(period - 1, "CGT"));
        const auto copies = [&](std::size_t count) {
            return ("NN" + unit.repeated(static_cast<qsizetype>(count))).toStdString();
        };
        constexpr std::size_t inReference = 1500;
        constexpr std::size_t inQuery = 1200;
        MatchCase pair{{{"r", copies(inReference)}}, {{"q", copies(inQuery)}}, {}};
        pair.settings.match = {MatchMode::All, static_cast<uint32_t>(period), genome::Strands::Forward, true};

        // Each diagonal has one match, from the first copy of one text to the end of either.
        QByteArray expected = "> q\n";
        const auto addRow = [&](std::size_t reference, std::size_t query) {
            expected += QString::asprintf("%8zu  %8zu  %8zu\n", 3 + reference * period, 3 + query * period,
                                          std::min(inReference - reference, inQuery - query) * period)
                            .toUtf8();
        };
        for (std::size_t copy = 0; copy < inReference; ++copy)
            addRow(copy, 0);
        for (std::size_t copy = 1; copy < inQuery; ++copy)
            addRow(0, copy);
        QVERIFY2(withSortedRows(runCase(pair, factory).output) == withSortedRows(expected),
                 QByteArray::number(period));
    }
}

void checkManyBatches(const MatcherFactory& factory)
{
    CaseMaker maker(2);
    const std::string genome = maker.randomLetters(100'000);
    MatchCase reads{{{"r", genome}}, {}, {}};
    for (int read = 0; read < 12'000; ++read) {
        const std::size_t length = read == 7000 ? genome.size() : maker.below(300);
        const std::string letters =
            maker.mutated(genome.substr(maker.below(genome.size() - length + 1), length), 60);
        reads.query.push_back(
            {"read" + std::to_string(read), read % 2 == 0 ? letters : reverseComplement(letters)});
    }
    for (const MatchMode mode : {MatchMode::All, MatchMode::UniqueInBoth}) {
        reads.settings.match = {mode, 16, genome::Strands::Both, false};
        reads.settings.gpuMemoryBytes = 0;
        const CaseResult inOne = runCase(reads);
        reads.settings.gpuMemoryBytes = 1 << 20;
        const CaseResult inMany = runCase(reads, factory);
        QVERIFY(inOne.output.size() > 1'000'000);
        QVERIFY(inMany.output == inOne.output);
        QCOMPARE(inMany.run.result["query"], inOne.run.result["query"]);
    }
}

} // namespace warpbench::test
