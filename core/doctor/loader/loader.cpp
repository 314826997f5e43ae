#include "core/doctor/loader/loader.h"

#include "core/base/error.h"
#include "core/doctor/library_names.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::doctor {

Loader::Loader(Binary program, const HostEnvironment& hostEnvironment, Binary::Depth depth)
    : m_depth(depth),
      m_order((program.isForWindows ? makeWindowsOrder : makeGlibcOrder)(hostEnvironment, program))
{
    Node& root = m_nodes.emplace_back(Node{std::move(program), {}});
    root.chain = {&root.binary};
    m_known << root.binary.soname;
    for (const QString& name : m_order->preloaded()) {
        load(name, root, false);
        // One that is missing earns only a warning from the loader.
        m_loads.removeIf([](const Load& preload) { return preload.path.isEmpty(); });
    }
    for (Load& preload : m_loads) {
        preload.reason = "LD_PRELOAD";
        preload.name = preload.name.section('/', -1);
    }
    followNeeds();
}

void Loader::openLater(const QString& name, const QString& byPath)
{
    const auto asker = std::ranges::find(m_nodes, byPath, [](const Node& node) { return node.binary.path; });
    load(name, asker == m_nodes.end() ? m_nodes.front() : *asker, true);
    followNeeds();
}

QStringList Loader::wantedFrom(const QString& name) const
{
    // The driver's symbols have no versions, so only their spelling says whose they are.
    static const QRegularExpression driverCall("^cu[A-Z]");
    QStringList wanted;
    for (const Node& node : m_nodes) {
        wanted << node.binary.imports.value(keyOf(name));
        if (isDriverLibrary(name) && node.binary.needed.contains(name))
            wanted << node.binary.imports.value("").filter(driverCall);
    }
    wanted.removeDuplicates();
    return wanted;
}

QStringList Loader::staticRuntimes() const
{
    QStringList paths;
    for (const Node& node : m_nodes) {
        const QString name = QFileInfo(node.binary.path).fileName();
        if (node.binary.holdsRuntime && !isRuntimeLibrary(name) && !isDriverLibrary(name))
            paths << node.binary.path;
    }
    return paths;
}

void Loader::followNeeds()
{
    for (; m_followed < m_nodes.size(); ++m_followed) {
        const Node& node = m_nodes[m_followed];
        for (const QString& name : node.binary.needed)
            load(name, node, false);
        for (const QString& name : node.binary.delayed) {
            if (isCudaLibrary(name))
                load(name, node, true);
        }
    }
}

void Loader::load(const QString& name, const Node& asker, bool isLater)
{
    if (m_known.contains(keyOf(name)))
        return;
    m_known << keyOf(name);
    Load load;
    load.name = name;
    load.neededBy = asker.binary.path;
    load.isOpenedLater = isLater;
    QSet<QString> files;
    for (const SearchOrder::Candidate& candidate : m_order->candidates(name, asker.chain)) {
        const QString file = QFileInfo(candidate.path).canonicalFilePath();
        if (files.contains(file))
            continue;
        files << file;
        if (!load.path.isEmpty())
            load.shadowed << LibraryCopy{candidate.path, {}, {}};
        else if (!take(candidate, asker, load))
            load.skipped << candidate.path;
    }
    if (!load.path.isEmpty() || !m_order->isBuiltIn(name))
        m_loads << load;
}

/// A file for another processor is passed over. One that is damaged ends the search.
bool Loader::take(const SearchOrder::Candidate& candidate, const Node& asker, Load& load)
{
    try {
        Binary binary = readBinary(candidate.path, m_depth);
        const bool isBridge = asker.binary.isForWindows && binary.isWinelib(); // What it needs is Linux's.
        if ((binary.machine != asker.binary.machine && !isBridge) || binary.bits != asker.binary.bits)
            return false;
        if (!isBridge) {
            m_known << binary.soname;
            Node& node = m_nodes.emplace_back(Node{std::move(binary), asker.chain});
            node.chain.prepend(&node.binary);
        }
    } catch (const Error& error) {
        load.problem = error.message();
    }
    load.path = candidate.path;
    load.reason = candidate.reason;
    return true;
}

QString Loader::keyOf(const QString& name) const
{
    return m_nodes.front().binary.isForWindows ? name.toLower() : name;
}

} // namespace warpbench::doctor
