// Compares gapped alignment with nucmer 3.1, and gives its files to the tools that users have. It runs on the
// CPU unless WARPBENCH_TEST_DEVICE names another device.

#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

/// A folder with two real genomes, as r.fa and q.fa.
class Genomes {
public:
    Genomes(const QString& reference, const QString& query)
    {
        run(QString("gzip -dc '%1/%2.fasta.gz' > r.fa; gzip -dc '%1/%3.fasta.gz' > q.fa")
                .arg(genomeFolder(), reference, query));
    }

    /// `align` is the gapped job. Throws if a command fails or complains.
    QString run(const QString& script) const
    {
        const Outcome outcome =
            runScript("set -eo pipefail; cd $1; align() { $0 align --gapped --quiet r.fa q.fa "
                      "--device ${WARPBENCH_TEST_DEVICE:-cpu} $@; }; " +
                          script,
                      {m_scratch.path()});
        if (outcome.exitCode != 0 || !outcome.err.isEmpty())
            throw std::runtime_error(qPrintable(script + ": " + outcome.err));
        return QString(outcome.out).trimmed();
    }

    /// What dnadiff reports of a delta file: by the name of the first row that has it, the reference's
    /// figure.
    QMap<QString, double> report(const QString& delta) const
    {
        QMap<QString, double> figures;
        for (const QString& line : run("dnadiff -d " + delta + " 2> log; tac out.report").split('\n')) {
            const QStringList words = line.simplified().split(' ');
            figures[words.front()] = words.value(1).section('(', 0, 0).toDouble();
        }
        return figures;
    }

private:
    Scratch m_scratch;
};

} // namespace

class NucmerTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("nucmer").isEmpty() ||
            QStandardPaths::findExecutable("samtools").isEmpty() ||
            !QFile::exists(genomeFolder() + "/E.Coli"))
            QSKIP("This needs Debian's mummer, samtools and ragout-examples.");
    }

    void realPairsAgreeWithNucmer_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QString>("query");
        QTest::newRow("E. coli") << "E.Coli/references/MG1655-K12" << "E.Coli/references/DH1";
        QTest::newRow("S. aureus, 767 contigs") << "S.Aureus/references/N315" << "S.Aureus/usa300_contigs";
        QTest::newRow("H. pylori") << "H.Pylori/references/G27" << "H.Pylori/references/ELS37";
    }

    void realPairsAgreeWithNucmer()
    {
        QFETCH(const QString, reference);
        QFETCH(const QString, query);
        const Genomes genomes(reference, query);
        genomes.run("nucmer r.fa q.fa 2> log; delta-filter -1 out.delta > theirs");
        const QJsonValue own = QJsonDocument::fromJson(
            genomes.run("align -o all.delta --json").toUtf8())["result"]["one_to_one"];
        genomes.run("delta-filter -1 all.delta > ours; align --one-to-one > filtered");
        const QMap<QString, double> theirs = genomes.report("theirs");
        for (const char* delta : {"ours", "filtered"}) {
            const QMap<QString, double> ours = genomes.report(delta);
            QCOMPARE_GE(ours["AlignedBases"], 0.995 * theirs["AlignedBases"]);
            QCOMPARE_LE(std::abs(ours["AvgIdentity"] - theirs["AvgIdentity"]), 0.1);
            // Warpbench's own figure leaves out what has been replaced, and so may only be a little higher.
            QCOMPARE_LE(std::abs(100 * own["identity"].toDouble() - 0.05 - ours["AvgIdentity"]), 0.15);
        }
    }

    void showSnpsSeesTheSameSubstitutions()
    {
        const Genomes genomes("S.Aureus/references/N315", "S.Aureus/usa300_contigs");
        genomes.run("align --one-to-one -o out.delta --differences out.csv --breakpoints cuts.csv");
        // With -C it leaves out all where alignments overlap. Warpbench keeps those of the better one.
        genomes.run("snps() { show-snps -HTI $1 out.delta | awk -v OFS=, '{print $1,$2,$3,$NF,$4}' | sort; "
                    "}; snps -C > sure; snps > all; "
                    "awk -F, -v OFS=, 'NR > 1 && $5 && $6 {print $2,$5,$6,$7,$8}' out.csv | tr -d '\\42' | "
                    "sort > ours");
        // What has been replaced is one row of the breakpoints, and holds no SNP.
        genomes.run("awk -F, 'FILENAME == \"cuts.csv\" {if (/^(Repl|Long)/) {a[++n] = $6; b[n] = $9}; next} "
                    "{for (i in a) if (($1 - a[i]) * ($1 - b[i]) < 0) next; print}' cuts.csv sure > kept; mv "
                    "kept sure");
        // An indel that moves left may pass a SNP, which then lies on another copy of their repeat.
        genomes.run(
            "awk -F, 'FILENAME == \"out.csv\" {if ($3 ~ /ion$/) for (i = 0; i < 30; ++i) near[$2 + i]; next} "
            "!($1 in near)' out.csv sure > kept; mv kept sure");
        QCOMPARE_GT(genomes.run("wc -l < sure").toInt(), 20'000);
        // Where contigs overlap, either may carry a SNP.
        QCOMPARE(genomes.run("for f in sure ours; do cut -d, -f1-3 $f | sort > $f.3; done; comm -23 sure.3 "
                             "ours.3; cut -d, -f1 ours | uniq -d"),
                 "");
        // Warpbench also counts those just beyond the end of an alignment.
        QCOMPARE_LT(genomes.run("comm -13 all ours | wc -l").toInt(), 100);
    }

    void nucmersHabitsWorkOrAreExplained()
    {
        const Genomes genomes("H.Pylori/references/G27", "H.Pylori/references/ELS37");
        genomes.run(
            "for f in r q; do head -n 100 $f.fa > short; mv short $f.fa; done; gzip -k q.fa; cp q.fa two.fa");
        QCOMPARE(genomes.run("align -p out; align | cmp - out.delta; sed -n 2p out.delta"), "NUCMER");

        const auto complaint = [&](const QString& words) {
            return genomes.run("$0 align --gapped -C " + words + " 2>&1 > /dev/null || true");
        };
        QCOMPARE(complaint("r.fa q.fa"), "");
        VERIFY_CONTAINS(complaint("-L 1k r.fa q.fa"), "--minalign");
        VERIFY_CONTAINS(complaint("r.fa q.fa.gz"), "cannot read q.fa.gz, which is not a plain FASTA file");
        VERIFY_CONTAINS(complaint("r.fa - < q.fa"), "cannot read standard input");
        const QString ofTwoFiles = complaint("--summary r.fa q.fa two.fa");
        VERIFY_CONTAINS(ofTwoFiles, "each is taken as a genome of its own");
        VERIFY_CONTAINS(ofTwoFiles, "q.fa and two.fa both have a record named");
    }

    void samtoolsTakesTheSamAndAgreesWithItsEditDistances()
    {
        const Genomes genomes("H.Pylori/references/G27", "H.Pylori/SJM180_contigs");
        // calmd complains of every NM that it corrects.
        genomes.run("align -o out.sam; samtools sort -o out.bam out.sam; samtools index out.bam; samtools "
                    "calmd out.bam r.fa > checked");
        QCOMPARE(genomes.run("samtools view -c -F 4 out.bam"), genomes.run("align --format paf | wc -l"));
        QCOMPARE(genomes.run("samtools view -c -F 0x900 out.bam"), genomes.run("grep -c '>' q.fa"));
    }
};

QTEST_GUILESS_MAIN(NucmerTest)
#include "tst_nucmer.moc"
