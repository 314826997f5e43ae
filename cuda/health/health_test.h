#pragma once

#include "core/health/findings.h"
#include "core/health/settings.h"
#include "core/job/job.h"
#include "cuda/bench/checker.h"

#include <QElapsedTimer>

namespace warpbench::gpu {

/// A health test under way: what its two parts share.
class HealthTest {
public:
    HealthTest(Gpu& gpu, const device::Device& device, const health::Settings& settings,
               const JobContext& context, health::Findings& findings);

    Gpu& gpu() { return m_gpu; }
    const device::Device& device() const { return m_device; }
    Checker& checker() { return m_checker; }
    health::Findings& findings() { return m_findings; }

    double elapsedSeconds() const { return static_cast<double>(m_timer.nsecsElapsed()) / 1e9; }

    /// Reports progress, and throws if the test is cancelled.
    void proceed(const QString& phase);

    /// proceed() does it now and then, so that little is lost if the GPU hangs.
    void publishFindings();

    void notify(const Notice& notice) const { m_context.notify(notice); }

    /// Lists a check before it runs, so that one which is never reached keeps the test from passing.
    void announce(const QString& name, bool isOfMemory);
    void record(const QString& name, uint64_t checkedBytes, const Faults& faults);

    /// Flips a bit of that word if this kind of fault was asked for and is not yet planted. Returns whether
    /// it did.
    bool plant(health::PlantedFault kind, const QString& checkName, uint32_t* word);
    static void flipBit(uint32_t* word);

private:
    Gpu& m_gpu;
    const device::Device& m_device;
    const health::Settings& m_settings;
    const JobContext& m_context;
    health::Findings& m_findings;
    Checker m_checker;
    QElapsedTimer m_timer;
    double m_publishedSeconds = 0;
};

/// Each part runs every one of its checks at least once, however soon it is to end.
void testMemory(HealthTest& test, const std::function<bool()>& isDone);
void stress(HealthTest& test, double seconds);

} // namespace warpbench::gpu
