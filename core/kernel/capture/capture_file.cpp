#include "core/kernel/capture/capture_file.h"

#include "core/base/file_names.h"
#include "core/base/folders.h"
#include "core/base/json.h"
#include "core/base/output_file.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/capture/dump_format.h"
#include "core/output/file_content.h"
#include "core/project/block_codec.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QtEndian>

namespace warpbench::kernel {

struct Capture::Source {
    QFile file;
    QByteArrayView bytes;
    bool isPacked = true;

    [[noreturn]] void fail() const
    {
        throw InputError(QString("The capture %1 is damaged, or was cut short.").arg(file.fileName()),
                         "Copy it again, or capture the launch again.");
    }

    bool holds(const Blob& blob) const
    {
        return std::cmp_less_equal(blob.sizeBytes, bytes.size()) &&
               blob.offset <= bytes.size() - blob.sizeBytes;
    }

    /// It points into the file.
    QByteArray stored(const Blob& blob) const
    {
        if (!holds(blob))
            fail();
        return QByteArray::fromRawData(bytes.data() + blob.offset, static_cast<qsizetype>(blob.sizeBytes));
    }

    QByteArray unpacked(const Blob& blob) const
    try {
        return isPacked ? decodeBytes(stored(blob)) : stored(blob);
    } catch (const Error&) {
        fail();
    }

    /// An empty one has any size.
    bool unpacksTo(const Blob& blob, quint64 sizeBytes) const
    try {
        return blob.sizeBytes == 0 ||
               (holds(blob) && (isPacked ? contentSize(stored(blob)) : blob.sizeBytes) == sizeBytes);
    } catch (const Error&) {
        return false;
    }
};

namespace {

constexpr const char* thisFormat = "1\n";
static_assert(Capture::pageBytes == capture::dump::pageBytes);

template <typename Item>
bool areInOrder(const QList<Item>& ranges)
{
    constexpr quint64 addressLimit = quint64{1} << 57;
    quint64 end = 0;
    return std::ranges::all_of(ranges, [&](const Range& range) {
        return range.address >= std::exchange(end, range.end()) && range.sizeBytes > 0 &&
               range.sizeBytes < addressLimit && range.address < addressLimit;
    });
}

bool isWhole(const Capture& capture)
{
    const auto isHeld = [&](const Range& range) {
        quint64 heldBytes = 0;
        for (const Capture::Piece& piece : capture.piecesIn(range))
            heldBytes += piece.within(range).sizeBytes;
        return heldBytes == range.sizeBytes;
    };
    const auto isSound = [&](const Capture::Piece& piece) {
        const auto allocation = std::ranges::upper_bound(capture.allocations, piece.address, {}, &Range::end);
        return allocation != capture.allocations.end() &&
               piece.within(*allocation).sizeBytes == piece.sizeBytes &&
               piece.address % Capture::pageBytes + piece.sizeBytes <= Capture::pageBytes &&
               capture.source->unpacksTo(piece.before, piece.sizeBytes) &&
               capture.source->unpacksTo(piece.after, piece.sizeBytes);
    };
    return capture.origin.isGiven() && capture.code.sizeBytes > 0 && capture.grid.size() == 3 &&
           capture.block.size() == 3 && capture.cluster.size() == 3 && areInOrder(capture.allocations) &&
           areInOrder(capture.pieces) && areInOrder(capture.outputs) &&
           std::ranges::all_of(capture.pieces, isSound) && std::ranges::all_of(capture.outputs, isHeld) &&
           std::ranges::all_of(capture.variables, isHeld);
}

QByteArray indexOf(const Capture::Source& source)
{
    const QString path = source.file.fileName();
    if (!source.bytes.startsWith(captureStart))
        throw InputError(QString("%1 is not a capture.").arg(path), "'warpbench kernel capture' makes one.");
    const auto size = static_cast<quint64>(source.bytes.size());
    const auto indexBytes = qFromLittleEndian<quint64>(source.bytes.last(8).data());
    const QByteArray index = source.unpacked({size - 8 - indexBytes, indexBytes});
    if (!source.bytes.startsWith(captureStart + QByteArray(thisFormat)))
        throw InputError(QString("The capture %1 was made by a newer Warpbench.").arg(path));
    return index;
}

/// Of all that decides what code runs.
QString trustPathOf(const Capture& capture)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(compactText(encodeFields(capture)));
    hash.addData(capture.source->stored(capture.code));
    return dataFolder() + "/trusted-captures/" + hash.result().toHex();
}

} // namespace

