#include "core/align/input/name_checker.h"

namespace warpbench::align {

void NameChecker::check(const NameList& names)
{
    // Enough for any assembly. Remembering every read's name would make memory grow with their number.
    constexpr std::size_t maxChecked = 100'000;
    constexpr std::size_t maxRemembered = 200;
    for (std::size_t index = 0; index < names.size() && m_checked < maxChecked; ++index, ++m_checked) {
        const std::string_view name = names[index];
        if (name.empty()) {
            if (!std::exchange(m_foundMissing, true))
                m_context.notify(
                    {true, QString("Record %1 of %2 has no name. A name follows the '>' with no space.")
                               .arg(QString::number(m_checked + 1), m_fileName)});
        } else if (!m_foundRepeat && name.size() <= maxRemembered && !m_seen.emplace(name).second) {
            m_foundRepeat = true;
            m_context.notify({true, QString("%1 has more than one record named '%2'.")
                                        .arg(m_fileName, QString::fromUtf8(QByteArrayView(name)))});
        }
    }
}

} // namespace warpbench::align
