#include "tests/support/variant_calls.h"

using namespace warpbench;
using namespace warpbench::test;

namespace {

// One gene between two flanks of 3,000 bases. An intron of 40 bases parts its seventh codon.
constexpr const char* firstExon = "ATGGCTTGGAAACGTTCAG";
constexpr const char* intron = "GTAAGTCCTTGACGATCCATGCTCGGATTACTAACTTCAG";
constexpr const char* secondExon = "ACCTGCAGTATGGTCATTAA";
constexpr int flank = 3000;

enum class Format : std::uint8_t { Gff, Gtf, GenBank, Embl };

/// The gene lies at the same place on either strand.
QByteArray annotationOf(Format format, bool isReverse, int table = 1)
{
    const QByteArray first = isReverse ? "3061..3079" : "3001..3019";
    const QByteArray second = isReverse ? "3001..3020" : "3060..3079";
    const auto row = [&](const char* type, QByteArray span, const char* phase,
                         const QByteArray& attributes) -> QByteArray {
        return "0\t.\t" + QByteArray(type) + '\t' + span.replace("..", "\t") +
               (isReverse ? "\t.\t-\t" : "\t.\t+\t") + phase + '\t' + attributes + '\n';
    };
    if (format == Format::Gff)
        return "##gff-version 3\n" + row("CDS", second, "2", "Parent=t") +
               row("gene", "3001..3079", ".", "ID=g;Name=abcD") +
               row("mRNA", "3001..3079", ".", "ID=t;Parent=g;product=a%2C b") +
               row("CDS", first, "0", "Parent=t;transl_table=" + QByteArray::number(table));
    if (const QByteArray names = R"(gene_id "g"; transcript_id "t"; gene_name "abcD"; product "a, b";)";
        format == Format::Gtf)
        return row("CDS", first, "0", names) +
               row("CDS", isReverse ? "3004..3020" : "3060..3076", "2", names) +
               row("stop_codon", isReverse ? "3001..3003" : "3077..3079", "0", names);
    const QByteArray place = isReverse ? "complement(join(" + second + ",\n|" + first + "))"
                                       : "join(" + first + ",\n|" + second + ')';
    QByteArray features = "     CDS             " + place +
                          "\n|/gene=\"abcD\"\n|/locus_tag=\"g\"\n|/product=\"a,\n|b\"\n|/transl_table=1\n";
    features.replace('|', QByteArray(21, ' '));
    if (format == Format::GenBank)
        return "LOCUS       0 6079 bp DNA\nFEATURES             Location/Qualifiers\n" + features;
    return features.prepend("ID   0; linear; DNA\n").replace("\n  ", "\nFT");
}

/// A start, 299 codons of which any third base gives the same amino acid, and a stop.
QByteArray longGene()
{
    DnaMaker maker(4);
    const QByteArrayList beginnings{"GC", "GG", "CC", "AC", "GT", "CG", "CT", "TC"};
    QByteArray gene = "ATG";
    while (gene.size() < 900)
        gene += beginnings[maker.below(beginnings.size())] + maker.bases(1, "CG");
    return gene + "TAA";
}

/// In every fifth codon of those.
QByteArray withSilentChanges(QByteArray bases)
{
    for (qsizetype offset = 5; offset < bases.size() - 3; offset += 15)
        bases[offset] = bases[offset] == 'C' ? 'G' : 'C';
    return bases;
}

} // namespace

