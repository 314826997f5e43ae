#include "cuda/kernel/captured_memory.h"

#include "core/base/units.h"
#include "core/kernel/jobs.h"

namespace warpbench::gpu {
namespace {

using kernel::Capture;
using kernel::Range;

/// The ranges are in order. Those that then touch are joined.
template <typename Item>
QList<Range> widened(const QList<Item>& ranges, quint64 unit)
{
    QList<Range> wide;
    for (const Range& range : ranges) {
        if (const quint64 begin = range.address / unit * unit; wide.isEmpty() || wide.back().end() < begin)
            wide << Range{begin, 0};
        wide.back().sizeBytes = divideRoundingUp(range.end(), unit) * unit - wide.back().address;
    }
    return wide;
}

} // namespace

PlacedCapture::PlacedCapture(Capture read, const Card& card) : capture(std::move(read))
{
    constexpr quint64 reservationUnit = 32 << 20; // The driver grants no address between these.
    if (const QString own = card.architecture(); own != capture.architecture)
        throw InputError(QString("The capture has machine code for %1, and this GPU is %2.")
                             .arg(capture.architecture, own),
                         "Run it on a GPU of that architecture, or capture the launch again here.");
    for (const Range& range : widened(capture.allocations, reservationUnit)) {
        CUdeviceptr granted = 0;
        driver().cuMemAddressReserve(&granted, range.sizeBytes, 0, range.address, 0);
        m_reserved << Range{granted, range.sizeBytes};
        if (granted != range.address)
            throw JobError(kernel::addressesTaken, "Run it on the system that made the capture.");
    }
}

PlacedCapture::~PlacedCapture()
{
    for (const Range& range : m_reserved)
        driver().cuMemAddressFree.status(range.address, range.sizeBytes);
}

CapturedMemory::CapturedMemory(Workshop& workshop, const Capture& capture)
    : m_workshop(workshop), m_capture(capture), m_fingerprints(workshop.gpu)
{
    CUmemAllocationProp properties{};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, workshop.gpu.card().handle()};
    const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    quint64 totalBytes = 0;
    for (const Range& range : widened(capture.pieces, Capture::pageBytes)) {
        workshop.gpu.requireMemory(totalBytes += range.sizeBytes, "The captured launch");
        CUmemGenericAllocationHandle handle = 0;
        driver().cuMemCreate(&handle, range.sizeBytes, &properties, 0);
        driver().cuMemMap(range.address, range.sizeBytes, 0, handle, 0);
        m_mapped << range;
        driver().cuMemRelease(handle); // The mapping keeps it.
        driver().cuMemSetAccess(range.address, range.sizeBytes, &access, 1);
        restore(range);
    }
}

CapturedMemory::~CapturedMemory()
{
    for (const Range& range : m_mapped)
        driver().cuMemUnmap.status(range.address, range.sizeBytes);
}

void CapturedMemory::restore(const Range& range) const
{
    upload(range, false, range.address);
}

void CapturedMemory::upload(const Range& range, bool isAfter, CUdeviceptr target) const
{
    driver().cuMemsetD8(target, 0, range.sizeBytes);
    for (const Capture::Piece& piece : m_capture.piecesIn(range)) {
        const Capture::Blob& blob = isAfter && piece.after.sizeBytes > 0 ? piece.after : piece.before;
        if (blob.sizeBytes == 0)
            continue;
        m_workshop.beat();
        const Range part = piece.within(range);
        driver().cuMemcpyHtoD(target + part.address - range.address,
                              m_capture.bytesOf(blob).constData() + (part.address - piece.address),
                              part.sizeBytes);
    }
}

QList<Fingerprint> CapturedMemory::fingerprintsOf(const QList<Range>& ranges)
{
    QList<Fingerprint> all(ranges.size());
    m_fingerprints.upload({all.constData(), static_cast<std::size_t>(all.size())});
    for (Fingerprint* result = m_fingerprints.data(); const Range& range : ranges)
        m_workshop.kernels.launch(range.sizeBytes / 8 + 2,
                                  FingerprintArguments{range.address, range.end(), result++});
    m_fingerprints.download({all.data(), static_cast<std::size_t>(all.size())});
    return all;
}

} // namespace warpbench::gpu
