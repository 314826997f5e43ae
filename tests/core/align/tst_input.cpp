#include "core/genome/sequence/sequence_reader.h"
#include "tests/support/match_case.h"
#include "tests/support/scratch.h"

#include <QStringEncoder>
#include <QTest>

using namespace warpbench;
using namespace warpbench::align;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

/// The records of a file as "name=letters;", and how many batches they came in.
std::pair<QByteArray, int> readAll(const QByteArray& content, std::size_t batchBytes = 1 << 30,
                                   std::size_t maxLetters = 1 << 30)
{
    const Scratch scratch;
    SequenceReader::Options options;
    options.batchBytes = batchBytes;
    options.size = {content.size(), content.size()};
    options.limits.recordBases = maxLetters;
    SequenceReader reader(scratch.write("some file.dat", content), options);
    std::pair<QByteArray, int> result;
    for (; const std::optional<SequenceSet> batch = reader.next(); ++result.second) {
        const RecordTable& records = batch->records;
        for (std::uint32_t record = 0; record < records.count(); ++record)
            result.first.append(QByteArrayView(records.names[record]))
                .append('=')
                .append(&batch->letters[records.starts[record]], records.length(record))
                .append(';');
    }
    return result;
}

/// One small FASTA file, by bzip2, xz and zstd.
QList<QByteArray> packedForms()
{
    return {QByteArray::fromBase64("QlpoOTFBWSZTWU4O0O4AAALPgAAQAAEogQQAOoJEICAAIiegjJpiFMABNGzjwxE8BoRDxTXuw"
                                   "4n13k/F3JFOFCQTg7Q7gA=="),
            QByteArray::fromBase64("/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAfPmEKQUNHR0FUQ0NBR1RUCj5lbXB0eQo+"
                                   "YgphY2d0TgoAT3IC8kK25S8AATggGCl3DB+2830BAAAAAARZWg=="),
            QByteArray::fromBase64("KLUv/QRYAQEAPmEKQUNHR0FUQ0NBR1RUCj5lbXB0eQo+YgphY2d0TgrWAUo+")};
}

QByteArray twoBit()
{
    return QByteArray::fromBase64("GkEnQwAAAAAAAAACAAAAAAFhAAAAHAFiAAAALwAAAAwAAAAAAAAAAAAAAACfhbAAAAAFAAAAAQ"
                                  "AAAAQAAAABAAAAAAAAAACcAA==");
}