class GenesTest : public QObject {
    Q_OBJECT

private slots:
    void eachChangeHasItsEffect_data()
    {
        QTest::addColumn<QByteArray>("gene");
        QTest::addColumn<QByteArray>("effects");
        QTest::addColumn<QString>("state");
        const auto row = [this](const char* name, const char* from, const char* to, const char* effects,
                                const char* state) {
            QTest::newRow(name) << QByteArray(m_gene).replace(from, to) << QByteArray(effects) << state;
        };
        row("silent", "ATGGCT", "ATGGCC", "synonymous_variant|2|A/A|GCT/GCC", "intact");
        row("missense", "ATGGCT", "ATGGAT", "missense_variant|2|A/D|GCT/GAT", "altered");
        row("a stop", "TTGGAAA", "TTGAAAA", "stop_gained|3|W/*|TGG/TGA", "broken");
        row("a stop that a second change undoes", "TTGGAAA", "TCGAAAA",
            "missense_variant|3|W/R|TGG/CGA missense_variant|3|W/R|TGG/CGA", "altered");
        row("a codon across the intron", "CAGACC", "CAGGCC", "missense_variant|7|D/G|GAC/GGC", "altered");
        row("the start", "ATGGCT", "ACGGCT", "start_lost|1|M/T|ATG/ACG", "broken");
        row("the stop", "CATTAA", "CATCAA", "stop_lost|13|*/Q|TAA/CAA", "altered");
        row("a frameshift", "CTGCAGTAT", "CTGCGTAT", "frameshift_variant|9||", "broken");
        row("a codon less", "CAGTATGGT", "CAGGGT", "inframe_deletion|10|Y/-|TAT/-", "altered");
        row("the donor", "CAGGTAAG", "CAGATAAG", "splice_donor_variant|||", "broken");
        row("the acceptor", "TTCAGACC", "TTCACACC", "splice_acceptor_variant|||", "broken");
        row("the intron", "GATCCATG", "GATCTATG", "intron_variant|||", "intact");
        QTest::newRow("all of it") << QByteArray() << QByteArray("transcript_ablation|||") << "absent";
    }

    void eachChangeHasItsEffect()
    {
        QFETCH(const QByteArray, gene);
        QFETCH(const QByteArray, effects);
        QFETCH(const QString, state);
        for (const bool isReverse : {false, true}) {
            const VariantCalls calls = call(annotationOf(Format::Gff, isReverse), gene, isReverse);
            QCOMPARE(effectsOf(calls), effects);
            QCOMPARE(calls.result["variants"]["haplotypes"][0]["genes"][state], 1);
        }
    }

    void everyFormatGivesTheSameGene()
    {
        const QByteArray gene = QByteArray(m_gene).replace("CATTAA", "CATCAA");
        for (const Format format : {Format::Gff, Format::Gtf, Format::GenBank, Format::Embl}) {
            for (const bool isReverse : {false, true}) {
                const QByteArray file =
                    annotationOf(format, isReverse) + (format >= Format::GenBank ? "//\n" : "");
                const VariantCalls calls =
                    call(isReverse ? gzipped(QByteArray(file).replace('\n', "\r\n")) : file, gene, isReverse);
                QCOMPARE(calls.records.value(0).value(7), "CSQ=1|stop_lost|abcD|g|13|*/Q|TAA/CAA|a%2C%20b");
            }
        }
    }

    void aReferenceBringsItsOwnGenes()
    {
        const QByteArray genome = genomeWith(m_gene, false);
        const QByteArray strain = genomeWith(QByteArray(m_gene).replace("CATTAA", "CATCAA"), false);
        const QByteArrayList references{
            annotationOf(Format::GenBank, false) + "ORIGIN\n 1 " + genome + "\n//\n",
            annotationOf(Format::Embl, false) + "SQ   Sequence\n " + genome + "\n//\n",
            annotationOf(Format::Gff, false) + "##FASTA\n" + fastaOf({genome})};
        const Scratch scratch;
        const QString strainPath = scratch.write("strain.fa", fastaOf({strain}));
        for (const QByteArray& reference : references) {
            QCOMPARE(effectsOf({reference, {{strain}}}), "stop_lost|13|*/Q|TAA/CAA");
            VERIFY_CONTAINS(runProgram({"variants", "-C", "-", strainPath}, reference).out,
                            "|stop_lost|abcD|");
        }
    }

