#pragma once

#include "ui/widgets/theme.h"

#include <vector>

namespace warpbench::ui {

/// The colours of a dot plot's lines: by strand, or by identity.
class MatchColours {
public:
    struct Key {
        QString name;
        QColor colour;
        double leastIdentity = 0;
    };

    MatchColours(const Colours& colours, bool showsIdentity);

    const std::vector<Key>& legend() const { return m_keys; }
    QColor of(bool isFalling, double identity) const;

private:
    bool m_showsIdentity;
    std::vector<Key> m_keys;
};

} // namespace warpbench::ui
