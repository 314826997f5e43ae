#pragma once

#include "core/doctor/loader/search_order.h"
#include "core/doctor/snapshot.h"

#include <deque>

namespace warpbench::doctor {

/// Works out, without running anything, which files a program's loader would take.
class Loader {
public:
    /// Follows all that the program needs, breadth first, as the real loaders do.
    Loader(Binary program, const HostEnvironment& hostEnvironment, Binary::Depth depth);

    /// Adds a library that the file at `byPath` opens while running.
    void openLater(const QString& name, const QString& byPath);

    /// Each library once, in the order of loading.
    const QList<Load>& loads() const { return m_loads; }

    /// The symbols that the loaded files want from a library.
    QStringList wantedFrom(const QString& name) const;

    /// The loaded files that have a runtime linked into them.
    QStringList staticRuntimes() const;

private:
    struct Node {
        Binary binary;
        SearchOrder::Chain chain;
    };

    void followNeeds();
    void load(const QString& name, const Node& asker, bool isLater);
    bool take(const SearchOrder::Candidate& candidate, const Node& asker, Load& load);
    QString keyOf(const QString& name) const;

    Binary::Depth m_depth;
    std::unique_ptr<SearchOrder> m_order;
    std::deque<Node> m_nodes;
    std::size_t m_followed = 0;
    QSet<QString> m_known; ///< The names that need no search any more.
    QList<Load> m_loads;
};

/// From the name of the file behind a link, from its wheel, or from a DLL's resource. Empty if none tells.
QString versionOfLibrary(const QString& path);

/// A LibraryCopy's origin.
QString originOf(const QString& path);

} // namespace warpbench::doctor