    void theTranslationTableIsHeeded()
    {
        const QByteArray opal = QByteArray(m_gene).replace("TTGGAAA", "TTGAAAA");
        QCOMPARE(effectsOf(call(annotationOf(Format::Gff, false, 4), opal)),
                 "synonymous_variant|3|W/W|TGG/TGA");
        QCOMPARE(effectsOf(call(annotationOf(Format::Gff, false, 11), "G" + m_gene.sliced(1))),
                 "start_retained_variant|1|M/V|ATG/GTG");
        VERIFY_CONTAINS(call(annotationOf(Format::Gff, false, 99), opal).outcome.err, "translation table 99");
    }

    void aGeneIsJudgedAsAWhole()
    {
        const QByteArray file = annotationOf(Format::Gff, false);
        const auto stateIs = [&](const VariantCalls& calls, const char* state) {
            return calls.result["variants"]["haplotypes"][0]["genes"][state] == 1;
        };
        QVERIFY(stateIs(
            call(file, QByteArray(m_gene).replace("ATGGCT", "ATGGT").replace("CTGCAGTAT", "CTGCCAGTAT")),
            "altered"));
        QVERIFY(stateIs(call(file, QByteArray(m_gene).replace("CTGCAG", "CTNNAG")), "unknown"));
        const QByteArray genome = genomeWith(m_gene, false);
        const QByteArray inverted =
            genome.first(1000) + reverseComplementOf(genome.sliced(1000, 2040)) + genome.sliced(3040);
        const Scratch scratch;
        QVERIFY(
            stateIs({fastaOf({genome}), {{inverted}}, {"--genes", scratch.write("genes", file)}}, "broken"));
    }

    void aPseudogeneOfTheReferenceIsNotBrokenButMayBeRestored()
    {
        const QByteArray whole = QByteArray(firstExon) + secondExon;
        const QByteArray shifted = QByteArray(whole).replace("CTGCAGTAT", "CTGCGTAT");
        for (const QByteArray& file :
             {genBankOf("3001..3038", "/pseudo"), genBankOf("3001..3038", "/pseudogene=\"unitary\""),
              QByteArray("0\t.\tCDS\t3001\t3038\t.\t+\t0\tID=g;pseudo=true\n")}) {
            VERIFY_CONTAINS(rowOf(file, shifted, whole), "altered,g,g,,1,pseudogene restored,");
            VERIFY_CONTAINS(rowOf(file, shifted, shifted), "pseudogene,g,g,,0,,");
            VERIFY_CONTAINS(rowOf(file, shifted, QByteArray(shifted).replace("ATGGCT", "ATGGT")),
                            "pseudogene,g,g,,1,,");
        }
    }

    void theWorstChangeIsNotOneThatIsMended()
    {
        const QByteArray gene =
            "ATG" + QByteArray("GCAGCCGCGGCT").repeated(2) + "CACGACAACTACTTCCCATGGAAGGAGCAGCGTTAA";
        const QByteArray mended = QByteArray(gene).remove(22, 1).insert(7, 'T');
        const QByteArray file = genBankOf("3001..3063", "/codon_start=1");
        VERIFY_CONTAINS(rowOf(file, gene, mended), "altered,");
        VERIFY_CONTAINS(rowOf(file, gene, QByteArray(mended).replace("CCATGG", "CCTGG")),
                        "broken,g,g,,3,frameshift_variant at codon 15,");
    }

