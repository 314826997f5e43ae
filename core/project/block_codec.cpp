#include "core/project/block_codec.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <zstd.h>

#include <memory>
#include <utility>

namespace warpbench {
namespace {

constexpr std::size_t planeCount = sizeof(std::uint32_t);
constexpr unsigned long long maxBlockBytes = 256ULL << 20;

} // namespace

std::size_t contentSize(const QByteArray& block)
{
    const unsigned long long size =
        ZSTD_getFrameContentSize(block.constData(), static_cast<std::size_t>(block.size()));
    requireIntact(size <= maxBlockBytes); // zstd's error values are larger still.
    return size;
}

QByteArray encodeBytes(QByteArrayView bytes)
{
    if (std::cmp_greater(bytes.size(), maxBlockBytes))
        throw InputError(QString("The result is too large to save: the limit for one part of it is %1.")
                             .arg(formatBytes(maxBlockBytes)));
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);

    const std::size_t capacity = ZSTD_compressBound(static_cast<std::size_t>(bytes.size()));
    QByteArray block(static_cast<qsizetype>(capacity), Qt::Uninitialized);
    const std::size_t size = ZSTD_compress2(context.get(), block.data(), capacity, bytes.data(),
                                            static_cast<std::size_t>(bytes.size()));
    if (ZSTD_isError(size) != 0)
        throw JobError(QString("Cannot compress the results: %1.").arg(ZSTD_getErrorName(size)));
    block.truncate(static_cast<qsizetype>(size));
    return block;
}

QByteArray decodeBytes(const QByteArray& block)
{
    const auto blockSize = static_cast<std::size_t>(block.size());
    const std::size_t size = contentSize(block);
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    requireIntact(ZSTD_decompress(bytes.data(), size, block.constData(), blockSize) == size);
    return bytes;
}

QByteArray encodeColumn(std::span<const std::uint32_t> values)
{
    std::vector<std::uint8_t> planes(values.size_bytes());
    std::uint32_t previous = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const std::uint32_t difference = values[row] - previous;
        previous = values[row];
        for (std::size_t plane = 0; plane < planeCount; ++plane)
            planes[plane * values.size() + row] = static_cast<std::uint8_t>(difference >> (8 * plane));
    }
    return encodeBytes(planes);
}

std::vector<std::uint32_t> decodeColumn(const QByteArray& block)
{
    const QByteArray bytes = decodeBytes(block);
    const std::span planes(bytes.constData(), static_cast<std::size_t>(bytes.size()));
    requireIntact(planes.size() % planeCount == 0);
    std::vector<std::uint32_t> values(planes.size() / planeCount);
    std::uint32_t value = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        for (std::size_t plane = 0; plane < planeCount; ++plane)
            value += std::uint32_t{static_cast<std::uint8_t>(planes[plane * values.size() + row])}
                     << (8 * plane);
        values[row] = value;
    }
    return values;
}

std::size_t columnSize(const QByteArray& block)
{
    return contentSize(block) / planeCount;
}

void requireIntact(bool condition)
{
    if (!condition)
        throw InputError("The stored results of this run are damaged.",
                         "Restore the project from a copy, or run the job again.");
}

} // namespace warpbench
