#include "cuda/health/health_test.h"

#include "core/health/examination.h"

namespace warpbench::gpu {

HealthTest::HealthTest(Gpu& gpu, const device::Device& device, const health::Settings& settings,
                       const JobContext& context, health::Findings& findings)
    : m_gpu(gpu),
      m_device(device),
      m_settings(settings),
      m_context(context),
      m_findings(findings),
      m_checker(gpu)
{
    m_timer.start();
}

void HealthTest::proceed(const QString& phase)
{
    throwIfStopped(m_context.stop);
    const QString state = m_findings.wrongWords() > 0 ? ", which has given wrong results" : "";
    m_context.progress({phase + state, std::min(1.0, elapsedSeconds() / m_settings.durationSeconds)});
    if (elapsedSeconds() > m_publishedSeconds + 1)
        publishFindings();
}

void HealthTest::publishFindings()
{
    m_publishedSeconds = elapsedSeconds();
    m_context.publish({{health::news::findings, encodeFields(m_findings)}});
}

void HealthTest::announce(const QString& name, bool isOfMemory)
{
    m_findings.checks << health::Check{name, isOfMemory};
}

void HealthTest::record(const QString& name, uint64_t checkedBytes, const Faults& faults)
{
    health::Check& check = *std::ranges::find(m_findings.checks, name, &health::Check::name);
    const bool isFirstFault = check.wrongWords == 0 && faults.wrongWords > 0;
    ++check.rounds;
    check.checkedBytes += static_cast<qint64>(checkedBytes);
    check.wrongWords += static_cast<qint64>(faults.wrongWords);
    check.flippedBits |= faults.flippedBits;
    if (isFirstFault) {
        check.someAddress = faults.someAddress;
        publishFindings();
        notify({true, QString("Wrong results in '%1' after %2 s.").arg(name).arg(qRound(elapsedSeconds()))});
    }
}

bool HealthTest::plant(health::PlantedFault kind, const QString& checkName, uint32_t* word)
{
    if (kind != m_settings.plantedFault || !m_findings.plantedIn.isEmpty())
        return false;
    flipBit(word);
    m_findings.plantedIn = checkName;
    return true;
}

void HealthTest::flipBit(uint32_t* word)
{
    const uint32_t flipped = download(word) ^ 1U << 12;
    driver().cuMemcpyHtoD(addressOf(word), &flipped, sizeof(flipped));
}

} // namespace warpbench::gpu