    void aGeneWithAWholeReadingFrameIsNotBroken_data()
    {
        QTest::addColumn<QByteArray>("sample");
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("change");
        DnaMaker maker(3);
        const QByteArray gene = longGene();
        const QByteArray stopped = QByteArray(gene).replace(300, 3, "TAA");
        const auto row = [](const char* name, const QByteArray& sample, const char* state,
                            const QByteArray& change) {
            QTest::newRow(name) << sample << state << QString(change);
        };
        row("an insertion that repeats its end",
            gene.first(720) + withSilentChanges(gene.sliced(720)) + maker.bases(1001) + gene.sliced(720),
            "altered", ", at 0:3001-3903");
        row("an insertion that does not", gene.first(720) + maker.bases(1001) + gene.sliced(720), "broken",
            "insertion");
        row("a second copy", stopped + maker.bases(2000) + withSnps(gene, {5, 8, 11, 14, 17, 20}), "altered",
            ", at 0:5904-6806");
        row("a second copy that is broken too", stopped + maker.bases(2000) + stopped, "broken",
            "stop_gained");
        row("a stop near its end", QByteArray(gene).replace(894, 3, "TAA"), "broken", "stop_gained");
        row("a lost start", "CCC" + gene.sliced(3), "broken", "start_lost");
        row("an N far from two frameshifts",
            QByteArray(gene).replace(800, 1, "N").remove(61, 1).insert(31, 'C'), "unknown",
            "but the frame is restored");
    }

    void aGeneWithAWholeReadingFrameIsNotBroken()
    {
        QFETCH(const QByteArray, sample);
        QFETCH(const QString, state);
        QFETCH(const QString, change);
        const QByteArray forward = rowOf(genBankOf("3001..3903", "/codon_start=1"), longGene(), sample);
        QCOMPARE(forward.split(',').value(1), state);
        VERIFY_CONTAINS(forward, change);
        const QByteArray reverse = rowOf(genBankOf("complement(3001..3903)", "/codon_start=1"),
                                         reverseComplementOf(longGene()), reverseComplementOf(sample));
        QCOMPARE(reverse.split(',').value(1), state);
    }

    void aParalogueDoesNotStandInForABrokenGene()
    {
        const QByteArray gene = longGene();
        const QByteArray paralogue = "CC" + withSilentChanges(gene);
        VERIFY_CONTAINS(rowOf(genBankOf("3001..3903", "/codon_start=1"), gene + paralogue,
                              QByteArray(gene).replace(300, 3, "TAA") + paralogue),
                        "broken,g,g,,");
    }

    void aReferenceMayBeFrameshiftedWithoutSayingSo()
    {
        const QByteArray gene = QByteArray(longGene()).replace(600, 6, "CCTAAC");
        const QByteArray shifted = QByteArray(gene).insert(301, 'C');
        const QByteArray file = genBankOf("3001..3904", "/codon_start=1");
        VERIFY_CONTAINS(rowOf(file, shifted, gene), "altered,g,g,,1,pseudogene restored,");
        VERIFY_CONTAINS(rowOf(file, shifted, QByteArray(shifted).remove(100, 2)), "unknown,");
    }

    void genesThatAllBeginWithAtgHaveTheStandardCode()
    {
        for (const char* otherStart : {"ATG", "GTG"}) {
            QByteArray genes;
            QByteArray file;
            for (int index = 0; index < 10; ++index) {
                file += QString("0\t.\tCDS\t%1\t%2\t.\t+\t0\tID=g%1\n")
                            .arg(3001 + genes.size())
                            .arg(3066 + genes.size())
                            .toUtf8();
                genes += (index == 9 ? otherStart : "ATG") + longGene().sliced(3 + 60 * index, 60) + "TAA";
            }
            VERIFY_CONTAINS(rowOf(file, genes, "ATA" + genes.sliced(3)),
                            *otherStart == 'A' ? "broken," : "intact,");
        }
    }

    void aGeneAcrossTheOriginEndsBeforeItStarts()
    {
        QVERIFY(rowOf(genBankOf("join(6070..6079,1..20)", "/codon_start=1"), m_gene, m_gene)
                    .endsWith(",6070,20,forward,10"));
        QVERIFY(rowOf(genBankOf("complement(join(6070..6079,1..20))", "/codon_start=1"), m_gene, m_gene)
                    .endsWith(",6070,20,reverse,10"));
    }

