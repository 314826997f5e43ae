// What the GPU's suffix sort rests on, as far as the host can compute it.

#include "core/genome/sequence/reference.h"
#include "cuda/genome/seed/key_sample.h"
#include "tests/support/match_case.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

Reference referenceOf(const std::string& letters, bool onlyAcgt)
{
    SequenceSet set;
    set.records.append("r", static_cast<uint32_t>(letters.size()));
    const std::string text = recordSeparator + letters + recordSeparator;
    set.letters.assign(text.begin(), text.end());
    return {std::move(set), onlyAcgt, {}};
}

} // namespace

class KeySampleTest : public QObject {
    Q_OBJECT

private slots:
    void firstKeysSortAsTheirSymbolsDo()
    {
        for (const std::string alphabet : {"A", "AC", "ACGTN", "ABCDEFGHIJKLMN", "ACDEFGHIKLMNPQRSTVWY"}) {
            CaseMaker maker(1);
            const std::string unit = maker.randomLetters(60, alphabet);
            std::string letters;
            while (letters.size() < 600)
                letters += maker.mutated(unit, 40, alphabet);
            const Reference reference = referenceOf(letters, alphabet == "ACGTN");
            const TextView text = reference.volumes.front().text.view();
            const auto key =
                gpu::FirstKey::of(text, static_cast<uint32_t>(reference.alphabet.letters.size()));
            QCOMPARE_GE(key.symbolCount, text.symbolsPerWord());

            std::vector<std::vector<uint32_t>> symbols(text.size);
            for (uint32_t suffix = 0; suffix < text.size; ++suffix) {
                std::vector<uint32_t>& own = symbols[suffix];
                while (own.size() < key.symbolCount && (own.empty() || own.back() != text.stop))
                    own.push_back(text.symbol(suffix + static_cast<uint32_t>(own.size())));
                QCOMPARE(key.at(text, suffix) % 2 == 1, own.back() == text.stop);
                for (uint32_t other = 0; other < suffix; ++other)
                    QVERIFY((key.at(text, suffix) <=> key.at(text, other)) == (own <=> symbols[other]));
            }
        }
    }

    void everyPartFits()
    {
        CaseMaker maker(2);
        const std::string dna = maker.randomLetters(400'000);
        std::string tandem;
        while (tandem.size() < dna.size())
            tandem += "ACGTTGCATTGA";
        for (const std::string& letters :
             {dna, dna.substr(0, 900), dna + std::string(200'000, 'N'), tandem, std::string(100'000, 'A')}) {
            const Reference reference = referenceOf(letters, true);
            const TextView text = reference.volumes.front().text.view();
            const gpu::KeySample sample(text);
            QCOMPARE(sample.leastCapacity() == gpu::KeySample::usualCapacity(text.size),
                     dna.starts_with(letters));
            for (const uint32_t capacity : {sample.leastCapacity(), 3 * sample.leastCapacity()}) {
                uint32_t total = 0;
                for (const gpu::KeyRange range : sample.ranges(capacity)) {
                    uint32_t count = 0;
                    for (uint32_t suffix = 0; suffix < text.size; ++suffix)
                        count +=
                            text.sortKey(suffix) >= range.first && text.sortKey(suffix) <= range.last ? 1 : 0;
                    QCOMPARE_LE(count, capacity);
                    total += count;
                }
                QCOMPARE(total, text.size);
            }
        }
    }
};

QTEST_GUILESS_MAIN(KeySampleTest)
#include "tst_key_sample.moc"
