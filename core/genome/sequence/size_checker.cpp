#include "core/genome/sequence/size_checker.h"

#include "core/base/error.h"
#include "core/base/units.h"

namespace warpbench::genome {

void SizeChecker::check(const Fragment& fragment)
{
    m_fileBases += weightBytes(fragment.names, fragment.text.size());
    if (m_fileBases > m_limits.fileBases)
        refuse(m_limits.fileBases, "a reference, with this computer's memory");
    // A record that begins and ends in one fragment is far below any limit.
    if (fragment.starts.empty()) {
        lengthenRecord(fragment.text.size());
        return;
    }
    lengthenRecord(fragment.starts.front() - 1);
    m_recordBases = 0;
    lengthenRecord(fragment.text.size() - fragment.starts.back());
}

bool SizeChecker::isAtRisk(double shareRead) const
{
    return static_cast<double>(m_fileBases) >
           shareRead * static_cast<double>(std::min(m_limits.fileBases, m_limits.recordBases));
}

void SizeChecker::lengthenRecord(std::uint64_t bases)
{
    m_recordBases += bases;
    if (m_recordBases > m_limits.recordBases)
        refuse(m_limits.recordBases, "one record");
}

void SizeChecker::refuse(std::uint64_t limit, const QString& place) const
{
    throw InputError(
        QString("%1 is too large: the limit is %2 bases in %3.").arg(m_fileName, formatCount(limit), place));
}

} // namespace warpbench::genome
