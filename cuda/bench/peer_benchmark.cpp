#include "core/base/error.h"
#include "cuda/bench/harness.h"
#include "cuda/bench/link.h"
#include "cuda/device/inventory.h"

#include <QScopeGuard>

namespace warpbench::gpu {
namespace {

/// The other GPU's side. It is current when it is made, and must be when it ends.
struct PeerSide {
    PeerSide(int index, uint64_t wantedBytes)
        : gpu(index),
          checker(gpu),
          source(gpu, std::clamp(std::bit_floor(gpu.availableBytes() / 3), mebibyte, wantedBytes)),
          target(gpu, source.size())
    {
    }

    Gpu gpu;
    Checker checker;
    DeviceBuffer<std::uint8_t> source;
    DeviceBuffer<std::uint8_t> target;
};

class PeerCopies : public Link {
public:
    PeerCopies(Harness& harness, PeerSide& peer) : Link(harness, peer.source.size()), m_peer(peer)
    {
        onPeer([&] { peer.checker.fill(peer.source.data(), peer.source.size(), table()); });
    }

    /// Kernels reach a peer's memory by another way than copies do, and that can be broken by itself.
    void checkReadsByKernels()
    {
        const QString work = QString("a kernel's reads between GPUs %1 and %2")
                                 .arg(harness().gpu.card().index())
                                 .arg(m_peer.gpu.card().index());
        requireRight(harness().checker.compare(m_peer.source.data(), m_peer.source.size(), table()), work);
        Faults faults{};
        onPeer([&] { faults = m_peer.checker.compare(nearSourceData(), m_peer.source.size(), table()); });
        requireRight(faults, work);
    }

protected:
    void copy(Direction direction, uint64_t sizeBytes, CUstream stream) override
    {
        CUcontext own = harness().gpu.context();
        CUcontext other = m_peer.gpu.context();
        if (direction == Direction::In)
            driver().cuMemcpyPeerAsync(nearTarget(), own, addressOf(m_peer.source.data()), other, sizeBytes,
                                       stream);
        else
            driver().cuMemcpyPeerAsync(addressOf(m_peer.target.data()), other, nearSource(), own, sizeBytes,
                                       stream);
    }

    bool takeFarTarget(uint64_t sizeBytes) override
    {
        Faults faults{};
        onPeer([&] { faults = m_peer.checker.compare(m_peer.target.data(), sizeBytes, table()); });
        return faults.wrongWords == 0;
    }

private:
    /// Leaves the peer's target spoiled, and nothing running there.
    void onPeer(const std::function<void()>& work)
    {
        m_peer.gpu.makeCurrent();
        work();
        Checker::poison(m_peer.target.data(), m_peer.target.size());
        driver().cuCtxSynchronize();
        harness().gpu.makeCurrent();
    }

    PeerSide& m_peer;
};

/// Returns whether `from` can now reach the memory of `to`.
bool enableAccess(const Gpu& from, const Gpu& to)
{
    from.makeCurrent();
    if (!from.card().canAccess(to.card().index()))
        return false;
    const CUresult status = driver().cuCtxEnablePeerAccess.status(to.context(), 0);
    return status == CUDA_SUCCESS || status == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
}

} // namespace

void measurePeer(Harness& harness, int peerIndex)
{
    const QScopeGuard returnHome([&] { driver().cuCtxSetCurrent.status(harness.gpu.context()); });
    PeerSide peer(peerIndex, harness.arrayBytes(256 * mebibyte, 2));
    const QScopeGuard endOnPeer([&] { driver().cuCtxSetCurrent.status(peer.gpu.context()); });
    const bool reachesHere = enableAccess(peer.gpu, harness.gpu);
    const bool isDirect = enableAccess(harness.gpu, peer.gpu) && reachesHere;
    if (!isDirect)
        harness.recorder.outcome().notes
            << QString("There is no peer access to GPU %1, so its copies went through the host.")
                   .arg(peerIndex);
    const auto link = device::PeerLink::between(harness.device, inspectDevice(peerIndex));
    PeerCopies copies(harness, peer);
    copies.measure({"peer-from", "peer-to", "peer-both", peerIndex, link});
    if (isDirect)
        copies.checkReadsByKernels();
}

void measurePeers(Harness& harness)
{
    bench::Outcome& outcome = harness.recorder.outcome();
    for (int other = 0; other < Card::count(); ++other) {
        try {
            if (other != harness.gpu.card().index())
                measurePeer(harness, other);
            harness.recorder.confirm();
        } catch (const Error& error) {
            const QString text =
                QString("GPU %1 was left out. %2").arg(QString::number(other), error.message());
            if (error.code() == ErrorCode::NoGpu || error.code() == ErrorCode::GpuMemory)
                outcome.notes << text;
            else
                harness.recorder.fail({error.code(), text});
        }
    }
    if (outcome.series.isEmpty() && outcome.error.isEmpty() && outcome.obstacle.isEmpty())
        outcome.skipReason = (QStringList{"Skipped: it needs a second GPU."} + outcome.notes).join(' ');
}

} // namespace warpbench::gpu