    void anEventInAGeneIsNamed()
    {
        const QByteArray file = annotationOf(Format::Gff, false);
        const auto worstChange = [&](const QByteArray& gene) {
            return QString(rowOf(file, m_gene, gene)).section(',', 7, -7);
        };
        QCOMPARE(worstChange(QByteArray(m_gene).insert(7, "A" + DnaMaker(2).bases(1197) + "C")),
                 "insertion of 1,199 bases at codon 3");
        QCOMPARE(worstChange({}), "deletion of 79 bases");
        QCOMPARE(worstChange(QByteArray(m_gene).replace("CTGCAGTAT", "CTGCGTAT")),
                 "frameshift_variant at codon 9");
    }

    void annotationOfAnotherGenomeIsRefused()
    {
        const QByteArray file = annotationOf(Format::Gff, false);
        VERIFY_CONTAINS(call(QByteArray(file).replace("\n0\t", "\nchr1\t"), m_gene).outcome.err,
                        "do not match the reference's: it has chr1, and the reference 0");
        VERIFY_CONTAINS(call(QByteArray(file).replace("\t30", "\t930"), m_gene).outcome.err,
                        "lies beyond the end");
        VERIFY_CONTAINS(call(QByteArray(file).replace('\t', ' '), m_gene).outcome.err,
                        "line 2: a GFF or GTF row has 9 columns");
        VERIFY_CONTAINS(call(fastaOf({m_gene}), m_gene).outcome.err, "has no genes");
        VERIFY_CONTAINS(call(annotationOf(Format::GenBank, false), m_gene).outcome.err, "ends in the middle");
        QByteArray shifted;
        for (int gene = 0; gene < 12; ++gene)
            shifted += QString("0\t.\tCDS\t%1\t%2\t.\t+\t0\tID=%1\n")
                           .arg(1 + 400 * gene)
                           .arg(390 + 400 * gene)
                           .toUtf8();
        VERIFY_CONTAINS(call(shifted, m_gene).outcome.err, "have a stop codon inside");
    }

private:
    static QByteArray genomeWith(const QByteArray& gene, bool isReverse)
    {
        DnaMaker maker(1);
        const QByteArray before = maker.bases(flank - 1) + 'C';
        const QByteArray genome = before + gene + 'C' + maker.bases(flank - 1);
        return isReverse ? reverseComplementOf(genome) : genome;
    }

    VariantCalls call(const QByteArray& annotation, const QByteArray& gene, bool isReverse = false) const
    {
        const Scratch scratch;
        return {fastaOf({genomeWith(m_gene, isReverse)}),
                {{genomeWith(gene, isReverse)}},
                {"--genes", scratch.write("genes", annotation)}};
    }

    static QByteArray genBankOf(const QByteArray& place, const QByteArray& qualifier)
    {
        const QByteArray indent = '\n' + QByteArray(21, ' ');
        return "LOCUS       0 DNA\nFEATURES             Location/Qualifiers\n     CDS             " + place +
               indent + qualifier + indent + "/locus_tag=\"g\"\n//\n";
    }

    /// The one gene's row in the table, without quotes.
    static QByteArray rowOf(const QByteArray& annotation, const QByteArray& before, const QByteArray& after)
    {
        const Scratch scratch;
        const VariantCalls calls(
            fastaOf({genomeWith(before, false)}), {{genomeWith(after, false)}},
            {"--genes", scratch.write("genes", annotation), "--gene-table", scratch.path("genes.csv")});
        return readFile(scratch.path("genes.csv")).replace('"', "").split('\n').value(1);
    }

    static QByteArray effectsOf(const VariantCalls& calls)
    {
        QByteArrayList effects;
        for (const QByteArrayList& record : calls.records) {
            const QByteArrayList parts = record[7].sliced(record[7].indexOf("CSQ=")).split('|');
            effects << parts[1] + '|' + parts.sliced(4, 3).join('|');
        }
        return effects.join(' ') + (calls.outcome.exitCode == 0 ? QByteArray() : calls.outcome.err.toUtf8());
    }

    QByteArray m_gene = QByteArray(firstExon) + intron + secondExon;
};

QTEST_GUILESS_MAIN(GenesTest)
#include "tst_genes.moc"
