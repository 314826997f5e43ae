#include "core/job/phase_log.h"

namespace warpbench {

PhaseLog::Scope::Scope(PhaseLog& log, QString name)
    : m_log(log), m_name(std::move(name)), m_startSeconds(log.elapsedSeconds()), m_range(m_name)
{
}

PhaseLog::Scope::~Scope()
{
    m_log.add(m_name, m_startSeconds, 1);
}

QList<Phase> PhaseLog::phases() const
{
    const std::scoped_lock lock(m_mutex);
    QList<Phase> phases = m_phases;
    std::ranges::sort(phases, {}, &Phase::startSeconds);
    return phases;
}

void PhaseLog::add(const QString& name, double startSeconds, double weight)
{
    const std::scoped_lock lock(m_mutex);
    auto phase = std::ranges::find(m_phases, name, &Phase::name);
    if (phase == m_phases.end())
        phase = m_phases.insert(phase, {name, startSeconds, 0, 0});
    phase->startSeconds = std::min(phase->startSeconds, startSeconds);
    phase->endSeconds = elapsedSeconds();
    phase->busySeconds += weight * (phase->endSeconds - startSeconds);
}

} // namespace warpbench
