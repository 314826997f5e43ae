#include "core/genome/sequence/alphabet.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/strains.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

using namespace warpbench::test;

class IdentityTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("WARPBENCH_DATA", m_scratch.path("data").toUtf8()); }

    void plantedDivergenceIsFound()
    {
        for (const double divergence : {0.0, 0.001, 0.05, 0.1, 0.2}) {
            const Strain strain(m_random, m_parent, divergence);
            const QJsonValue pair = pairOf({m_parent}, {strain.bases});
            QVERIFY2(std::abs(pair["identity"].toDouble() - strain.identity) <= 2 * divergence + 1e-9,
                     qPrintable(QString::number(pair["identity"].toDouble())));
            QVERIFY(pair["a_aligned"].toDouble() > 99);
            QVERIFY(std::abs(pair["snps"].toInt() - strain.snps) <= strain.snps / 50);
        }
    }

    void snpsAreExactInADraftWithUnknownBases()
    {
        const Strain strain(m_random, m_parent, 0.0005, false);
        QByteArray masked = strain.bases;
        masked.replace(50'000, 3000, QByteArray(3000, 'N'));
        for (qsizetype place = 100; place < masked.size(); place += 700)
            masked[place] = 'R';
        int visible = 0;
        for (qsizetype place = 0; place < masked.size(); ++place)
            visible += masked[place] != m_parent[place] && !QByteArray("NR").contains(masked[place]) ? 1 : 0;
        const QByteArray turned = QByteArray::fromStdString(
            warpbench::genome::otherStrandOf(masked.mid(70'000, 60'000).toStdString()));
        const QJsonValue pair =
            pairOf({m_parent}, {masked.mid(130'000).toLower(), turned, masked.left(70'000)});
        QCOMPARE(pair["snps"], visible);
        QVERIFY(pair["b_aligned"].toDouble() > 99.9);
    }

    void aGapIsNoSnp()
    {
        QByteArray changed = m_parent;
        for (qsizetype length = 1; length < 90; length += 3)
            changed.remove(2000 * length, length);
        QCOMPARE(pairOf({m_parent}, {changed})["snps"], 0);
    }

    void aGapOfUpTo85BasesCounts()
    {
        for (const qsizetype length : {64, 65, 85, 120}) {
            const QByteArray changed = m_parent.first(100'000) + m_parent.sliced(100'000 + length);
            const double expected =
                length > 85 ? 100 : 100 - 100.0 * double(length) / double(m_parent.size());
            QVERIFY2(std::abs(pairOf({m_parent}, {changed})["identity"].toDouble() - expected) < 0.003,
                     QByteArray::number(length));
        }
    }

    void aRunOfNsOfTheWrongLengthIsNoDifference()
    {
        for (const qsizetype missing : {30, 80, 160}) {
            QByteArray scaffold = m_parent;
            for (qsizetype place = 150'000; place > 0; place -= 10'000)
                scaffold.replace(place, missing, QByteArray(100, 'N'));
            const QJsonValue pair = pairOf({m_parent}, {scaffold});
            QCOMPARE(pair["identity"], 100);
            QVERIFY(pair["b_aligned"].toDouble() > 99.4 && pair["b_aligned"].toDouble() <= 100);
        }
    }

    void aCopyCountsOnce()
    {
        const QJsonValue pair = pairOf({m_parent}, {m_parent, m_parent, m_parent.left(5000).repeated(40)});
        QCOMPARE(pair["identity"], 100);
        QVERIFY(pair["a_aligned"].toDouble() > 99.9 && pair["a_aligned"].toDouble() <= 100);
        QVERIFY(std::abs(pair["b_aligned"].toDouble() - 33.3) < 0.2);
    }

    /// A SNP can make a seed match only the other copy.
    void snpsAreExactInRepeats()
    {
        QByteArray parent = m_parent;
        const Strain copy(m_random, parent.sliced(20'000, 4000), 0.01, false);
        parent.replace(30'000, 4000, copy.bases);
        const Strain tandem(m_random, parent.first(37).repeated(40), 0.02, false);
        parent.replace(60'000, tandem.bases.size(), tandem.bases);
        for (int trial = 0; trial < 8; ++trial) {
            const Strain strain(m_random, parent, 0.01, false);
            const QJsonValue pair = pairOf({parent}, {strain.bases});
            QVERIFY2(std::abs(pair["identity"].toDouble() - strain.identity) < 0.003,
                     qPrintable(QString::number(trial)));
            QVERIFY(pair["a_aligned"].toDouble() > 99.98);
        }
    }

    void aLongerTandemRepeatIsNoSnp()
    {
        QByteArray parent = m_parent;
        parent.replace(50'000, 720, Strain(m_random, parent.first(18).repeated(40), 0.04, false).bases);
        for (const qsizetype length : {18, 36, 54}) {
            const QByteArray longer =
                QByteArray(parent).insert(50'400, parent.sliced(50'400 - length, length));
            QCOMPARE(pairOf({parent}, {longer})["snps"], 0);
            // Where a contig ends in the repeat, two SNPs are as likely as the gap.
            for (const QByteArray& contig : {longer.sliced(50'150), longer.first(50'650)})
                QVERIFY(pairOf({parent}, {contig})["snps"].toInt() <= 2);
        }
    }

    void shortContigsAreAlignedWhole()
    {
        const QJsonValue pair = pairOf(cut(m_parent, 150), {m_parent});
        QCOMPARE(pair["identity"], 100);
        QVERIFY(pair["a_aligned"].toDouble() > 99.9);
        QVERIFY(pairOf(cut(m_parent, 290), cut(m_parent, 310))["a_aligned"].toDouble() > 94);
    }

    /// Such a contig fits several places equally well, and may take another contig's.
    void contigsInsideRepeatsGiveNoSnps()
    {
        for (const qsizetype copies : {6, 60}) {
            QByteArray genome = m_parent;
            const QByteArray element = randomBases(m_random, 2500);
            for (qsizetype copy = 0; copy < copies; ++copy)
                genome.insert(5000 * copy + m_random.bounded(1000),
                              Strain(m_random, element, 0.001, false).bases);
            for (const qsizetype size : {300, 700, 1000}) {
                for (const QByteArrayList& other : {QByteArrayList{genome}, cut(genome, 1100)}) {
                    const QJsonValue pair = pairOf(other, cut(genome.sliced(1), size));
                    QCOMPARE(pair["snps"], 0);
                    QVERIFY(pair["a_aligned"].toDouble() > (copies > 6 ? 75 : 97));
                }
            }
        }
    }

    void aFolderGivesEachGenomeOnce()
    {
        const Scratch scratch;
        const Scratch elsewhere;
        const auto strain = [&] { return asFasta({Strain(m_random, m_parent, 0.01).bases}); };
        const QByteArray genes = "##gff-version 3\nc0\t.\tgene\t1\t9\t.\t+\t.\tID=g\n";
        const QByteArray first = strain();
        scratch.write("a.fna", first);
        scratch.write("a.gff", genes + "##FASTA\n" + first);
        scratch.write("copy.fa", first);
        scratch.write("b.gff", genes + "##FASTA\n" + strain());
        scratch.write("genes.gff", genes);
        elsewhere.write("c.fa", strain());
        QVERIFY(QFile::link(elsewhere.path(), scratch.path("linked")));
        QVERIFY(QFile::link(scratch.path(), scratch.path("loop")));
        const Outcome outcome = runProgram({"identity", "--json", scratch.path()});
        QCOMPARE(jsonOf(outcome)["genome_count"], 4);
        QCOMPARE(outcome.exitCode, 0);
        VERIFY_CONTAINS(outcome.err, "because it is not a genome: genes.gff");
        VERIFY_CONTAINS(outcome.err, "a.gff");
    }

    void addingGoesOnWithTheSameJob()
    {
        const Scratch scratch;
        QDir(scratch.path()).mkpath("before/old");
        for (const char* name : {"before/old/a.fa", "before/old/b.fa", "c.fa"})
            scratch.write(name, asFasta({Strain(m_random, m_parent, 0.04).bases}));
        const QStringList project{"--project", scratch.path("before/p.wbproj")};
        runProgram(QStringList{"identity", scratch.path("before/old"), "--threshold", "90"} + project);
        runProgram(
            QStringList{"identity", scratch.path("c.fa"), "--against", scratch.path("before/old/a.fa")} +
            project);
        QVERIFY(QDir(scratch.path()).rename("before", "after"));
        const QJsonObject added = jsonOf(runProgram({"identity", "--add", scratch.path("c.fa"), "--json",
                                                     "--project", scratch.path("after/p.wbproj")}));
        QCOMPARE(added["genome_count"], 3);
        QCOMPARE(added["reused_pairs"], 1);
        QCOMPARE(added["groups"].toArray().size(), 1);
        VERIFY_CONTAINS(runProgram({"compare", scratch.path("after/p.wbproj"), "1", "3"}).out,
                        "Before, it was: 1 group");
    }

    void littleInCommonIsSaidSo()
    {
        const QByteArray other = randomBases(m_random, 200'000);
        const QJsonValue unrelated = pairOf({m_parent}, {other});
        QCOMPARE(unrelated["note"], "below_floor");
        QVERIFY(unrelated["identity"].isNull());
        for (const QByteArrayList& records :
             {QByteArrayList{other, m_parent.left(5000)}, QByteArrayList{m_parent.left(900)}}) {
            QCOMPARE(pairOf({m_parent}, records)["note"], "small_share");
            QCOMPARE(m_last.value("groups").toArray().size(), 2);
        }
    }

    void onlyRelatedPairsAreCountedAndReported()
    {
        const Scratch scratch;
        const QString project = scratch.path("p.wbproj");
        const QStringList job{"identity",
                              "--summary",
                              "--project",
                              project,
                              scratch.write("a.fa", asFasta({m_parent})),
                              scratch.write("b.fa", asFasta({m_parent.first(150'000)}))};
        const QString part = scratch.write("part.fa", asFasta({m_parent.first(5000)}));
        VERIFY_CONTAINS(QString(runProgram(job + QStringList{part}).out).simplified(),
                        "Related pairs 1 (of 3)");
        const QByteArray csv = runProgram({"report", project, "--format", "csv", "-o", "-"}).out;
        VERIFY_CONTAINS(csv, R"("Pairs","a and b",,100,)");
        QCOMPARE(csv.count(R"("Pairs")"), 1);
        runProgram(job + QStringList{scratch.write("c.fa", asFasta({m_parent}))});
        QVERIFY(!runProgram({"compare", project, "1", "2"}).out.contains("a and c"));
    }

    void standardInputIsNamed()
    {
        const QByteArray genome = asFasta({m_parent});
        VERIFY_CONTAINS(runProgram({"identity", "-", m_scratch.write("a.fa", genome)}, genome).out,
                        "standard input\t");
    }

    void namesOrderAndBadFiles()
    {
        const Scratch scratch;
        QStringList paths;
        for (const char* name : {"one/contigs.fa", "two/contigs.fa", "it's (a,b);.fa", "far.fa.gz"}) {
            QDir().mkpath(QFileInfo(scratch.path(name)).path());
            const QByteArray text =
                asFasta({Strain(m_random, m_parent,
                                paths.size() == 3 ? 0.1 : 0.002 * static_cast<double>(paths.size()))
                             .bases});
            paths << scratch.write(name, paths.size() == 3 ? gzipped(text) : text);
        }
        const QByteArray table = runProgram(QStringList{"identity"} + paths).out;
        QCOMPARE(table.count('\n'), 7);
        std::ranges::reverse(paths);
        QCOMPARE(runProgram({"identity", m_scratch.write("list.txt", paths.join("\r\n").toUtf8())}).out,
                 table);

        scratch.write("README", "These are strains.");
        scratch.write("protein.fa", ">p\n" + QByteArray("MKLVEEFQ").repeated(50));
        const Outcome outcome = runProgram({"identity", scratch.path()});
        QCOMPARE(outcome.out, table);
        QCOMPARE(outcome.exitCode, 1);
        VERIFY_CONTAINS(outcome.err, "protein.fa is left out");

        for (const char* name : {"pairs.csv", "pairs.json", "pairs.tsv.gz", "map.svg"})
            QCOMPARE(runProgram(QStringList{"identity", "-o", m_scratch.path(name)} + paths).exitCode, 2);

        const QString tree = m_scratch.path("tree.nwk");
        for (int turn = 0; turn < 2; ++turn)
            QCOMPARE(runProgram(QStringList{"identity", "-o", tree} + paths).exitCode, 0);
        QCOMPARE(QString(readFile(tree)).remove(QRegularExpression(":[0-9.]+")),
                 "('far',('it''s (a,b);',('one/contigs','two/contigs')));\n");
        QCOMPARE(
            runProgram({"identity", "--force", "-o", m_scratch.path("list.txt"), m_scratch.path("list.txt")})
                .exitCode,
            2);
        QCOMPARE(runProgram(QStringList{"identity", "--force", "-o", paths.back()} + paths).exitCode, 2);
    }

    void onlyNewPairsAreAligned()
    {
        const QString project = m_scratch.path("saved.wbproj");
        QStringList paths;
        while (paths.size() < 4)
            paths << m_scratch.write(QString("secret%1.fa").arg(paths.size()),
                                     asFasta({Strain(m_random, m_parent, 0.01).bases}));
        runProgram(QStringList{"identity", "--project", project} + paths.first(3));
        const QJsonObject added =
            jsonOf(runProgram({"identity", "--add", "--project", project, "--json", paths.back()}));
        QCOMPARE(added["aligned_pairs"], 3);
        QCOMPARE(added["pairs"],
                 jsonOf(runProgram(QStringList{"identity", "--json"} + paths)).value("pairs"));
        QCOMPARE(
            jsonOf(runProgram({"identity", "--json", paths[0], "--against", paths[1], "--against", paths[2]}))
                .value("pairs")
                .toArray()
                .size(),
            2);

        const Outcome report = runProgram({"report", project, "--anonymous", "--format", "json", "-o", "-"});
        QCOMPARE(report.exitCode, 0);
        QVERIFY(!report.out.contains("secret"));
    }

    void severalGpusShareThePairs()
    {
        const Scratch scratch;
        for (int number = 0; number < 6; ++number)
            scratch.write(QString("%1.fa").arg(number), asFasta({Strain(m_random, m_parent, 0.02).bases}));
        const QJsonObject shared =
            jsonOf(runProgram({"identity", scratch.path(), "--json", "--gpus", "all"}, {},
                              withFakeDriver({"FAKE_CUDA_DEVICES=90,90,90", "FAKE_CUDA_MIB=512"})));
        VERIFY_CONTAINS(shared["device"].toString(), "Fake 2");
        QCOMPARE(shared["aligned_pairs"], 15);
        QCOMPARE(shared["pairs"], jsonOf(runProgram({"identity", scratch.path(), "--json"})).value("pairs"));
    }

    /// It fails only at its end, when it writes.
    void anInterruptedJobGoesOn()
    {
        pairOf({m_parent}, {Strain(m_random, m_parent, 0.01).bases});
        const QStringList words{"identity", m_scratch.path("a.fa"), m_scratch.path("b.fa"), "--json"};
        QCOMPARE(runProgram(words + QStringList{"-o", "/dev/full"}).exitCode, 1);
        QCOMPARE(jsonOf(runProgram(words)).value("reused_pairs"), 1);
        QCOMPARE(jsonOf(runProgram(words)).value("reused_pairs"), 0);
    }

    void realStrainsFallIntoTheirSpecies()
    {
        QStringList words{"identity", "--json", "--threshold", "92"};
        for (const char* species : {"E.Coli", "H.Pylori", "S.Aureus", "V.Cholerae"})
            words << QString("%1/%2/references").arg(genomeFolder(), species);
        const QJsonObject json = jsonOf(runProgram(words));
        QCOMPARE(json["genome_count"], 16);
        QCOMPARE(json["groups"].toArray().size(), 4);
        QCOMPARE(json["aligned_pairs"], 27);
        for (const QJsonValue pair : json["pairs"].toArray()) {
            QCOMPARE(pair["identity"].isDouble(),
                     QFileInfo(pair["a"].toString()).path() == QFileInfo(pair["b"].toString()).path());
            if (pair["a"].toString().contains("ELS37") && pair["b"].toString().contains("G27"))
                QVERIFY(std::abs(pair["identity"].toDouble() - 95.04) < 0.1); // dnadiff's.
        }
    }

private:
    static QByteArrayList cut(const QByteArray& genome, qsizetype size)
    {
        QByteArrayList contigs;
        for (qsizetype start = 0; start < genome.size(); start += size)
            contigs << genome.mid(start, size);
        return contigs;
    }

    QJsonValue pairOf(const QByteArrayList& a, const QByteArrayList& b)
    {
        m_last = jsonOf(runProgram({"identity", "--json", m_scratch.write("a.fa", asFasta(a)),
                                    m_scratch.write("b.fa", asFasta(b))}));
        return m_last.value("pairs").toArray().at(0);
    }

    Scratch m_scratch;
    QRandomGenerator m_random{30};
    QByteArray m_parent = randomBases(m_random, 200'000);
    QJsonObject m_last;
};

QTEST_GUILESS_MAIN(IdentityTest)
#include "tst_identity.moc"
