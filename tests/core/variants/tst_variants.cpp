#include "core/align/result/match_store.h"
#include "core/project/project.h"
#include "core/variants/place_finder.h"
#include "tests/support/variant_calls.h"

using namespace warpbench;
using namespace warpbench::test;

namespace {

/// Applies the records that have bases, as `bcftools consensus` would. Returns what is wrong with one
/// instead, if it does not fit, overlaps the last, or is not as `bcftools norm` would leave it.
QByteArray consensusOf(const QByteArray& reference, const QList<QByteArrayList>& records)
{
    QByteArray bases;
    qsizetype done = 0;
    for (const QByteArrayList& record : records) {
        QByteArray old = record[3];
        QByteArray now = record[4];
        qsizetype begin = record[1].toLongLong() - 1;
        if (now.startsWith('<') || record[6] != "PASS" || record[9] != "1")
            continue;
        const bool isPadded = old.front() == now.front();
        if (reference.mid(begin, old.size()) != old || (old.back() == now.back() && begin > 0) ||
            (isPadded && std::min(old.size(), now.size()) > 1) || begin + (isPadded ? 1 : 0) < done)
            return "wrong: " + record.join(' ').left(200);
        if (isPadded && begin > 0) {
            ++begin;
            old.remove(0, 1);
            now.remove(0, 1);
        }
        bases += reference.sliced(done, begin - done) + now;
        done = begin + old.size();
    }
    return bases + reference.sliced(done);
}

QByteArrayList contigsOf(const QByteArray& genome, qsizetype length)
{
    QByteArrayList contigs;
    for (qsizetype begin = 0; begin < genome.size(); begin += length)
        contigs << (contigs.size() % 2 == 0 ? genome.mid(begin, length)
                                            : reverseComplementOf(genome.mid(begin, length)));
    return contigs;
}

} // namespace

