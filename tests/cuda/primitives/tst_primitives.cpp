#include "cuda/primitives/primitives.h"
#include "tests/support/real_gpu.h"

#include <numeric>
#include <random>

using namespace warpbench;
using namespace warpbench::gpu;

namespace {

/// Empty, single, around a tile's edge, and more tiles than one look back spans.
std::vector<uint32_t> sizesAround(uint32_t tile)
{
    return {0, 1, 31, tile - 1, tile, tile + 1, 33 * tile, 1'234'567};
}

template <typename T>
std::vector<T> randomValues(std::size_t count, uint64_t mask)
{
    std::mt19937_64 engine(count);
    std::vector<T> values(count);
    std::ranges::generate(values, [&] { return static_cast<T>(engine() & mask); });
    return values;
}

template <typename T>
std::vector<T> contents(const DeviceBuffer<T>& buffer)
{
    std::vector<T> values(buffer.size());
    buffer.download(values);
    return values;
}

} // namespace

class PrimitivesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { test::openGpuOrSkip(m_gpu); }

    void scanAgreesWithTheStandardLibrary()
    {
        Primitives primitives(*m_gpu);
        for (const uint32_t size : sizesAround(ScanArguments<uint32_t>::blockItems)) {
            const auto values = randomValues<uint32_t>(size, ~0U);
            std::vector<uint64_t> expected(size);
            std::exclusive_scan(values.begin(), values.end(), expected.begin(), uint64_t{0});

            DeviceBuffer<uint32_t> narrow(*m_gpu);
            const DeviceBuffer<uint64_t> wide(*m_gpu, size);
            narrow.upload(values);
            primitives.exclusiveSum(narrow.data(), wide.data(), size);
            primitives.exclusiveSum(narrow.data(), narrow.data(), size);
            QVERIFY2(contents(wide) == expected, QByteArray::number(size));
            QVERIFY2(contents(narrow) == std::vector<uint32_t>(expected.begin(), expected.end()),
                     QByteArray::number(size));
        }
    }

    void sortIsStable_data()
    {
        QTest::addColumn<quint64>("mask");
        QTest::newRow("all 64 bits") << ~0ULL;
        QTest::newRow("an odd number of passes") << 0xfffffULL;
        QTest::newRow("many ties") << 0x8000000100000003ULL;
        QTest::newRow("one pass") << 0xffULL;
    }

    void sortIsStable()
    {
        QFETCH(const quint64, mask);
        Primitives primitives(*m_gpu);
        for (const uint32_t size : sizesAround(SortPassArguments::blockItems)) {
            const auto keys = randomValues<uint64_t>(size, mask);
            std::vector<uint32_t> order(size);
            std::iota(order.begin(), order.end(), 0);

            std::array keyBuffers{DeviceBuffer<uint64_t>(*m_gpu, size), DeviceBuffer<uint64_t>(*m_gpu, size)};
            std::array valueBuffers{DeviceBuffer<uint32_t>(*m_gpu, size),
                                    DeviceBuffer<uint32_t>(*m_gpu, size)};
            keyBuffers[0].upload(keys);
            valueBuffers[0].upload(order);
            PairArrays pairs{keyBuffers[0].data(), valueBuffers[0].data()};
            PairArrays spare{keyBuffers[1].data(), valueBuffers[1].data()};
            primitives.sortPairs(pairs, spare, size, static_cast<uint32_t>(std::bit_width(mask)));

            std::ranges::stable_sort(order, {}, [&](uint32_t index) { return keys[index]; });
            std::vector<uint64_t> sortedKeys = keys;
            std::ranges::sort(sortedKeys);
            const std::size_t side = pairs.keys == keyBuffers[0].data() ? 0 : 1;
            QVERIFY2(contents(keyBuffers[side]) == sortedKeys && contents(valueBuffers[side]) == order,
                     QByteArray::number(size));
        }
    }

private:
    std::unique_ptr<Gpu> m_gpu;
};

QTEST_GUILESS_MAIN(PrimitivesTest)
#include "tst_primitives.moc"
