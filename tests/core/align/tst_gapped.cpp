#include "core/align/result/describe.h"
#include "core/align/result/match_store.h"
#include "core/align/result/summary.h"
#include "core/align/view/aligned_columns.h"
#include "core/genome/formats/difference_csv.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "tests/core/align/gapped_cases.h"
#include "tests/support/scratch.h"

#include <QRegularExpression>
#include <QTest>

using namespace warpbench;
using namespace warpbench::align;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

/// An alignment spelled out: two rows of upper-case letters with dashes, and its CIGAR letter by letter.
struct Rows {
    QByteArray reference;
    QByteArray query;
    QByteArray kinds;
};

QByteArray lettersOf(const std::vector<Record>& records, const QList<QByteArray>& nameAndRange,
                     bool isReverse)
{
    const std::string& all =
        std::ranges::find(records, nameAndRange[0].toStdString(), &Record::name)->letters;
    const std::string part =
        all.substr(nameAndRange[2].toUInt(), nameAndRange[3].toUInt() - nameAndRange[2].toUInt());
    return QByteArray::fromStdString(isReverse ? reverseComplement(part) : part).toUpper();
}

Rows rowsOf(const QByteArray& pafLine, const MatchCase& matchCase)
{
    static const QRegularExpression run("([0-9]+)([=XID])");
    const QList<QByteArray> fields = pafLine.split('\t');
    Rows rows{lettersOf(matchCase.reference, fields.mid(5), false),
              lettersOf(matchCase.query, fields, fields[4] == "-"),
              {}};
    for (const QRegularExpressionMatch& found : run.globalMatch(fields[13])) {
        const char kind = found.captured(2)[0].toLatin1();
        if (kind == 'I' || kind == 'D')
            (kind == 'I' ? rows.reference : rows.query)
                .insert(rows.kinds.size(), found.captured(1).toInt(), '-');
        rows.kinds.append(found.captured(1).toInt(), kind);
    }
    return rows;
}

bool replays(const Rows& rows)
{
    if (rows.reference.size() != rows.kinds.size() || rows.query.size() != rows.kinds.size())
        return false;
    for (qsizetype column = 0; column < rows.kinds.size(); ++column) {
        const bool isSame =
            rows.reference[column] == rows.query[column] && QByteArray("ACGT").contains(rows.query[column]);
        if (isSame != (rows.kinds[column] == '='))
            return false;
    }
    return rows.kinds.startsWith('=') && rows.kinds.endsWith('=');
}

struct Saved : CaseResult {
    MatchSet set;
};

Saved runAndLoad(const MatchCase& matchCase)
{
    const Scratch scratch;
    BlockSpool spool;
    JobContext context;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    const CaseResult result = runCase(matchCase, cpuMatcher, std::nullopt, context);
    Project project = Project::openOrCreate(scratch.path("p.wbproj"));
    project.addRun(result.run, spool);
    return {result, loadMatchSet(project, project.runs().front())};
}

/// The query has a SNP, an insertion of two, a deletion of three and an N, none of which can shift.
MatchCase knownEdits()
{
    CaseMaker maker(1);
    std::array<std::string, 5> parts;
    std::ranges::generate(parts, [&] { return 'A' + maker.randomLetters(98) + 'A'; });
    return gappedPair({{"=r", parts[0] + 'C' + parts[1] + parts[2] + "GTG" + parts[3] + 'T' + parts[4]}},
                      parts[0] + 'g' + parts[1] + "CC" + parts[2] + parts[3] + 'N' + parts[4]);
}

QByteArray differencesOf(const MatchCase& matchCase)
{
    const Scratch scratch;
    const MatchSet set = runAndLoad(matchCase).set;
    writeDifferencesCsv(set, listDifferences(set, oneToOneSegments(set)), {scratch.path("d.csv")});
    const QByteArray text = readFile(scratch.path("d.csv")).replace('"', "");
    return text.mid(text.indexOf('\n') + 1);
}