class VariantsTest : public QObject {
    Q_OBJECT

private slots:
    void theVcfRebuildsTheStrain()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            DnaMaker maker(seed);
            QByteArray reference;
            while (reference.size() <
                   60'000) { // Runs and short repeats let indels slide into their neighbours.
                const QByteArray unit = maker.bases(1 + maker.below(3));
                reference += unit.repeated(maker.below(8));
                reference += maker.bases(100);
            }
            QByteArray middle =
                maker.changed(reference.sliced(1000, 58'000), 10 * static_cast<int>(seed % 4), 5);
            for (qsizetype at = 50'000; at > 1000; at -= 7000) {
                const QByteArrayList others{"", maker.bases(50 + maker.below(900)),
                                            middle.mid(at - 700, 700)};
                const qsizetype sort = maker.below(others.size());
                middle.replace(at,
                               sort == 0 || (sort == 1 && maker.below(2) == 0) ? 50 + maker.below(1500) : 0,
                               others[sort]);
            }
            const QByteArray strain = reference.first(1000) + middle + reference.sliced(59'000);
            const VariantCalls calls(fastaOf({reference}),
                                     {{seed % 2 == 0 ? strain : reverseComplementOf(strain)}});
            const QByteArray rebuilt = consensusOf(reference, calls.records);
            QVERIFY2(
                rebuilt == strain,
                qPrintable(
                    QString("seed %1: %2 %3").arg(seed).arg(rebuilt.left(60), calls.briefly("regions"))));
        }
    }

    void anyGenomeGivesAValidVcf()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            DnaMaker maker(seed);
            const QByteArray reference = maker.genome(80'000);
            const QByteArray strain = maker.changed(maker.rearranged(reference, 30), 5, 1);
            const VariantCalls calls(fastaOf({reference}), {contigsOf(strain, 4000 + maker.below(80'000))});
            QVERIFY2(calls.records.size() > 100, qPrintable(calls.outcome.err));
            QVERIFY(std::ranges::is_sorted(calls.records, {},
                                           [](const QByteArrayList& one) { return one[1].toInt(); }));
            const QByteArray rebuilt = consensusOf(reference, calls.records);
            QVERIFY2(!rebuilt.startsWith("wrong"), rebuilt.constData());
        }
    }

    void aGenomeHasNoVariantAgainstItself()
    {
        const QByteArray genome = DnaMaker(3).genome(150'000);
        const QByteArray rotated = genome.sliced(40'000) + genome.first(40'000);
        for (const QByteArrayList& same : {QByteArrayList{genome},
                                           {reverseComplementOf(rotated)},
                                           contigsOf(genome, 700),
                                           contigsOf(rotated, 9000)}) {
            const VariantCalls calls(fastaOf({genome}), {same});
            QCOMPARE(calls.briefly("events") + calls.genotypes(), "");
            QCOMPARE_GT(calls.result["variants"]["callable_bases"].toInt(), 75'000);
        }
    }

    void oneChangeIsOneEvent_data()
    {
        QTest::addColumn<QByteArrayList>("contigs");
        QTest::addColumn<QString>("events");
        QTest::addColumn<int>("records");
        const auto row = [](const char* name, const QByteArrayList& contigs, const QString& events,
                            int records) { QTest::newRow(name) << contigs << events << records; };
        const auto part = [this](qsizetype begin, qsizetype end = 60) {
            return m_genome.sliced(1000 * begin, 1000 * (end - begin));
        };
        const auto turned = reverseComplementOf;
        const auto novel = [](qsizetype length) -> QByteArray {
            return "TT" + DnaMaker(5).bases(length - 4) + "TT";
        };
        row("an insertion", {part(0, 10) + novel(5000) + part(10)}, "insertion 10000-10000 5000", 1);
        row("a deletion", {part(0, 10) + part(20)}, "deletion 10001-20000 10000", 1);
        row("one that no alignment crosses", {part(0, 10) + novel(125'000) + part(10)},
            "insertion 10000-10000 125000", 1);
        row("a replacement", {part(0, 10) + novel(5000) + part(15)}, "replacement 10001-15000 5000", 1);
        row("a short one", {part(0, 10) + novel(90) + m_genome.sliced(10'090)}, "replacement 10001-10090 90",
            1);
        row("an inversion", {part(0, 10) + turned(part(10, 50)) + part(50)}, "inversion 10001-50000 40000",
            1);
        row("a short inversion",
            {part(0, 10) + turned(m_genome.sliced(10'000, 90)) + m_genome.sliced(10'090)},
            "inversion 10001-10090 90", 1);
        row("one that holds a deletion", {part(0, 10) + turned(part(10, 15) + part(20, 30)) + part(30)},
            "inversion 10001-30000 15000|deletion 15001-20000 5000", 2);
        row("one inside another",
            {part(0, 10) + turned(part(10, 15) + turned(part(15, 20)) + part(20, 30)) + part(30)},
            "inversion 10001-30000 20000|inversion 15001-20000 5000", 2);
        row("one across two contigs", {part(0, 10) + turned(part(20, 30)), turned(part(10, 20)) + part(30)},
            "inversion 10001-30000 20000", 1);
        row("a tandem duplication", {withSnps(part(0, 15), {12'000}) + withSnps(part(10), {2000})},
            "duplication 10001-15000 5000", 2);
        row("a short tandem one", {m_genome.first(10'090) + part(10)}, "duplication 10001-10090 90", 1);
        row("a dispersed one", {part(0, 30) + turned(part(10, 15)) + part(30)},
            "duplication 30000-30000 5000", 1);
        row("a moved block", {part(0, 10) + part(15, 50) + withSnps(part(10, 15), {900}) + part(50)},
            "translocation 10001-15000 5000", 2);
        row("one across two contigs too",
            {part(0, 10) + part(20, 35), part(35, 50) + part(10, 15), part(15, 20) + part(50)},
            "translocation 10001-20000 10000", 1);
        row("two inversions side by side",
            {part(0, 10) + turned(part(10, 15)) + turned(part(15, 30)) + part(30)},
            "inversion 10001-15000 5000|inversion 15001-30000 15000", 2);
        row("an inversion that a circle begins in",
            {turned(part(10, 15)) + part(30) + part(0, 10) + turned(part(15, 30))},
            "inversion 10001-30000 20000", 1);
        row("a deletion just after the origin", {part(30) + m_genome.first(100) + part(5, 30)},
            "deletion 101-5000 4900", 1);
        row("one across the origin", {part(30, 50) + part(5, 30)}, "deletion 50001-5000 15000", 2);
        row("inversions that overlap",
            {part(0, 10) + turned(part(20, 30)) + turned(part(30, 50)) + part(10, 20) + part(50)},
            "inversion 10001-30000 20000|inversion 20001-50000 30000", 2);
        row("the same in a draft",
            {part(0, 10) + turned(part(27, 30)), turned(part(20, 27)) + turned(part(45, 50)),
             turned(part(30, 45)) + part(10, 20) + part(50)},
            "inversion 10001-30000 20000|inversion 20001-50000 30000", 2);
        row("a move in many contigs",
            {part(0, 10) + part(20, 48), part(48, 50) + part(10, 14), part(14, 16),
             part(16, 20) + part(50, 52), part(52)},
            "translocation 10001-20000 10000", 1);
        row("one whose new place no contig shows",
            {part(0, 10) + part(20, 50), part(10, 14), part(14, 20), part(50)},
            "translocation 10001-20000 10000", 1);
        row("one junction alone", {part(0, 10) + part(40, 45), part(10, 40), part(45)},
            "rearrangement 40001-45000 5000", 1);
        const QByteArray shortTurn = part(0, 10) + turned(m_genome.sliced(10'000, 90));
        row("a short inversion beside a deletion", {shortTurn + part(15)},
            "inversion 10001-10090 90|deletion 10089-14998 4910", 2);
        row("one beside an insertion", {shortTurn + novel(5000) + m_genome.sliced(10'090)},
            "inversion 10001-10090 90|insertion 10090-10090 5000", 2);
        row("one beside a moved block",
            {shortTurn + part(40, 50) + m_genome.sliced(10'090, 29'910) + part(50)},
            "inversion 10001-10090 90|translocation 40001-50000 10000", 2);
        row("a circle", {part(20) + part(0, 20)}, "", 0);
        row("a scaffold", {part(0, 10) + QByteArray(100, 'N') + part(20), part(11, 19)}, "", 0);
        row("SNPs at a contig's ends", {withSnps(part(10, 20), {1, 9998})}, "", 2);
    }

    void oneChangeIsOneEvent()
    {
        QFETCH(const QByteArrayList, contigs);
        QFETCH(const QString, events);
        QFETCH(const int, records);
        QByteArrayList reversed;
        std::ranges::transform(contigs, std::back_inserter(reversed), reverseComplementOf);
        for (const QByteArrayList& sample : {contigs, reversed}) {
            const VariantCalls calls(fastaOf({m_genome}), {sample});
            QCOMPARE(calls.briefly("events"), events);
            QCOMPARE(calls.records.size(), records);
        }
    }

    void aDraftReferenceHasNoEventsAtItsJoins()
    {
        for (const qsizetype length : {30'000, 4000}) {
            const VariantCalls calls(fastaOf(contigsOf(m_genome, length)), {{withSnps(m_genome, {99})}});
            QCOMPARE(calls.briefly("events") + calls.genotypes(), "100 1");
            QCOMPARE(calls.result["variants"]["haplotypes"][0]["assembly"]["misassemblies"], 0);
            VERIFY_CONTAINS(calls.briefly("regions"), "contig_end");
        }
        const auto part = [this](qsizetype begin, qsizetype end) {
            return m_genome.sliced(1000 * begin, 1000 * (end - begin));
        };
        const QByteArray draft = fastaOf({part(30, 50), part(0, 5), part(51, 60) + DnaMaker(1).bases(900),
                                          DnaMaker(2).bases(900) + part(5, 28), part(28, 30), part(50, 51)});
        QCOMPARE(VariantCalls(draft, {{part(0, 10) + part(15, 60)}}).briefly("events"),
                 "deletion 5901-10900 5000");
        // One junction of an inversion in each of two contigs.
        const VariantCalls inverted(draft,
                                    {{part(0, 15) + reverseComplementOf(part(15, 40)) + part(40, 60)}});
        QCOMPARE(inverted.briefly("events").count("rearrangement"), 2);
        QCOMPARE(inverted.records.size(), 2);
        // Two chromosomes that have changed arms.
        VERIFY_CONTAINS(VariantCalls(fastaOf({part(0, 30), part(30, 60)}),
                                     {{part(0, 25) + part(55, 60), part(30, 55) + part(25, 30)}})
                            .briefly("events"),
                        "translocation");
    }

    void anEventsBasesAreNotListedAgain()
    {
        const VariantCalls calls(fastaOf({m_genome}),
                                 {{m_genome.first(10'000) + m_genome.sliced(20'000, 10'000) +
                                   DnaMaker(1).bases(3000) + m_genome.sliced(30'000)}});
        QCOMPARE(calls.records.size(), 2);
        QCOMPARE(calls.briefly("regions"), "");
    }

    void whatIsNoVariantIsListedAsWhatItIs()
    {
        const QByteArray scaffold = m_genome.sliced(30'000, 10'000) + QByteArray(30, 'N') +
                                    m_genome.sliced(40'010) + m_genome.first(20'000);
        QCOMPARE(VariantCalls(fastaOf({m_genome}), {{scaffold, DnaMaker(1).bases(3000)}}).briefly("regions"),
                 "only_in_reference 20001-30000 10000|only_in_sample 0-0 3000|origin 1-1 0|contig_end "
                 "20000-20000 0|"
                 "contig_end 30000-30000 0|scaffold_gap 40000-40000 30");
    }

    void aGenotypeIsMissingWhereASampleCannotTell()
    {
        const Scratch scratch;
        const VariantCalls calls(
            fastaOf({m_genome}),
            {{withSnps(m_genome, {99, 12'000, 25'000, 55'000})},
             {withSnps(m_genome, {99, 99, 500}).remove(10'000, 5000)},
             {m_genome.first(50'000), withSnps(m_genome, {26'000}).sliced(24'000, 3000)}},
            {"--core", scratch.path("core"), "--distances", scratch.path("distances"), "--callable",
             scratch.path("bed")});
        QCOMPARE(calls.genotypes(),
                 "100 1 2 0|501 0 1 0|10000 0 1 0|12001 1 . 0|25001 1 0 .|26001 0 0 .|55001 1 0 .");
        QCOMPARE(calls.records[5][6], "Overlap");
        QCOMPARE(readFile(scratch.path("bed")), "0\t0\t24000\tcallable\n0\t27000\t50000\tcallable\n");
        QCOMPARE(readFile(scratch.path("distances")).replace('"', ""),
                 "snp_distance,a,b,c,reference\na,0,2,1,1\nb,2,0,2,2\nc,1,2,0,0\nreference,1,2,0,0\n");
        const QByteArray usual = m_genome.mid(99, 1) + m_genome[500];
        QCOMPARE(readFile(scratch.path("core")), ">a\n" + withSnps(usual, {0}) + "\n>b\n" +
                                                     withSnps(usual, {0, 0, 1}) + "\n>c\n" + usual +
                                                     "\n>reference\n" + usual + '\n');
    }

    void theReferenceMayBeAmongTheSamples()
    {
        const Scratch scratch;
        const QString one = scratch.write("one.fa", fastaOf({m_genome}));
        const QString two = scratch.write("two.fa", fastaOf({withSnps(m_genome, {500})}));
        runProgram({"variants", one, one, two, "--core", scratch.path("core"), "--distances",
                    scratch.path("distances")});
        VERIFY_CONTAINS(readFile(scratch.path("core")), ">one_reference\n");
        VERIFY_CONTAINS(readFile(scratch.path("distances")), R"("one","two","one_reference")");
    }

    void twoHaplotypesAreOneSample()
    {
        const QByteArray one = withSnps(m_genome, {100, 200, 400});
        const QByteArray other = withSnps(m_genome, {200, 300, 400, 400});
        QCOMPARE(VariantCalls(fastaOf({m_genome}), {{one}, {other}}, {"--haplotypes"}).genotypes(),
                 "101 1|0|201 1|1|301 0|1|401 1|2");
        const VariantCalls together(fastaOf({m_genome}), {contigsOf(one, 25'000) + contigsOf(other, 17'000)});
        QCOMPARE(together.genotypes(), "101 0/1|201 1/1|301 0/1|401 1/2");
        VERIFY_CONTAINS(together.outcome.err, "taken as two haplotypes");
        VERIFY_CONTAINS(VariantCalls(fastaOf({m_genome}), {{one, other, one}}).outcome.err,
                        "not one assembly");
    }

    void aRepeatIsNotCalled()
    {
        const VariantCalls calls(fastaOf({m_genome, m_genome}), {{withSnps(m_genome, {7000}).first(10'000)}});
        QCOMPARE(calls.genotypes(), "");
        VERIFY_CONTAINS(calls.outcome.err, "nothing can be called");
        VERIFY_CONTAINS(VariantCalls(">a\nACGT\n>a\nACGT", {{m_genome}}).outcome.err,
                        "VCF cannot hold the name");
    }

    void aLoneContigThatIsFarLessAlikeIsNotCalled()
    {
        const QByteArray relative = DnaMaker(1).changed(m_genome.sliced(52'000, 2000), 60, 0);
        QCOMPARE(VariantCalls(fastaOf({m_genome}), {{withSnps(m_genome, {99}).first(50'000), relative}})
                     .genotypes(),
                 "100 1");
    }

    void anAssemblyIsJudgedAsQuastWould()
    {
        const QByteArray joined = withSnps(m_genome.first(20'000), {500, 900}) + m_genome.sliced(50'000);
        const QJsonValue quality =
            VariantCalls(fastaOf({m_genome}),
                         {{joined, m_genome.sliced(15'000, 15'000), m_genome.sliced(40'000, 400)}})
                .result.value("variants")["haplotypes"][0]["assembly"];
        QCOMPARE(quality, QJsonObject({{"contigs", 2},
                                       {"bases", 45'000},
                                       {"n50", 30'000},
                                       {"nga50", 15'000},
                                       {"covered_bases", 40'000},
                                       {"aligned_bases", 45'000},
                                       {"misassemblies", 1},
                                       {"mismatches", 2},
                                       {"indels", 0}}));
    }

    void outputsReplaceOnlyTheirOwnSort()
    {
        const Scratch scratch;
        const QStringList job{"variants", "-C", scratch.write("r.fa", fastaOf({m_genome})),
                              scratch.write("q.fa", fastaOf({withSnps(m_genome, {99})}))};
        for (const auto& [option, name] :
             {std::pair{"-o", "x.vcf"}, {"-o", "x.vcf.gz"}, {"--callable", "x.bed"}, {"--events", "x.csv"}}) {
            for (int turn = 0; turn < 2; ++turn)
                QCOMPARE(runProgram(job + QStringList{option, scratch.path(name)}).exitCode, 0);
            for (const char* theirs : {"##fileformat=VCFv4.2\n##source=other\n", "chr1\t0\t9\n"})
                VERIFY_CONTAINS(runProgram(job + QStringList{option, scratch.write(name, theirs)}).err,
                                "would destroy it");
        }
        QVERIFY(readFile(scratch.path("x.vcf.gz.tbi")).startsWith("\x1f\x8b"));
        VERIFY_CONTAINS(runProgram(job + QStringList{"--callable", job[3], "--force"}).err, "is an input");
    }

    void aComparisonListsWhatWasGainedAndLost()
    {
        const Scratch scratch;
        const QString project = scratch.path("p.wbproj");
        for (const QByteArray& strain :
             {withSnps(m_genome, {100, 200, 55'000}), withSnps(m_genome, {200, 300, 400}).first(50'000)})
            QCOMPARE(VariantCalls(fastaOf({m_genome}), {{strain}}, {"--project", project}).outcome.exitCode,
                     0);
        const QString text = QString(runProgram({"compare", project, "1", "2"}).out).simplified();
        for (const char* part :
             {"2 variants gained, and 1 lost", "1 more variant lies where only one run could call variants",
              "Gained 0:301", "Lost 0:101"})
            VERIFY_CONTAINS(text, part);
        QVERIFY(!runProgram({"compare", project, "1", "2", "--anonymous"}).out.contains(":301"));
    }

    void aPlotHasTheRecordsThatAlignNowhere()
    {
        const Scratch scratch;
        const QString path = scratch.path("p.wbproj");
        DnaMaker maker(77);
        const QByteArray lost = maker.bases(20'000);
        const QByteArray gained = maker.bases(7000);
        QCOMPARE(VariantCalls(fastaOf({lost, m_genome}), {{m_genome, lost}, {gained, m_genome}},
                              {"--project", path})
                     .outcome.exitCode,
                 0);
        const Project project = Project::open(path);
        const Run run = project.run(1);
        const auto layout =
            variants::PlaceFinder(std::make_shared<align::MatchSet>(align::loadMatchSet(project, run)), run)
                .layoutOf(1);
        QCOMPARE(layout->referenceAxis().length(), lost.size() + m_genome.size());
        QCOMPARE(layout->queryAxis().length(), m_genome.size() + gained.size());
        QCOMPARE(layout->segment(0).region.x.begin, lost.size());
        QCOMPARE(layout->segment(0).region.y.begin, 0);
    }

    /// `align --gapped` counts its differences with the same code.
    void aGappedAlignmentAgrees()
    {
        DnaMaker maker(2);
        const QByteArray array = maker.bases(171).repeated(300);
        const auto withSatellite = [&](qsizetype copies) -> QByteArray {
            return m_genome.first(30'000) + maker.changed(array, 15, 0).first(171 * copies) +
                   m_genome.sliced(30'000);
        };
        const QByteArray satellite = withSatellite(300);
        const Scratch scratch;
        const auto sumsOf = [&](const QByteArray& reference, const QByteArrayList& query) {
            return jsonOf(runProgram({"align", "-C", "--gapped", "--json", "--differences",
                                      scratch.path("d.csv"), scratch.write("r.fa", fastaOf({reference})),
                                      scratch.write("q.fa", fastaOf(query))}))
                .value("result")["one_to_one"];
        };
        const QJsonValue inverted = sumsOf(
            m_genome,
            {QByteArray(m_genome).replace(10'000, 90, reverseComplementOf(m_genome.sliced(10'000, 90)))});
        QCOMPARE(QJsonArray({inverted["snps"], inverted["insertions"], inverted["inversions"]}),
                 QJsonArray({0, 0, 2}));
        QCOMPARE(sumsOf(m_genome, {withSnps(m_genome, {100}), withSnps(m_genome, {200, 300})})["snps"], 3);
        QCOMPARE(
            sumsOf(m_genome, {QByteArray(m_genome).replace(10'000, 5000, maker.bases(5000))})["replacements"],
            1);
        const QJsonValue shorter = sumsOf(satellite, {withSatellite(290)});
        QCOMPARE(QJsonArray({shorter["relocations"], shorter["deleted_bases"]}), QJsonArray({0, 1710}));
        QCOMPARE_GT(shorter["snps"].toInt(), 1000);
        sumsOf(QByteArray(m_genome).insert(9000, "CAAAAAAAAG"),
               {QByteArray(m_genome).insert(9000, "CAAAAAAAG")});
        VERIFY_CONTAINS(readFile(scratch.path("d.csv")), ",9002,Deletion,1,");
    }

private:
    /// Its bases around the cases' edges are fixed, so that each case has one right answer.
    static QByteArray makeGenome()
    {
        QByteArray genome = DnaMaker(0).bases(60'000);
        for (const auto& [at, bases] : {std::pair{100, "GGGG"},
                                        {5000, "AACC"},
                                        {10'000, "AACC"},
                                        {10'090, "CCAA"},
                                        {15'000, "CCAA"},
                                        {20'000, "GGGG"},
                                        {30'000, "CCAA"},
                                        {40'000, "CCAA"},
                                        {50'000, "TTAA"}})
            genome.replace(at - 2, 4, bases);
        return genome;
    }

    QByteArray m_genome = makeGenome();
};

QTEST_GUILESS_MAIN(VariantsTest)
#include "tst_variants.moc"
