// Compares the program with MUMmer 3.23, on the CPU unless WARPBENCH_TEST_DEVICE names another device.

#include "tests/support/match_case.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QStandardPaths>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

void compareWithMummer(const QStringList& flags, const QStringList& ourFiles, const QStringList& plainFiles)
{
    const Outcome ours =
        runProgram(QStringList{"align", "--device", qEnvironmentVariable("WARPBENCH_TEST_DEVICE", "cpu")} +
                   flags + ourFiles);
    const Outcome theirs = runScript(R"(mummer "$@")", flags + plainFiles);
    QVERIFY2(ours.exitCode == 0 && theirs.exitCode == 0, qPrintable(ours.err + theirs.err));
    QVERIFY(theirs.out.startsWith('>'));
    const bool agrees = flags.contains("-maxmatch") ? withSortedRows(ours.out) == withSortedRows(theirs.out)
                                                    : ours.out == theirs.out;
    QVERIFY2(agrees, qPrintable(flags.join(' ')));
}

} // namespace

class Mummer3Test : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("mummer").isEmpty() || !QFile::exists(genomeFolder() + "/E.Coli"))
            QSKIP("This needs Debian's mummer and ragout-examples.");
    }

    void realGenomes_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QStringList>("genomes");
        const QStringList coli{"E.Coli/references/MG1655-K12", "E.Coli/references/DH1"};
        QTest::newRow("E. coli, -mum") << "-mum -b -c" << coli;
        QTest::newRow("E. coli, -mumreference") << "-mumreference -b -n" << coli;
        QTest::newRow("E. coli, -maxmatch") << "-maxmatch -b -c -L" << coli;
        QTest::newRow("767 contigs as queries")
            << "-b -c -F -L -s" << QStringList{"S.Aureus/references/N315", "S.Aureus/usa300_contigs"};
        QTest::newRow("767 contigs as the reference")
            << "-mum -r -l 15" << QStringList{"S.Aureus/usa300_contigs", "S.Aureus/references/COL"};
        QTest::newRow("two query files with IUPAC codes")
            << "-maxmatch -b -l 25"
            << QStringList{"V.Cholerae/references/O1_biovar", "V.Cholerae/references/O1_Inaba",
                           "V.Cholerae/h1_contigs"};
    }

    void realGenomes()
    {
        QFETCH(const QString, flags);
        QFETCH(const QStringList, genomes);
        const Scratch scratch;
        QStringList zipped;
        QStringList plain;
        for (const QString& genome : genomes) {
            zipped << genomeFolder() + '/' + genome + ".fasta.gz";
            plain << scratch.write(QString::number(plain.size()),
                                   runScript(R"(gzip -dc "$1")", {zipped.back()}).out);
        }
        compareWithMummer(flags.split(' '), zipped, plain);
    }

    void seededOddInputs()
    {
        for (unsigned seed = 0; seed < 150 && !QTest::currentTestFailed(); ++seed) {
            MatchCase matchCase = CaseMaker(seed).randomCase(seed % 10 == 0 ? 3000 : 100);
            // MUMmer loses a -mum of one base at the reference's start.
            matchCase.settings.match.minLength = std::max(2U, matchCase.settings.match.minLength);
            const Scratch scratch;
            const QStringList files{scratch.write("r", toFasta(matchCase.reference)),
                                    scratch.write("q", toFasta(matchCase.query))};
            compareWithMummer(align::mummerFlags(matchCase.settings).split(' '), files, files);
        }
    }
};

QTEST_GUILESS_MAIN(Mummer3Test)
#include "tst_mummer3.moc"
