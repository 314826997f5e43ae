#include "core/input/gzip_reader.h"
#include "tests/support/match_case.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

using End = GzipReader::End;

struct Unpacked {
    QByteArray content;
    End end;
};

Unpacked unpack(const QByteArray& packed, std::size_t bytesAtOnce = 1 << 19)
{
    std::string_view rest(packed.constData(), static_cast<std::size_t>(packed.size()));
    GzipReader reader({}, [&](std::span<char> bytes) {
        const std::size_t count = rest.copy(bytes.data(), bytes.size());
        rest.remove_prefix(count);
        return count;
    });
    QByteArray content;
    for (std::vector<char> bytes(bytesAtOnce); reader.end() == End::NotYet;)
        content.append(bytes.data(), static_cast<qsizetype>(reader.read(bytes)));
    return {content, reader.end()};
}

QByteArray bases(CaseMaker& maker, std::size_t count)
{
    return QByteArray::fromStdString(maker.randomLetters(count));
}

} // namespace

class GzipTest : public QObject {
    Q_OBJECT

private slots:
    void anyRowOfMembersAndBlocksIsReadWhole()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            CaseMaker maker(seed);
            QByteArray content;
            QByteArray packed;
            for (std::size_t left = 1 + maker.below(80); left > 0; --left) {
                const bool isBlock = maker.below(12) >= seed;
                const std::size_t most = isBlock ? 65'000 : 200'000;
                const QByteArray part = bases(maker, maker.below(maker.below(5) == 0 ? 3 : most));
                content += part;
                packed += isBlock ? bgzfBlock(part) : gzipped(part);
            }
            const Unpacked found =
                unpack(packed + bgzfBlock({}), 1 + maker.below(seed % 2 == 0 ? 300 : 1 << 20));
            QVERIFY2(found.content == content && found.end == End::Whole, QByteArray::number(seed));
        }
    }

    void moreBlocksThanAreUnpackedAtOnce()
    {
        const Unpacked found = unpack(bgzfBlock("ACGTT").repeated(20'000) + bgzfBlock({}));
        QVERIFY(found.content == QByteArray("ACGTT").repeated(20'000));
        QCOMPARE(found.end, End::Whole);
    }

    void aMatchFromBeforeTheStartGivesNoBytes()
    {
        const QByteArray packed = QByteArray::fromHex("1f8b0800") + "9223372036854775807'65536P#";
        for (const std::size_t bytesAtOnce : {1, 8, 64, 1 << 19}) {
            const Unpacked found = unpack(packed, bytesAtOnce);
            QCOMPARE(found.end, End::Damaged);
            QCOMPARE_LT(found.content.size(), 100);
        }
    }

    void aCutOrAChangedByteIsNeverTakenForTheWhole()
    {
        CaseMaker maker(1);
        const QByteArray content = bases(maker, 600);
        for (const QByteArray& packed :
             {gzipped(content),
              bgzfBlock(content.first(200)) + bgzfBlock(content.sliced(200)) + bgzfBlock({})}) {
            for (qsizetype at = 1; at < packed.size(); ++at) {
                const Unpacked cut = unpack(packed.first(at), 1000);
                QVERIFY2(cut.end == End::CutOff || cut.end == End::LacksLastBlock, QByteArray::number(at));
                QVERIFY(content.startsWith(cut.content));

                QByteArray changed = packed;
                changed[at] = static_cast<char>(changed[at] ^ 1 << maker.below(8));
                const Unpacked found = unpack(changed, 1000);
                QVERIFY2(found.end != End::Whole || found.content == content, QByteArray::number(at));
            }
            QCOMPARE(unpack(packed + "x").end, End::Damaged);
        }
    }
};

QTEST_GUILESS_MAIN(GzipTest)
#include "tst_gzip.moc"