QByteArray Capture::bytesOf(const Blob& blob) const
{
    return source->unpacked(blob);
}

bool isCapture(const QString& path)
{
    return path.endsWith(captureSuffix) ||
           (QFileInfo(path).isFile() && readFileStart(path, 64).startsWith(captureStart));
}

Capture readCapture(const QString& path)
{
    const auto source = std::make_shared<Capture::Source>();
    source->isPacked = !QFileInfo(path).isDir();
    QFile& file = source->file;
    file.setFileName(source->isPacked ? path : QDir(path).filePath(capture::dump::bytesFile));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(QString("Cannot read %1: %2.").arg(path, file.errorString()));
    const uchar* bytes = file.map(0, file.size());
    if (bytes == nullptr)
        source->fail();
    source->bytes = {bytes, file.size()};
    const QByteArray index = source->isPacked
                                 ? indexOf(*source)
                                 : readFileStart(QDir(path).filePath(capture::dump::indexFile), 1 << 28);
    auto capture = decode<Capture>(QJsonDocument::fromJson(index).object());
    capture.source = source;
    std::ranges::sort(capture.pieces, {}, &Range::address);
    if (!isWhole(capture))
        source->fail();
    return capture;
}

void writeIndex(const Capture& capture, const QString& folder)
{
    writeFile(QDir(folder).filePath(capture::dump::indexFile), compactText(encodeFields(capture)));
}

quint64 writeCapture(Capture capture, OutputFile& file, const std::function<void(double)>& progress,
                     const std::stop_token& stop)
{
    constexpr qsizetype batch = 64;
    quint64 writtenBytes = 0;
    const auto write = [&](const QByteArray& bytes) {
        file.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        return Capture::Blob{std::exchange(writtenBytes, writtenBytes + bytes.size()),
                             static_cast<quint64>(bytes.size())};
    };
    QList<Capture::Blob*> blobs{&capture.code};
    for (Capture::Piece& piece : capture.pieces)
        blobs << &piece.before << &piece.after;
    blobs.removeIf([](const Capture::Blob* blob) { return blob->sizeBytes == 0; });

    write(captureStart + QByteArray(thisFormat));
    for (qsizetype first = 0; first < blobs.size(); first += batch) {
        throwIfStopped(stop);
        progress(static_cast<double>(first) / static_cast<double>(blobs.size()));
        const std::span<Capture::Blob* const> own(blobs.constData() + first,
                                                  std::min(batch, blobs.size() - first));
        std::vector<QByteArray> frames(own.size());
        parallelFor(own.size(),
                    [&](std::size_t place) { frames[place] = encodeBytes(capture.bytesOf(*own[place])); });
        for (std::size_t place = 0; place < own.size(); ++place)
            *own[place] = write(frames[place]);
    }
    QByteArray size(8, 0);
    qToLittleEndian(write(encodeBytes(compactText(encodeFields(capture)))).sizeBytes, size.data());
    write(size);
    file.commit();
    return writtenBytes;
}

bool isTrusted(const Capture& capture)
{
    return QFile::exists(trustPathOf(capture));
}

/// If that cannot be noted, the user is only asked again.
void trust(const Capture& capture)
{
    const QString path = trustPathOf(capture);
    std::ignore = QDir().mkpath(QFileInfo(path).path()) && QFile(path).open(QIODevice::WriteOnly);
}

QString questionAbout(const Capture& capture)
{
    return QString("%1 was not made on this computer. It holds machine code, of the kernel %2, which will "
                   "run on the GPU. "
                   "Go on only if you trust it.")
        .arg(QFileInfo(capture.source->file).fileName(), elided(capture.origin.resources.name, 80));
}

} // namespace warpbench::kernel