OneToOneSummary sumsOf(const MatchCase& matchCase)
{
    return Summary::fromJson(runCase(matchCase).run.result).oneToOne.value_or(OneToOneSummary());
}

} // namespace

class GappedTest : public QObject {
    Q_OBJECT

private slots:
    void everyAlignmentReplaysToItsSequences()
    {
        qsizetype withGaps = 0;
        for (unsigned seed = 0; seed < 300; ++seed) {
            const MatchCase matchCase = CaseMaker(seed).gappedCase(seed % 30 == 0 ? 30'000 : 1500);
            for (const QByteArray& line : linesOf(runCase(matchCase).output)) {
                const Rows rows = rowsOf(line, matchCase);
                const QList<QByteArray> fields = line.split('\t');
                QVERIFY2(replays(rows), "Seed " + QByteArray::number(seed) + ": " + line);
                QCOMPARE(fields[9].toInt(), rows.kinds.count('='));
                QCOMPARE(fields[10].toInt(), rows.kinds.size());
                QCOMPARE(fields[12], "NM:i:" + QByteArray::number(rows.kinds.size() - rows.kinds.count('=')));
                withGaps += rows.kinds.contains('I') && rows.kinds.contains('D') ? 1 : 0;
            }
        }
        QCOMPARE_GE(withGaps, 500);
    }

    void aSavedRunGivesEveryColumnBack()
    {
        for (unsigned seed = 0; seed < 25; ++seed) {
            const MatchCase matchCase = CaseMaker(seed).gappedCase(2000);
            const Saved saved = runAndLoad(matchCase);
            const QList<QByteArray> lines = linesOf(saved.output);
            QCOMPARE(std::ssize(saved.set.matches), lines.size());
            for (std::size_t match = 0; const QByteArray& line : lines) {
                AlignedColumns columns(saved.set, match++);
                Rows read;
                for (const AlignedColumns::Column& column : columns.read(0, columns.size())) {
                    read.reference += column.reference;
                    read.query += column.query;
                }
                // It may go on over a SNP beside either end, and its gaps may lie further left.
                Rows written = rowsOf(line, matchCase);
                QCOMPARE(read.reference.count('-'), written.reference.count('-'));
                QCOMPARE(read.query.count('-'), written.query.count('-'));
                const qsizetype flank =
                    read.reference.replace('-', "").indexOf(written.reference.replace('-', ""));
                QVERIFY(flank >= 0 && read.reference.size() <= written.reference.size() + 26);
                QVERIFY(read.query.replace('-', "").mid(flank).startsWith(written.query.replace('-', "")));
            }
        }
    }

    void knownEditsAreWrittenInEachFormat()
    {
        MatchCase pair = knownEdits();
        pair.reference.front().name = "r";
        const QByteArray tags = "\ttp:A:P\tde:f:0.007937\tAS:i:1445";
        const QByteArray cigar = "100=1X100=2I100=3D100=1X100=";
        QCOMPARE(runCase(pair).output, "q\t504\t0\t504\t+\tr\t505\t0\t505\t500\t507\t60\tNM:i:7\tcg:Z:" +
                                           cigar + tags + "\tcs:Z::100*cg:100+cc:100-gtg:100*tn:100\n");
        pair.settings.format.format = OutputFormat::Delta;
        QCOMPARE(linesOf(runCase(pair).output).mid(1).join(','),
                 "NUCMER,>r q 505 504,1 505 1 504 7 7 0,-202,-1,101,1,1,0");

        const QByteArray letters = QByteArray::fromStdString(pair.query.front().letters).toUpper();
        pair.query = {{"q", reverseComplement(pair.query.front().letters + "AAA")}, {"lost", "acgt"}};
        pair.settings.format.format = OutputFormat::Sam;
        QCOMPARE(linesOf(runCase(pair).output).mid(3).join('\n'),
                 "q\t16\tr\t1\t60\t" + cigar + "3S\t*\t0\t0\t" + letters + "AAA\t*\tNM:i:7" + tags +
                     "\nlost\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\t*");
    }

    void samRefusesANameThatItCannotHold()
    {
        MatchCase pair = knownEdits();
        pair.settings.format.format = OutputFormat::Sam;
        VERIFY_CONTAINS(messageFrom([&] { runCase(pair); }), "SAM cannot name the reference record '=r'");
    }

    void differencesAreListedOnBothStrands()
    {
        MatchCase pair = knownEdits();
        QCOMPARE(differencesOf(pair), "'=r,101,SNP,1,C,G,q,101,forward\n"
                                      "'=r,201,Insertion,2,,CC,q,202,forward\n"
                                      "'=r,302,Deletion,3,GTG,,q,303,forward\n"
                                      "'=r,405,Unknown base,1,T,N,q,404,forward\n");
        pair.query.front().letters = reverseComplement(pair.query.front().letters);
        QCOMPARE(differencesOf(pair), "'=r,101,SNP,1,C,G,q,404,reverse\n"
                                      "'=r,201,Insertion,2,,CC,q,303,reverse\n"
                                      "'=r,302,Deletion,3,GTG,,q,202,reverse\n"
                                      "'=r,405,Unknown base,1,T,N,q,101,reverse\n");
    }

    void columnsAreFoundByPositionAndByDifference()
    {
        const Saved saved = runAndLoad(knownEdits());
        const AlignedColumns columns(saved.set, 0);
        QCOMPARE(columns.columnAt(200), 200U);
        QCOMPARE(columns.columnAt(201), 203U);
        QCOMPARE(columns.columnAt(9999), 506U);
        QCOMPARE(columns.nextDifference(100, false), 201U);
        QCOMPARE(columns.nextDifference(201, true), 100U);
        QVERIFY(!columns.nextDifference(100, true) && !columns.nextDifference(406, false));
    }

    void theSummaryCountsDifferences()
    {
        const Run run = runCase(knownEdits()).run;
        QCOMPARE(Summary::fromJson(run.result).toJson(), run.result);
        const QString text = toPlainText(describe(run)).simplified();
        VERIFY_CONTAINS(text, "Identity 98.62% (1 one-to-one)");
        VERIFY_CONTAINS(text, "SNPs 1 (and 2 indels)");
        VERIFY_CONTAINS(text, "Unknown bases 1 Insertions 1, of 2 bases Deletions 1, of 3 bases");
        QCOMPARE(formatIdentity({4'999'999, 1}), "99.99998%");
    }

    void rearrangementsAreCountedByTheirBreakpoints()
    {
        CaseMaker maker(2);
        std::array<std::string, 6> part;
        std::ranges::generate(part, [&] { return maker.randomLetters(2000); });
        const auto breakpoints = [&](const std::string& query) {
            const MatchCase pair =
                gappedPair({{"a", part[0] + part[1] + part[2] + part[3]}, {"b", part[4]}}, query);
            const OneToOneSummary found = sumsOf(pair);
            return QList<quint64>{found.inversions, found.relocations, found.translocations};
        };
        QCOMPARE(breakpoints(part[0] + part[5] + part[1] + part[3]), (QList<quint64>{0, 0, 0}));
        QCOMPARE(breakpoints(part[0] + reverseComplement(part[1]) + part[2]), (QList<quint64>{2, 0, 0}));
        QCOMPARE(breakpoints(part[0] + part[2] + part[1] + part[3]), (QList<quint64>{0, 3, 0}));
        QCOMPARE(breakpoints(reverseComplement(part[0] + part[2] + part[4])), (QList<quint64>{0, 0, 1}));
        const std::string rotated = part[2] + part[3] + part[0] + part[1];
        QCOMPARE(breakpoints(rotated) + breakpoints(reverseComplement(rotated)), QList<quint64>(6, 0));
        QCOMPARE(breakpoints(part[2] + part[0]), (QList<quint64>{0, 1, 0}));
    }

    void longIndelsAreCountedBetweenAlignments()
    {
        CaseMaker maker(7);
        std::array<std::string, 7> part;
        std::ranges::generate(part, [&] { return maker.randomLetters(1000); });
        const std::string query = part[0] + part[2] + part[6] + part[3] + part[4] + part[4] + part[5];
        for (const std::string& strand : {query, reverseComplement(query)}) {
            const Run run =
                runCase(
                    gappedPair({{"r", part[0] + part[1] + part[2] + part[3] + part[4] + part[5]}}, strand))
                    .run;
            QCOMPARE(run.result["one_to_one"]["long_insertions"], 2);
            QCOMPARE(run.result["one_to_one"]["long_deletions"], 1);
            VERIFY_CONTAINS(toPlainText(describe(run)).simplified(), "Breakpoints 0 (and 3 long indels)");
        }
    }

    void aSnpBesideABreakpointOrAnEndIsCounted()
    {
        CaseMaker maker(9);
        std::array<std::string, 4> part;
        for (std::size_t index = 0; index < part.size(); ++index) // No end can match another's.
            part[index] =
                std::string(4, "ACGT"[index]) + maker.randomLetters(1000) + std::string(4, "ACGT"[index]);
        const std::string reference = part[0] + part[1] + part[2];
        for (const std::string& query : {part[0] + part[2], part[0] + part[3] + part[1], part[2] + part[0]}) {
            const std::size_t size = part[0].size();
            for (const std::size_t place :
                 {std::size_t{1}, size - 3, size - 2, query.size() - size + 1, query.size() - 3}) {
                std::string changed = query;
                changed[place] = changed[place] == 'A' ? 'C' : 'A';
                for (const std::string& strand : {changed, reverseComplement(changed)}) {
                    const EditCounts counts = sumsOf(gappedPair({{"r", reference}}, strand)).counts;
                    QCOMPARE(counts.mismatched, 1U);
                    QCOMPARE(counts.columns(), 2 * size);
                }
            }
        }
    }

    void alignmentsThatOverlapAddNoDifferences()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            // Two copies of a repeat, which differ. One genome lacks a copy, and what lies between the two.
            CaseMaker maker(seed);
            const std::string first = maker.randomLetters(1000);
            const std::string second = maker.mutated(first, 30);
            const std::string left = maker.randomLetters(2000);
            const std::string right = maker.randomLetters(2000);
            // NOLINTBEGIN(performance-inefficient-string-concatenation)
            const std::string longer = left + first + maker.randomLetters(3000) + second + right;
            const std::string shorter = left + first.substr(0, 400) + second.substr(400) + right;
            // NOLINTEND(performance-inefficient-string-concatenation)
            for (const bool isReverse : {false, true}) {
                const auto turned = [&](const std::string& dna) {
                    return isReverse ? reverseComplement(dna) : dna;
                };
                const OneToOneSummary lost = sumsOf(gappedPair({{"r", longer}}, turned(shorter)));
                const OneToOneSummary gained = sumsOf(gappedPair({{"r", shorter}}, turned(longer)));
                QCOMPARE(lost.counts.errors() + gained.counts.errors(), 0U);
                QCOMPARE(lost.counts.identical + gained.counts.identical, 2 * shorter.size());
                QCOMPARE(lost.longDeletions + gained.longInsertions, 2U);
            }
        }
    }

    void aScaffoldsGapIsNoIndel()
    {
        CaseMaker maker(8);
        const std::string genome = maker.randomLetters(6000);
        for (const auto& [hidden, ns] :
             {std::pair(0U, 30U), {20, 50}, {60, 10}, {40, 1}, {500, 100}, {100, 900}}) {
            const std::string scaffold = std::string(genome).replace(3000, hidden, ns, 'N');
            for (const MatchCase& pair : {gappedPair({{"r", genome}}, scaffold),
                                          gappedPair({{"r", genome}}, reverseComplement(scaffold)),
                                          gappedPair({{"r", scaffold}}, genome)}) {
                const OneToOneSummary sums = sumsOf(pair);
                QCOMPARE(sums.snps() + sums.indels() + sums.longIndels(), 0U);
                QVERIFY(!differencesOf(pair).contains("tion,"));
            }
        }
    }

    void aLongIndelEndsAnAlignmentUnlessTheBreakLengthGrows()
    {
        CaseMaker maker(6);
        const std::string genome = maker.randomLetters(2000);
        const auto alignments = [&](std::size_t inserted, std::uint32_t breakLength) {
            MatchCase pair =
                gappedPair({{"r", genome}}, std::string(genome).insert(1000, maker.randomLetters(inserted)));
            pair.settings.gapped.breakLength = breakLength;
            return runCase(pair).output.count('\n');
        };
        QCOMPARE(alignments(80, 200), 1);
        QCOMPARE(alignments(95, 200), 2);
        QCOMPARE(alignments(300, 1000), 1);
    }

    void oneToOneKeepsTheBetterCopy()
    {
        CaseMaker maker(3);
        const std::string genome = maker.randomLetters(3000);
        MatchCase pair = gappedPair({{"r", genome}}, maker.mutated(genome, 50));
        pair.query.push_back({"better", maker.mutated(genome, 400)});
        QCOMPARE(linesOf(runCase(pair).output).size(), 2);
        pair.settings.gapped.isOneToOne = true;
        const QByteArray kept = runCase(pair).output;
        QVERIFY(kept.startsWith("better\t") && kept.count('\n') == 1);
    }

    void aLongRecordIsWrittenInOrderByManyThreads()
    {
        CaseMaker maker(8);
        std::vector<Record> reference;
        std::string query;
        while (reference.size() < 40) {
            reference.push_back({std::to_string(reference.size()), maker.randomLetters(60'000)});
            query += maker.edited(reference.back().letters, 12);
        }
        MatchCase pair = gappedPair(reference, query);
        int last = 0;
        qsizetype edits = 0;
        for (const QByteArray& line : linesOf(runCase(pair).output)) {
            const QList<QByteArray> fields = line.split('\t');
            QCOMPARE_GE(fields[5].toInt(), last);
            last = fields[5].toInt();
            edits += 2 * fields[13].count('=');
        }
        QCOMPARE_GT(edits, 1 << 18);
        pair.settings.format.format = OutputFormat::Delta;
        QCOMPARE(runCase(pair).output.count("\n>"), 40);
    }

    void batchesAreAlignedSideBySideAsTheyWouldBeAlone()
    {
        CaseMaker maker(6);
        MatchCase strains = gappedPair({{"r", maker.randomLetters(300'000)}}, "");
        while (strains.query.size() < 9)
            strains.query.push_back(
                {std::to_string(strains.query.size()), maker.edited(strains.reference.front().letters, 200)});
        strains.settings.threads = 1;
        const QByteArray alone = runCase(strains).output;
        QVERIFY(alone.count('\n') >= 8);
        strains.settings.gpuMemoryBytes = 1 << 20;
        for (const int threads : {1, 3, 16}) {
            strains.settings.threads = threads;
            QVERIFY(runCase(strains).output == alone);
        }
    }

    void threadsBatchesAndDevicesChangeNothing()
    {
        CaseMaker maker(5);
        MatchCase reads = gappedPair({{"r", maker.randomLetters(100'000)}}, "");
        while (reads.query.size() < 3000)
            reads.query.push_back(
                {std::to_string(reads.query.size()),
                 maker.edited(reads.reference.front().letters.substr(maker.below(99'000), 600), 40)});
        for (const bool isOneToOne : {false, true}) {
            MatchCase shared = reads;
            shared.settings.gapped.isOneToOne = isOneToOne;
            shared.settings.threads = 1;
            const CaseResult alone = runCase(shared);
            shared.settings.threads = 5;
            shared.settings.gpuMemoryBytes = 1 << 20;
            shared.settings.gpus = "all";
            const CaseResult together = runCase(shared);
            QVERIFY(alone.output.count('\n') > 100 && together.output == alone.output);
            QCOMPARE(together.run.result["one_to_one"], alone.run.result["one_to_one"]);
            VERIFY_CONTAINS(Summary::fromJson(together.run.result).timings.front().deviceName, "3 × ");
        }
    }
};

QTEST_GUILESS_MAIN(GappedTest)
#include "tst_gapped.moc"