QByteArray encoded(const QByteArray& text, QStringConverter::Encoding encoding)
{
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(QString::fromUtf8(text));
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

private slots:
    void otherFormatsGiveTheirSequences()
    {
        const QByteArray plain = "a=ACGGATCCAGTT;empty=;b=acgtN;";
        for (const QByteArray& packed : packedForms()) {
            QCOMPARE(readAll(packed).first, plain);
            QCOMPARE(readAll(packed + packed).first, plain + plain);
        }
        QCOMPARE(readAll(twoBit()).first, "a=ACGGATCCAGTT;b=ACGTN;");
        QCOMPARE(readAll("LOCUS       X 12 bp\r\nVERSION     NC_1.3  GI:7\r\nORIGIN      \r\n        1 "
                         "acggatccag tt\r\n//\r\n\r\n"
                         "LOCUS       Y 2 bp\nVERSION     \nORIGIN\n        1 nn\n//")
                     .first,
                 "NC_1.3=acggatccagtt;Y=nn;");
        QCOMPARE(
            readAll("ID   X5; SV 2; linear\nXX\nSQ   Sequence 12 BP;\n     acggatccag tt          12\n//\n")
                .first,
            "X5.2=acggatccagtt;");
        QCOMPARE(readAll("GBVRL1.SEQ  Genetic Sequence Data Bank\n\nLOCUS       "
                         "X\nORIGIN\n\u00a0\u00a01\u00a0acgt\u00a0ac\n//\n")
                     .first,
                 "X=acgtac;");
        QCOMPARE(readAll("ID   X\nSQ   \n\u00a0acgt\u00a0\u00a0\u00a04\n//\n").first, "X=acgt;");
        QCOMPARE(readAll("a\t.\tgene\t1\t3\t.\t+\t.\tID=g\n##FASTA\n>a\nACG\n").first, "a=ACG;");
        QCOMPARE(
            readAll(
                QByteArray("##gff-version 3\na\t.\tgene\t1\t9\tNote=x>y\n##FASTA\n>a\nACG\nGA\n").repeated(2))
                .first,
            "a=ACGGA;a=ACGGA;");
    }

    void filesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* name, const QByteArray& content) { QTest::newRow(name) << content; };
        const QByteArray clean = ">a first\nACGGAT\nCCAGTT\n>empty\n>b\tsecond\nacgtN\n";
        row("clean", clean);
        row("no last line end", clean.chopped(1));
        row("CRLF", QByteArray(clean).replace("\n", "\r\n"));
        row("CR", QByteArray(clean).replace("\n", "\r"));
        row("blank lines", "\n \n" + QByteArray(clean).replace("\n", "\n\n"));
        row("blanks in lines", ">a\n ACG GAT\t\nCCA\xc2\xa0GTT \n >empty\n>b\nacgtN\n\x1a");
        row("from GenBank", ">a\n        1 ACGGAT CCA\n       10 GTT\n//\n>empty\n>b\n1 acgtN\n//");
        row("from EMBL", ">a\n     ACGGAT CCA      9\r\n     GTT    12\r\n//\r\n>empty\n>b\nacgtN 5");
        row("UTF-8 mark", encoded(clean, QStringConverter::Utf8));
        row("UTF-16", encoded(QByteArray(clean).replace("\n", "\r\n"), QStringConverter::Utf16LE));
        row("joined files", ">a\nACGGATCCAGTT>empty\n\xef\xbb\xbf>b\nacgtN");
        row("comments", "; about >this\n" + QByteArray(clean).replace("first\n", "first\n;a note\n"));
        row("gzip", gzipped(clean));
        row("padded gzip", gzipped(clean) + QByteArray(100, '\0'));
        row("gzip in parts", gzipped(clean.left(11)) + gzipped(clean.mid(11)));
        const QByteArray fastq =
            "@a first\nACGGATCCAGTT\n+\n@>+IIIIIIIII\n@empty\n\n+\n\n@b\nacgtN\n+b\n+!!!!\n";
        row("FASTQ", fastq);
        row("FASTQ, CRLF, gzip", gzipped(QByteArray(fastq).replace("\n", "\r\n")));
        row("FASTQ, wrapped", "\n@a\nACGGAT\nCCAGTT\n+\nIIIIII\n@IIIII \n\n@empty\n+\n@b\nacgtN\n+\nIIIII");
    }

    void filesAsPeopleSaveThem()
    {
        QFETCH(const QByteArray, content);
        QCOMPARE(readAll(content).first, "a=ACGGATCCAGTT;empty=;b=acgtN;");
    }

    void badFilesNameTheirCause_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QByteArray& content, const char* cause) {
            QTest::newRow(cause) << content << cause;
        };
        const QByteArray zipped = gzipped(toFasta({{"r", CaseMaker(1).randomLetters(5000)}}));
        row("", " is empty");
        row(" \n\r\n", "dat is empty");
        row(">only a header\n", "headers but no sequence");
        row(">a\nACGT\nLOCUS       X\nORIGIN\n        1 acgt\n//\n",
            "line 3: a GenBank or EMBL record is not allowed");
        row("H\tVN:Z:1.0\nS\t1\tACGT\n", "an assembly graph");
        row("ACGT\n", "does not begin with '>' or '@'");
        row("LOCUS       X\nORIGIN\n        1 acgt\n", "ends in the middle of a record");
        row("LOCUS       X\nCONTIG      join(Y:1..9)\n//\n",
            "line 3: the record that ends here has no sequence");
        row("##gff-version 3\na\t.\tgene\t1\t9\n", "this GFF file has no sequence");
        row(twoBit().chopped(1), "it is cut off or damaged");
        row(packedForms().at(0).chopped(3), "compressed data is cut off");
        row(packedForms().at(1).chopped(9), "its compressed data is cut off");
        row(packedForms().at(2).chopped(3), "is cut off, damaged");
        row(packedForms().at(0) + QByteArray(9, '\0') + packedForms().at(0),
            "damaged, or followed by something else");
        row("<!DOCTYPE html>", "a web page");
        row("@HD\tVN:1.6\n", "a SAM file");
        row(gzipped(zipped), "compressed twice");
        row(zipped.left(zipped.size() / 2), "cut off");
        row(zipped.chopped(2), "cut off before the end");
        row(QByteArray(zipped).replace(zipped.size() - 8, 4, "XXXX"), "gzip data is damaged");
        row(QByteArray("\r\n>r\r\nACGT\r\nAC\0GT\r\n", 19), "line 4: the byte 0x00");
        row('>' + QByteArray(3 << 20, 'x') + "\nACGT\n", "line 1: the header is longer than");
        row(zipped + '\0' + zipped.mid(1), "is damaged, or");
        row(zipped + ">plain\nACGT\n", "followed by something else");
        row(">r\nACGT\n@s\nACGT\n+\nIIII\n", "line 3: a FASTQ record is not allowed");
        row("@r\nACGT\n+\nII", "ends in the middle of a FASTQ record");
        row("@a\nACGTACGT\n+\nIIII\n@b\nACGTACGT\n",
            "line 4: a FASTQ record's sequence and quality string differ");
        row("@r\nACGT\n+\nIIIII\n", "line 4: a FASTQ record's sequence and quality string differ");
        row("@r\nACGT\n@s\nACGT\n", "line 3: the FASTQ record before this line has no '+'");
        row("@r\nACGT\n+\nIIII\n>s\nACGT\n", "line 5: a FASTQ record must begin with '@'");
    }

    void badFilesNameTheirCause()
    {
        QFETCH(const QByteArray, content);
        QFETCH(const QString, cause);
        const QString message = messageFrom([&] { readAll(content); });
        VERIFY_CONTAINS(message, "some file.dat");
        VERIFY_CONTAINS(message, cause);
    }

    void blockAndBatchEdgesChangeNothing()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            CaseMaker maker(seed);
            const QByteArray lineEnd = QByteArrayList{"\n", "\r\n", "\r"}.at(seed % 3);
            const bool isFastq = seed % 2 == 1;
            QByteArray content;
            QByteArray expected;
            for (int record = 0; expected.size() < 3'000'000; ++record) {
                const std::size_t length =
                    maker.below(3000) == 0 ? maker.below(std::size_t{3} * blockBytes) : maker.below(200);
                const QByteArray letters = QByteArray::fromStdString(maker.randomLetters(length));
                const QByteArray name = QByteArray::number(record);
                content += (isFastq ? '@' : '>') + name + " text" + lineEnd + letters + lineEnd;
                if (isFastq)
                    content += '+' + lineEnd + QByteArray(letters.size(), "@+>"[record % 3]) + lineEnd;
                expected += name + '=' + letters + ';';
            }
            const auto [records, batches] = readAll(content, 1 + maker.below(500'000));
            QVERIFY2(records == expected && batches > 1, QByteArray::number(seed));
            VERIFY_CONTAINS(messageFrom([&] { readAll(content + "\x01"); }),
                            QString("line %1:").arg(content.count(lineEnd) + 1));
        }
    }

    /// Large enough to be read in pieces, and ahead of the parser.
    void aLargeFileIsReadWhole()
    {
        CaseMaker maker(1);
        QByteArray content;
        QByteArray expected;
        const QByteArray letters = QByteArray::fromStdString(maker.randomLetters(1 << 20));
        for (int record = 0; content.size() < 70 << 20; ++record) {
            const QByteArray own = letters.last(static_cast<qsizetype>(maker.below(1 << 20)));
            content += '>' + QByteArray::number(record) + '\n' + own + "\r\n";
            expected += QByteArray::number(record) + '=' + own + ';';
        }
        QVERIFY(readAll(content, 5 << 20).first == expected);
        VERIFY_CONTAINS(messageFrom([&] { readAll(content.first(40 << 20) + "\x01" + content); }), "0x01");
    }

    void theLimitHoldsForARecordNotAFile()
    {
        const QByteArray record = ">r\n" + QByteArray(1'000'000, 'A') + '\n';
        QCOMPARE(readAll(record.repeated(4), 1, 1'000'000).second, 4);
        VERIFY_CONTAINS(messageFrom([&] { readAll(record, 1, 999'999); }),
                        "file.dat is too large: the limit is 999,999 bases in one record");
    }

    void aFileThatMayBeTooLargeIsCheckedBeforeItIsKept()
    {
        const QByteArray content = (">r\n" + QByteArray(1'000'000, 'A') + '\n').repeated(30);
        const Scratch scratch;
        for (const QString& path :
             {scratch.write("plain", content), scratch.write("packed", gzipped(content))}) {
            int passes = 0;
            qint64 lastBytes = INT64_MAX;
            SequenceReader::Options options;
            options.batchBytes = SIZE_MAX;
            options.size = inspectInput(path).value_or(InputSize());
            options.uncheckedBytes = 1000;
            options.progress = [&](qint64 bytes) {
                passes += std::exchange(lastBytes, bytes) >= bytes ? 1 : 0;
            };
            options.limits.fileBases = 20'000'000;
            VERIFY_CONTAINS(messageFrom([&] { SequenceReader(path, options).next(); }),
                            "20,000,000 bases in a reference");
            QCOMPARE(std::exchange(passes, 0), 2);

            options.limits = {INT64_MAX, 1'000'000};
            QCOMPARE(SequenceReader(path, options).next().value_or(SequenceSet()).records.count(), 30U);
        }
    }

    void mangledFilesAreReadOrRefused()
    {
        int refused = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            const std::string clean =
                seed % 2 == 0 ? ">a x\nACGT\nAC\n>b\nGGT\n" : "@a\nACGT\n+\nIIII\n@b\nGG\n+\nII\n";
            const std::string mangled = CaseMaker(seed).mutated(clean, 6, ">@+\n\r A\xef\x01");
            if (const std::optional<Error> error =
                    errorFrom([&] { readAll(QByteArray::fromStdString(mangled)); })) {
                QCOMPARE(error->code(), ErrorCode::BadInput);
                ++refused;
            }
        }
        QVERIFY(refused > 0 && refused < 400);
    }
};

QTEST_GUILESS_MAIN(InputTest)
#include "tst_input.moc"
