#include "ui/align/match_colours.h"

namespace warpbench::ui {

MatchColours::MatchColours(const Colours& colours, bool showsIdentity)
    : m_showsIdentity(showsIdentity),
      m_keys{{"Same strand", colours.primary}, {"Opposite strand", colours.secondary}}
{
    // From blue to red, with neighbours that also differ in lightness, for colour-blind people.
    if (showsIdentity)
        m_keys = {{"≥99.9% identical", colours.isDark ? 0x3f6ae8 : 0x123f9c, 0.999},
                  {"≥99%", colours.isDark ? 0xb4e4ff : 0x5ab4f0, 0.99},
                  {"≥95%", colours.isDark ? 0x3dbb9c : 0x12907a, 0.95},
                  {"≥90%", colours.isDark ? 0xffe060 : 0xf0ad00, 0.9},
                  {"<90%", colours.isDark ? 0xe04828 : 0xa01818, 0}};
}

QColor MatchColours::of(bool isFalling, double identity) const
{
    if (!m_showsIdentity)
        return m_keys[isFalling ? 1 : 0].colour;
    return std::find_if(m_keys.begin(), m_keys.end() - 1,
                        [&](const Key& key) { return identity >= key.leastIdentity; })
        ->colour;
}

} // namespace warpbench::ui
