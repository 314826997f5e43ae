#include "core/align/result/match_store.h"
#include "core/align/view/place_search.h"
#include "core/genome/extend/piece_queue.h"
#include "core/job/phase_log.h"
#include "core/map/map_job.h"
#include "core/map/mapper.h"
#include "core/project/project.h"
#include "tests/core/map/map_fixture.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

/// As the cs tag has them. A pair that is no mismatch is left out, and so shows.
QByteArray mismatchesOf(const QByteArray& reference, const QByteArray& query)
{
    QByteArray text;
    for (qsizetype index = 0; index < std::min(reference.size(), query.size()); ++index) {
        if (query[index] != reference[index] || query[index] == 'N')
            text += '*' + reference.mid(index, 1) + query[index];
    }
    return text;
}

/// What is wrong with a PAF row, by its two sequences alone.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): one walk, with a check for each kind of run.
QString faultOf(const Row& row, const QByteArray& wholeQuery, const QByteArray& wholeReference)
{
    const QByteArray reference = wholeReference.sliced(row.number(7), row.number(8) - row.number(7));
    QByteArray query = wholeQuery.sliced(row.number(2), row.number(3) - row.number(2));
    query = row.columns[4] == "-" ? reverseComplementOf(query) : query;
    qsizetype inQuery = 0;
    qsizetype inReference = 0;
    qsizetype errors = 0;
    QByteArray differences;
    QString previous = "^";
    for (const QRegularExpressionMatch& edit : QRegularExpression("(\\d+)(.)").globalMatch(row.tag("cg"))) {
        const QString kind = edit.captured(2);
        const qsizetype length = edit.captured(1).toLongLong();
        const QByteArray own = query.mid(inQuery, kind == "D" ? 0 : length);
        const QByteArray other = reference.mid(inReference, kind == "I" ? 0 : length);
        if (kind == previous || (previous == "^" && kind != "=") ||
            (kind == "=" && (own != other || own.contains('N'))))
            return "a wrong run at " + QString::number(inQuery);
        differences += kind == "X" ? mismatchesOf(other, own) : "";
        if (const QByteArray gap = own + other; kind == "I" || kind == "D") {
            const char before = kind == "I" ? query[inQuery - 1] : reference[inReference - 1];
            if ((previous == "=" || previous == "X") && inQuery > 1 && gap.back() == before && before != 'N')
                return "an indel that could lie further left, at " + QString::number(inQuery);
            differences += (kind == "I" ? '+' : '-') + gap;
        }
        differences += kind == "=" ? ':' + QByteArray::number(length) : "";
        errors += kind == "=" ? 0 : length;
        inQuery += own.size();
        inReference += other.size();
        previous = kind;
    }
    if (previous != "=" || inQuery != query.size() || inReference != reference.size())
        return "a wrong end";
    const bool isRight = differences.toLower() == row.tag("cs") && errors == row.tag("NM").toLongLong() &&
                         errors == row.number(10) - row.number(9);
    return isRight ? QString() : "wrong tags";
}

qsizetype placedBases(const QList<Row>& rows, qsizetype queryLength)
{
    QByteArray marks(queryLength, ' ');
    for (const Row& row : rows)
        std::fill(marks.begin() + row.number(2), marks.begin() + row.number(3), '#');
    return marks.count('#');
}

} // namespace

