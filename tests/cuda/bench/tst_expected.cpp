// The host's side of the kernels' checks: that its shortcuts are right, and that the checks can fail.

#include "cuda/bench/cache_kernels.h"
#include "cuda/bench/expected.h"
#include "cuda/health/pattern_kernels.h"

#include <QFloat16>
#include <QTest>

using namespace warpbench;
using namespace warpbench::gpu;

class ExpectedTest : public QObject {
    Q_OBJECT

private slots:
    void sumsAreThoseOfTheWholeArray()
    {
        const Words table = randomWords(1);
        Words array(30'000);
        for (std::size_t index = 0; index < array.size(); ++index)
            array[index] = table[index % table.size()];
        QCOMPARE(sumOfRepeated(table, array.size()), std::accumulate(array.begin(), array.end(), 0U));

        const std::vector<std::uint8_t> bytes = recast<std::uint8_t>(array);
        for (const AccessPattern pattern : {AccessPattern{1, 5, 3}, {4, 31, 1}, {16, 0, 2}}) {
            const uint32_t count = 100'000 / pattern.widthBytes / pattern.stride;
            uint32_t sum = 0;
            for (uint32_t byte = 0; byte < count * pattern.widthBytes; ++byte)
                sum += bytes.at((pattern.offset + byte / pattern.widthBytes * pattern.stride) *
                                    pattern.widthBytes +
                                byte % pattern.widthBytes);
            QCOMPARE(sumOfPattern(table, pattern, count), sum);
        }
    }

    void aRingVisitsEveryLine()
    {
        for (const uint32_t lineCount : {128U, 192U, 1U << 16, 3U << 15}) {
            const PointerRing ring{nullptr, lineCount};
            uint32_t steps = 1;
            for (uint32_t line = ring.after(0); line != 0 && steps <= lineCount; line = ring.after(line))
                ++steps;
            QCOMPARE(steps, lineCount);
        }
    }

    void aChainShowsASkippedStep()
    {
        for (const NumberType type :
             {NumberType::Fp64, NumberType::Fp32, NumberType::Fp16, NumberType::Int32}) {
            const Words starts = chainStarts(type);
            const Words ends = chainEnds(starts, type, 2048);
            const Words early = chainEnds(starts, type, 2047);
            QVERIFY(std::inner_product(ends.begin(), ends.end(), early.begin(), 0, std::plus(),
                                       std::equal_to()) < 10);
        }
    }

    void aChainCarriesAWrongBitToItsEnd()
    {
        for (const NumberType type : {NumberType::Fp64, NumberType::Fp32, NumberType::Int32}) {
            Words starts = chainStarts(type);
            const Words ends = chainEnds(starts, type, 8192);
            starts.front() ^= 1 << 12;
            QVERIFY(chainEnds(starts, type, 8192).front() != ends.front());
        }
    }

    /// The ends were worked out in exact fractions, rounded once a step.
    void chainsRoundOnceAStep()
    {
        const auto endOf = [](auto start, NumberType type) {
            return recast<decltype(start)>(chainEnds(recast<std::uint32_t>(std::vector{start}), type, 100))
                .at(0);
        };
        QCOMPARE(endOf(1.1, NumberType::Fp64), 0x1.830dafb52ef26p+0);
        QCOMPARE(endOf(1.1F, NumberType::Fp32), 0x1.a16ef0p-1F);
    }

    void halvesRoundOnceAndToEven()
    {
        // 0.5² − 1.875 is exact. 1.5322265625² − 1.875 = 0.47271824..., between halves 2⁻¹² apart.
        const Words ends = chainEnds({0x3e21'3800}, NumberType::Fp16, 1);
        const auto half = [&](int shift) {
            return static_cast<float>(std::bit_cast<qfloat16>(static_cast<quint16>(ends.at(0) >> shift)));
        };
        QCOMPARE(half(0), -1.625F);
        QCOMPARE(half(16), 1936.0F / 4096);
    }

    void tensorSumsStayExact()
    {
        using enum TensorType;
        const auto largest = [](TensorType type, uint32_t rounds) {
            const Words sums = tensorSums(tensorOperand(type, 1), tensorOperand(type, 2), type, rounds);
            double most = 0;
            for (const uint32_t sum : sums)
                most = std::max<double>(most, type == Int8 ? std::abs(std::bit_cast<int>(sum) * 1.0)
                                                           : std::abs(std::bit_cast<float>(sum)));
            return most;
        };
        for (const TensorType type : {Fp16, Bf16, Tf32, Fp8})
            QVERIFY(largest(type, TensorArguments::mostRounds) > 1e6 &&
                    largest(type, TensorArguments::mostRounds) < 0x1p23);
        QVERIFY(largest(Int8, 1) * TensorArguments::mostRounds < 0x1p31);
        QVERIFY(largest(Fp8, 1) < 0x1p13);
    }

    /// By the formats' own definitions, 1 is 0x3c00, 0x3f80, 0x3f800000, 0x38 and 1, and -3 in E4M3 is 0xc4.
    void tensorOperandsAreReadAsTheirFormatsSay()
    {
        using enum TensorType;
        const auto firstSum = [](TensorType type, uint32_t left, uint32_t right) {
            constexpr std::size_t words = std::size_t{TensorArguments::side} * TensorArguments::rowWords;
            const uint32_t sum = tensorSums(Words(words, left), Words(words, right), type, 1).front();
            return (type == Int8 ? static_cast<double>(sum) : std::bit_cast<float>(sum)) /
                   TensorArguments::roundProducts;
        };
        QCOMPARE(firstSum(Fp16, 0x3c003c00, 0x3c003c00), 64);
        QCOMPARE(firstSum(Bf16, 0x3f803f80, 0x3f803f80), 64);
        QCOMPARE(firstSum(Tf32, 0x3f800000, 0x3f800000), 32);
        QCOMPARE(firstSum(Fp8, 0x38383838, 0xc4c4c4c4), -3 * 128);
        QCOMPARE(firstSum(Int8, 0x01010101, 0x01010101), 128);
    }

    void everyPatternCatchesABitStuckEitherWay()
    {
        for (const Pattern pattern : {Pattern::Solid, Pattern::Checkerboard, Pattern::WalkingBit,
                                      Pattern::OwnAddress, Pattern::Random}) {
            for (const uint64_t stuckAt : {0U, 1U}) {
                uint64_t word = 0;
                Faults faults{};
                for (const PatternStep step :
                     {PatternStep::Write, PatternStep::CheckAndInvert, PatternStep::CheckInverted})
                    applyPattern({&word, &faults, 3, pattern, step}, &word,
                                 (word & ~(1ULL << 40)) | stuckAt << 40);
                QCOMPARE(faults.wrongWords, 1U);
                QCOMPARE(faults.flippedBits, 1ULL << 40);
            }
        }
    }
};

QTEST_GUILESS_MAIN(ExpectedTest)
#include "tst_expected.moc"
