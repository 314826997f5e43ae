#include "core/genome/sequence/name_checker.h"

namespace warpbench::genome {

void NameChecker::goOnTo(const QString& fileName)
{
    m_fileName = fileName;
    m_checked = 0;
}

void NameChecker::check(const NameList& names)
{
    // Enough for any assembly. Remembering every read's name would make memory grow with their number.
    constexpr std::size_t maxChecked = 100'000;
    constexpr std::size_t maxRemembered = 200;
    for (std::size_t index = 0; index < names.size() && std::max(m_checked, m_seen.size()) < maxChecked;
         ++index, ++m_checked) {
        const std::string_view name = names[index];
        if (name.empty()) {
            if (!std::exchange(m_foundMissing, true))
                m_context.notify(
                    {true, QString("Record %1 of %2 has no name. A name follows the '>' with no space.")
                               .arg(QString::number(m_checked + 1), m_fileName)});
        } else if (!m_foundRepeat && name.size() <= maxRemembered) {
            if (const auto [first, isNew] = m_seen.emplace(name, m_fileName); !isNew)
                warnOfRepeat(QString::fromUtf8(QByteArrayView(name)), first->second);
        }
    }
}

void NameChecker::warnOfRepeat(const QString& name, const QString& firstFile)
{
    m_foundRepeat = true;
    m_context.notify(
        {true, firstFile == m_fileName
                   ? QString("%1 has more than one record named '%2'.").arg(m_fileName, name)
                   : QString("%1 and %2 both have a record named '%3'.").arg(firstFile, m_fileName, name)});
}

} // namespace warpbench::genome