class MapTest : public MapFixture {
    Q_OBJECT

private slots:
    void everyAlignmentReplaysToItsSequences()
    {
        const QStringList presets{"auto", "asm5", "asm20", "distant", "map-hifi", "map-ont"};
        for (unsigned seed = 0; seed < 18; ++seed) {
            DnaMaker maker(seed);
            const QList<QByteArray> references{maker.genome(60'000), maker.bases(maker.below(40)),
                                               maker.genome(3000)};
            const QString& preset = presets[seed % presets.size()];
            const int errors = preset == "distant" || preset == "map-ont" ? 90 : 4;
            QList<QByteArray> queries{
                maker.changed(maker.rearranged(references.join(), 25), errors, errors / 3), "", "ACGT"};
            while (queries.size() < 12)
                queries << reverseComplementOf(queries.front().mid(maker.below(60'000), maker.below(5000)));
            const QList<Row> rows = map(references, queries, {"-x", preset});
            QCOMPARE_GT(rows.size(), 6);
            for (const Row& row : rows) {
                const QString fault =
                    faultOf(row, queries[row.columns[0].toInt()], references[row.columns[5].toInt()]);
                QVERIFY2(
                    fault.isEmpty(),
                    qPrintable(QString("seed %1: %2 in %3").arg(seed).arg(fault, row.brief().left(200))));
            }
        }
    }

    void smallCasesGetTheirRightAnswer_data()
    {
        QTest::addColumn<QByteArray>("query");
        QTest::addColumn<QByteArray>("rows");
        const auto row = [](const char* name, const QByteArray& query, const QByteArray& rows) {
            QTest::newRow(name) << query << rows;
        };
        const auto with = [this](qsizetype at, qsizetype length, const QByteArray& other) {
            return QByteArray(m_genome).replace(at, length, other);
        };
        DnaMaker maker(9);
        row("a long deletion", with(10'000, 9000, {}), "0-21000 + 0-30000 60 P 10000=9000D11000=");
        row("a long insertion", with(10'000, 0, 'T' + maker.bases(4998) + 'T'),
            "0-35000 + 0-30000 60 P 10000=5000I20000=");
        row("a tandem duplication", with(19'000, 0, m_genome.sliced(10'000, 9000)),
            "0-39000 + 0-30000 60 P 10000=9000I20000=");
        row("a base less in a run", with(25'005, 1, {}), "0-29999 + 0-30000 60 P 25000=1D4999=");
        row("the same, on the other strand", reverseComplementOf(with(25'005, 1, {})),
            "0-29999 - 0-30000 60 P 25000=1D4999=");
        row("a short inversion", with(5000, 60, reverseComplementOf(m_genome.sliced(5000, 60))),
            "5060-30000 + 5060-30000 60 P 24940=|0-5000 + 0-5000 60 P 5000=|5000-5060 - 5000-5060 60 I 60=");
        row("a circle", m_genome.sliced(10'000) + m_genome.first(10'000),
            "0-20000 + 10000-30000 60 P 20000=|20000-30000 + 0-10000 60 P 10000=");
        row("SNPs at both ends", "CT" + m_genome.sliced(10'002, 8996) + "TA",
            "0-9000 + 10000-19000 60 P 1=1X8996=1X1=");
        row("RNA", m_genome.first(900).replace('T', 'u'), "0-900 + 0-900 60 P 900=");
        row("a row of an alignment", m_genome.first(900).insert(400, "---").insert(100, ".."),
            "0-900 + 0-900 60 P 900=");
        row("a patch that differs", with(12'000, 150, QByteArray(150, 'N')),
            "0-30000 + 0-30000 60 P 12000=150X17850=");
        row("a short piece", m_genome.sliced(700, 150), "0-150 + 700-850 60 P 150=");
    }

    void smallCasesGetTheirRightAnswer()
    {
        QFETCH(const QByteArray, query);
        QFETCH(const QByteArray, rows);
        QCOMPARE(briefly(map({m_genome}, {query})), rows);
    }

    void aPieceThatOccursTwiceHasQualityZero()
    {
        const QByteArray piece = m_genome.sliced(3000, 2000);
        QCOMPARE(briefly(map({m_genome, piece}, {piece})),
                 "0-2000 + 3000-5000 0 P 2000=|0-2000 + 0-2000 0 S 2000=");
        QCOMPARE(briefly(map({m_genome, piece}, {piece}, {"--secondary=no"})),
                 "0-2000 + 3000-5000 0 P 2000=");
        QCOMPARE(briefly(map({DnaMaker(1).changed(piece, 10, 0), m_genome}, {piece}, {"-N0"})),
                 "0-2000 + 3000-5000 60 P 2000=");
    }

    /// Its copies differ only by chance, so that nothing but the flanks tells them apart.
    void aSatelliteGetsNoIndelButItsChangeOfLength()
    {
        for (unsigned seed = 0; seed < 8; ++seed) {
            DnaMaker maker(seed);
            const QByteArray array = maker.bases(171).repeated(600);
            const auto genome = [&](qsizetype lostCopies) {
                return m_genome.first(15'000) +
                       maker.changed(array, seed < 4 ? 15 : 5, 0).remove(50'000, 171 * lostCopies) +
                       m_genome.last(15'000);
            };
            const bool isShorter = seed % 2 == 1;
            const QByteArray reference = genome(0);
            const QList<Row> rows = map({reference}, {genome(isShorter ? 10 : 0)}, {"--no-secondary"});
            QCOMPARE(rows.size(), 1);
            QCOMPARE(QString(rows[0].tag("cg")).remove(QRegularExpression("\\d+[=X]")),
                     isShorter ? "1710D" : "");
        }
    }

    void thePresetFollowsTheQuery()
    {
        DnaMaker maker(5);
        const QByteArray genome = maker.bases(100'000);
        for (const auto& [substitutions, indels, readCount, preset] : {std::tuple{1, 0, 0, "asm5"},
                                                                       {8, 1, 0, "asm10"},
                                                                       {40, 4, 0, "asm20"},
                                                                       {230, 20, 0, "distant"},
                                                                       {1, 2, 150, "map-hifi"},
                                                                       {40, 50, 150, "map-ont"}}) {
            QList<QByteArray> queries{maker.changed(genome, substitutions, indels)};
            for (queries.resize(readCount == 0 ? 1 : 0); queries.size() < readCount;)
                queries << maker.changed(genome.mid(maker.below(98'000), 2000), substitutions, indels);
            const QJsonValue result = jsonOf(run({genome}, queries, {"--json"}))["result"];
            QCOMPARE(result["mapping"]["files"][0]["preset"], preset);
            QCOMPARE_GT(result["query"]["covered_bases"].toDouble() / result["query"]["bases"].toDouble(),
                        0.98);
        }
    }

    void whatIsNoDnaIsRefused()
    {
        VERIFY_CONTAINS(run({m_genome}, {DnaMaker(1).bases(300, "ACDEFGHIKLMNPQRSTVWY")}, {}).err,
                        "looks like protein");
        VERIFY_CONTAINS(run({m_genome}, {"ACGT12ACGT"}, {}).err, "line 2: the sequence contains a number");
        VERIFY_CONTAINS(run({m_genome}, {m_genome}, {"-k", "15"}).err, "minimap2's option -k");
        QCOMPARE(map({m_genome}, {m_genome}, {"-cxasm5", "--cs=short"}).size(), 1);
    }

    void eachOfMinimap2sOptionsGetsItsOwnAdvice()
    {
        for (const auto& [option, advice] : {std::pair{"-ay", "samtools import"},
                                             {"-d", "no index file"},
                                             {"--MD", "samtools calmd"},
                                             {"-I8G", "Batches"},
                                             {"-k15", "The preset"},
                                             {"-axsr", "paired-end"}})
            VERIFY_CONTAINS(run({m_genome}, {m_genome}, {option}).err, advice);
    }

    void shortReadsGetAWarning()
    {
        const auto outcomeOf = [this](qsizetype length) {
            return runProgram({"map", "--summary", m_scratch.write("r.fa", ">chr\n" + m_genome),
                               m_scratch.write("q.fq", "@a\n" + m_genome.first(length) + "\n+\n" +
                                                           QByteArray(length, 'I'))});
        };
        VERIFY_CONTAINS(outcomeOf(100).err, "no paired-end mode");
        const Outcome outcome = outcomeOf(1000);
        QVERIFY(!outcome.err.contains("paired-end"));
        VERIFY_CONTAINS(outcome.out, "(gap-compressed)");
    }

    void readsFromOutsideTheReferenceAreNotTakenForNoisyOnes()
    {
        DnaMaker maker(4);
        const QByteArray repeat = m_genome.sliced(20'000, 300);
        QList<QByteArray> reads;
        while (reads.size() < 200)
            reads << (reads.size() % 4 == 0
                          ? maker.changed(m_genome.sliced(maker.below(17'000), 2000), 1, 1)
                          : maker.bases(800) + maker.changed(repeat, 90, 10) + maker.bases(900));
        const QJsonValue mapping = jsonOf(run({m_genome}, reads, {"--json"})).value("result")["mapping"];
        QCOMPARE(mapping["files"][0]["preset"], "map-hifi");
        QCOMPARE_LT(mapping["mapped_records"].toInt(), 60);
    }

    void anInversionInANoisyReadDoesNotOverlapItsFlanks()
    {
        DnaMaker maker(2);
        const QByteArray read = m_genome.first(3000) + reverseComplementOf(m_genome.sliced(3000, 800)) +
                                m_genome.sliced(3800, 3000);
        for (int turn = 0; turn < 20; ++turn) {
            const QByteArray noisy = maker.changed(read, 40, 60);
            QList<Row> rows =
                map({m_genome}, {turn % 2 == 0 ? noisy : reverseComplementOf(noisy)}, {"-x", "map-pb"});
            std::ranges::sort(rows, {}, [](const Row& row) { return row.number(7); });
            QCOMPARE(rows.size(), 3);
            QVERIFY(rows[0].number(8) <= rows[1].number(7) && rows[1].number(8) <= rows[2].number(7));
            QCOMPARE_GT(rows[1].number(8) - rows[1].number(7), 700);
        }
    }

    void aDistantContigAmongCloseOnesIsFoundByTheSecondPass()
    {
        const QByteArray distant = DnaMaker(6).changed(m_genome.first(8000), 220, 10);
        QList<Row> rows =
            map({m_genome}, {m_genome, m_genome, m_genome, m_genome, m_genome, m_genome, distant});
        rows.removeIf([](const Row& row) { return row.columns[0] != "6"; });
        QCOMPARE_GT(placedBases(rows, distant.size()), 7800);
    }

    void unrelatedSequenceIsNotAligned()
    {
        DnaMaker maker(7);
        for (const char* letters : {"ACGT", "AATTCG", "AAAATTTTCG", "GGGCCCAT"}) {
            const auto genome = [&] {
                return maker.bases(100'000, letters) + QByteArray("CA").repeated(60) +
                       maker.bases(100'000, letters);
            };
            QCOMPARE(briefly(map({genome()}, {genome()})), "");
        }
    }

    void threadsAndVolumesChangeNothing()
    {
        DnaMaker maker(8);
        const QList<QByteArray> references{maker.genome(400'000), m_genome};
        const QList<QByteArray> queries{maker.changed(maker.rearranged(references.join(), 40), 10, 1)};
        const QByteArray rows = briefly(map(references, queries, {"-t1", "-x", "asm20"}));
        QCOMPARE(briefly(map(references, queries, {"-t", "5", "-x", "asm20"})), rows);

        const auto setOf = [](const QList<QByteArray>& records) {
            genome::SequenceSet set{{}, {'\n'}};
            for (const QByteArray& record : records) {
                set.records.append("r", static_cast<uint32_t>(record.size()));
                std::ranges::copy(record + '\n', std::back_inserter(set.letters));
            }
            return set;
        };
        const genome::Reference reference(setOf({references[0], m_genome}), true, {}, 1000);
        QCOMPARE(reference.volumes.size(), 2U);
        PhaseLog log;
        const map::Backend backend{std::make_shared<genome::CpuAnchorFinder>()};
        const auto alignments =
            map::Mapper(reference, backend, log, {})
                .map({setOf({m_genome.sliced(700, 900)}), genome::Strands::Forward, reference.alphabet, {}},
                     {map::presetNamed("asm5"), {}, 5});
        QCOMPARE(alignments.size(), 1U);
        QVERIFY(alignments.front().reference == (genome::RecordRange{1, 700, 1600}));
    }

    /// Stand-ins that work on the CPU take the GPUs' place.
    void severalGpusShareTheQueries()
    {
        const QList<QByteArray> queries{DnaMaker(3).changed(m_genome, 10, 1), m_genome.sliced(500, 900)};
        const QByteArray alone =
            run({m_genome}, queries, {m_scratch.write("more.fa", ">more\n" + m_genome.last(800))}).out;
        map::Settings settings;
        settings.referencePath = m_scratch.path("r.fa");
        settings.queryPaths = QStringList{m_scratch.path("q.fa"), m_scratch.path("more.fa")};
        settings.outputPath = m_scratch.path("shared.paf");
        settings.gpus = "all";
        settings.check();
        std::atomic<int> opened = 0;
        const auto open = [&](std::optional<int> index, auto /*cap*/, const auto& /*onCpu*/,
                              const auto& /*context*/) {
            opened += 1 << index.value_or(9);
            return map::Device{{std::make_shared<genome::CpuAnchorFinder>(),
                                genome::withLongPiecesOnCpu(genome::alignPiecesOnCpu)},
                               genome::cpuDeviceInfo};
        };
        map::runMapping(settings, {{[] {}, [] { return 3; }}, open}, {});
        QCOMPARE(opened, 7);
        QCOMPARE(rowsOf(alone).size(), 3);
        QCOMPARE(readFile(settings.outputPath), alone);
    }

    void aSavedRunHasItsAlignmentsAndLeavesOutNs()
    {
        const QString project = m_scratch.path("saved.wbproj");
        const QByteArray scaffold = m_genome.first(10'000) + QByteArray(5000, 'N') + m_genome.sliced(15'000);
        const QJsonValue result = jsonOf(
            run({m_genome}, {scaffold, DnaMaker(2).bases(700)}, {"--json", "--project", project}))["result"];
        QCOMPARE(
            result["query"],
            QJsonObject(
                {{"records", 2}, {"bases", 30'700}, {"covered_bases", 25'000}, {"unknown_bases", 5000}}));
        const Project saved = Project::open(project);
        QCOMPARE(saved.run(1).bulk["longest_unmapped"],
                 QJsonArray{QJsonObject({{"name", "1"}, {"length", 700}})});

        const align::MatchSet set = align::loadMatchSet(saved, saved.run(1));
        QCOMPARE(set.alignments.size(), 2U);
        QCOMPARE(set.alignments[0].quality, 60);
        QCOMPARE(align::findPlace(set, "0:9,000").match, 1U);
        QCOMPARE(align::findPlace(set, " 15100-15200").referenceOffset, 99U);
        VERIFY_CONTAINS(messageFrom([&] { align::findPlace(set, "12000"); }), "Nothing aligns to 12000");
        VERIFY_CONTAINS(messageFrom([&] { align::findPlace(set, "chrY:5"); }), "No record is named chrY");
    }

    void anotherProgramsAlignmentsBecomeARun()
    {
        const auto imported = [this](const QByteArray& content) {
            return runProgram({"map", "--json", "--import", m_scratch.write("theirs", content)});
        };
        const QByteArray row = "q\t200\t10\t112\t-\tr\t900\t100\t201\t98\t103\t60";
        for (const QByteArray& content :
             {row + "\tcg:Z:50M2I20M1D30M \r\n" + row + "\ttp:A:S",
              gzipped("/a /b\nNUCMER\n>r q 900 200\n101 201 112 11 5 5 0\n-51\n-1\n21\n0\n")}) {
            const QJsonValue result = jsonOf(imported(content))["result"];
            QCOMPARE(result["matches"], 1);
            QCOMPARE(result["query"]["covered_bases"], 102);
            QCOMPARE(result["mapping"]["identical_bases"], 98);
            QCOMPARE(result["mapping"]["differences"], 4);
        }
        QCOMPARE(jsonOf(imported(row)).value("result")["kept"], "places");
        VERIFY_CONTAINS(imported(row + "\nq\t200\t10").err, "line 2: a PAF row has at least 12 columns");
        VERIFY_CONTAINS(imported(QByteArray(row).replace("201", "901")).err,
                        "does not lie within its records");
        VERIFY_CONTAINS(imported("/a /b\nNUCMER\n>r q 900 200\n1 9 1 9 0 0 0\n").err, "ends in the middle");
    }
};

QTEST_GUILESS_MAIN(MapTest)
#include "tst_map.moc"
