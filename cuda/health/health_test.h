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

    /// Whether that share of the test's time has passed.
    bool isPast(double share) const { return elapsedSeconds() >= share * m_settings.durationSeconds; }

    /// Reports progress, and throws if the test is cancelled.
    void proceed(const QString& phase) const;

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
};

/// Each part runs every one of its checks at least once, and goes on until that share of the time has passed.
void testMemory(HealthTest& test, double untilShare);
void stress(HealthTest& test, double untilShare);

} // namespace warpbench::gpu
