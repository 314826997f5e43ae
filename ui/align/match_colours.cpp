#include "ui/align/match_colours.h"

namespace warpbench::ui {

MatchColours::MatchColours(const Colours& colours, bool isGapped)
    : m_isGapped(isGapped), m_keys{{"Same strand", colours.primary}, {"Opposite strand", colours.secondary}}
{
    // From blue to red, with neighbours that also differ in lightness, for colour-blind people.
    if (isGapped)
        m_keys = {{"≥99.9% identical", colours.isDark ? 0x4f86f7 : 0x123f9c, 0.999},
                  {"≥99%", colours.isDark ? 0x9fdcff : 0x3da5e8, 0.99},
                  {"≥95%", colours.isDark ? 0x27ab85 : 0x0b8560, 0.95},
                  {"≥90%", colours.isDark ? 0xf5c84c : 0xe8a200, 0.9},
                  {"<90%", colours.isDark ? 0xf0603c : 0xc62f28, 0}};
}

QColor MatchColours::of(bool isFalling, double identity) const
{
    if (!m_isGapped)
        return m_keys[isFalling ? 1 : 0].colour;
    return std::find_if(m_keys.begin(), m_keys.end() - 1,
                        [&](const Key& key) { return identity >= key.leastIdentity; })
        ->colour;
}

} // namespace warpbench::ui
