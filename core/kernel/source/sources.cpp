#include "core/kernel/source/sources.h"

#include "core/base/error.h"
#include "core/input/text_source.h"
#include "core/kernel/source/declarations.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

QStringList candidatesFor(const Sources& sources, const QString& includer, const QString& spelled)
{
    QStringList names;
    for (const QString& folder : QStringList{QFileInfo(includer).path()} + sources.includeFolders)
        names << QDir::cleanPath(QDir(folder).filePath(spelled));
    return names;
}

} // namespace

QString Sources::find(const QString& includer, const QString& spelled) const
{
    const QStringList names = candidatesFor(*this, includer, spelled);
    const auto found =
        std::ranges::find_if(names, [this](const QString& name) { return texts.contains(name); });
    return found == names.end() ? QString() : *found;
}

void Sources::addHeaders(const QString& folder, const std::stop_token& stop)
{
    constexpr qsizetype mostFiles = 2000;
    for (QStringList waiting{mainName}; !waiting.isEmpty();) {
        const QString includer = waiting.takeLast();
        for (const Token& token : tokensOf(texts[includer])) {
            const QString spelled = token.isDirective() ? includedBy(token.text) : QString();
            if (spelled.isEmpty() || !find(includer, spelled).isEmpty())
                continue;
            const QStringList names = candidatesFor(*this, includer, spelled);
            const auto found = std::ranges::find_if(
                names, [&](const QString& name) { return QFileInfo(QDir(folder), name).isFile(); });
            if (found == names.end())
                continue;
            texts[*found] = readSourceFile(QDir(folder).filePath(*found), stop);
            waiting << *found;
        }
        if (texts.size() > mostFiles)
            throw InputError(QString("%1 includes more than 2,000 files.").arg(mainName));
    }
}

QString readSourceFile(const QString& path, const std::stop_token& stop)
{
    constexpr unsigned mostBytes = 8 << 20;
    TextSource source(path, false, stop);
    BulkVector<char> bytes;
    while (bytes.size() <= mostBytes && source.read(bytes, mostBytes))
        ;
    if (bytes.size() > mostBytes)
        throw InputError(
            QString("%1 is over 8 MiB, which is too large for a kernel's source.").arg(source.name()));
    const QByteArrayView text(bytes);
    if (text.contains('\0'))
        throw InputError(QString("%1 is not text.").arg(source.name()));
    return QString::fromUtf8(text);
}

QString includedBy(const QString& directive)
{
    static const QRegularExpression include(R"(\A#\s*include\s*["<]([^">\n]+)[">])");
    return include.match(directive).captured(1);
}

} // namespace warpbench::kernel
