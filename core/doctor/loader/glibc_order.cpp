// The search of ld.so(8). Its glibc-hwcaps subfolders are left out, since no CUDA library uses them.

#include "core/doctor/loader/search_order.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

QString tripletOf(const Binary& program)
{
    static const QMap<int, QString> triplets{{3, "i386-linux-gnu"},
                                             {21, "powerpc64le-linux-gnu"},
                                             {40, "arm-linux-gnueabihf"},
                                             {62, "x86_64-linux-gnu"},
                                             {183, "aarch64-linux-gnu"}};
    return triplets.value(program.machine);
}

class GlibcOrder : public SearchOrder {
public:
    GlibcOrder(const HostEnvironment& hostEnvironment, const Binary& program)
        : m_hostEnvironment(hostEnvironment),
          m_cache(readLoaderCache(hostEnvironment)),
          m_triplet(tripletOf(program))
    {
        // Debian's loader knows folders by processor, and Fedora's by word size.
        if (hostEnvironment.has("/usr/lib/" + m_triplet))
            m_libFolder = "lib/" + m_triplet;
        else
            m_libFolder = program.bits == 64 ? "lib64" : "lib";
    }

    QStringList preloaded() const override
    {
        static const QRegularExpression separator(R"([\s:]+)");
        return (m_hostEnvironment.variable("LD_PRELOAD") + ' ' + m_hostEnvironment.read("/etc/ld.so.preload"))
            .split(separator, Qt::SkipEmptyParts);
    }

    QList<Candidate> candidates(const QString& name, const Chain& chain) const override
    {
        QList<Candidate> found;
        const auto add = [&](const QString& path, const QString& reason) {
            if (const QString whole = QDir(m_hostEnvironment.workingFolder).absoluteFilePath(path);
                QFileInfo(whole).isFile())
                found << Candidate{whole, reason};
        };
        const auto addFolders = [&](const QString& list, const Chain& owner, const QString& reason) {
            for (const QString& folder : list.isEmpty() ? QStringList() : list.split(':'))
                add(expanded(folder.isEmpty() ? "." : folder, owner) + '/' + name, reason);
        };
        const Binary& asker = *chain.front();
        if (name.contains('/')) {
            add(expanded(name, chain), "named by its path");
            return found;
        }
        for (qsizetype link = 0; link < chain.size() && asker.runpath.isEmpty(); ++link) {
            if (chain[link]->runpath.isEmpty())
                addFolders(chain[link]->rpath, chain.mid(link),
                           "RPATH of " + QFileInfo(chain[link]->path).fileName());
        }
        addFolders(m_hostEnvironment.variable("LD_LIBRARY_PATH").replace(';', ':'), {chain.back()},
                   "LD_LIBRARY_PATH");
        addFolders(asker.runpath, chain, "RUNPATH of " + QFileInfo(asker.path).fileName());
        const QStringList defaults{'/' + m_libFolder, "/usr/" + m_libFolder, "/lib", "/usr/lib"};
        for (const QString& path : m_cache.value(name)) {
            if (!asker.skipsDefaultFolders || !defaults.contains(path.section('/', 0, -2)))
                add(m_hostEnvironment.root + path, "ld.so.cache");
        }
        for (const QString& folder : asker.skipsDefaultFolders ? QStringList() : defaults)
            add(m_hostEnvironment.root + folder + '/' + name, "a default folder");
        return found;
    }

private:
    /// $ORIGIN is where the program really is, but where a library was found, links and all.
    QString expanded(QString text, const Chain& owner) const
    {
        const QFileInfo file(owner.front()->path);
        const bool isProgram = owner.size() == 1 && !owner.front()->isLibrary;
        const QString origin = isProgram ? file.canonicalPath() : file.filePath().section('/', 0, -2);
        for (const auto& [token, value] : {std::pair<QString, QString>{"LIB", m_libFolder},
                                           {"PLATFORM", m_triplet.section('-', 0, 0)},
                                           {"ORIGIN", origin}})
            text.replace("${" + token + '}', value).replace('$' + token, value);
        return text;
    }

    HostEnvironment m_hostEnvironment;
    QMap<QString, QStringList> m_cache;
    QString m_triplet;
    QString m_libFolder;
};

} // namespace

std::unique_ptr<SearchOrder> makeGlibcOrder(const HostEnvironment& hostEnvironment, const Binary& program)
{
    return std::make_unique<GlibcOrder>(hostEnvironment, program);
}

/// A 48-byte header with the count at 20, then entries of 24 bytes with the offsets of a name and a path.
QMap<QString, QStringList> readLoaderCache(const HostEnvironment& hostEnvironment)
{
    QFile file(hostEnvironment.root + "/etc/ld.so.cache");
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    QMap<QString, QStringList> paths;
    try {
        // Before glibc 2.32 an older table comes first.
        const auto start = static_cast<std::uint64_t>(bytes.indexOf("glibc-ld.so.cache1.1"));
        const ByteView cache =
            ByteView({bytes.constData(), static_cast<std::size_t>(bytes.size())}).from(start);
        for (std::uint64_t index = 0; index < cache.u32(20); ++index)
            paths[cache.text(cache.u32(48 + 24 * index + 4))]
                << cache.text(cache.u32(48 + 24 * index + 8), 4096);
    } catch (const Malformed&) {
        return {}; // The loader, too, does without one that it cannot read.
    }
    return paths;
}

} // namespace warpbench::doctor
