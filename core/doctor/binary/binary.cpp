#include "core/doctor/binary/binary.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/input/change_watch.h"

#include <QFile>
#include <QFileInfo>

namespace warpbench::doctor {

Binary readBinary(const QString& path, Binary::Depth depth)
{
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        throw InputError(QString("%1 is not a file.").arg(path));
    requireUtf8Path(path);
    const ChangeWatch watch(path);
    QFile file(path);
    const uchar* bytes =
        file.open(QIODevice::ReadOnly) && file.size() > 0 ? file.map(0, file.size()) : nullptr;
    if (file.error() != QFile::NoError)
        throw InputError(QString("Cannot read %1: %2.").arg(path, file.errorString()));
    const std::string_view content =
        bytes ? std::string_view(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(file.size()))
              : "";
    Binary binary = parseBinary(ByteView(content), path, depth);
    watch.requireUnchanged();
    return binary;
}

Binary parseBinary(ByteView bytes, const QString& path, Binary::Depth depth)
{
    Binary binary;
    binary.path = path;
    try {
        if (bytes.bytes().starts_with("\177ELF"))
            readElf(bytes, depth, binary);
        else if (bytes.bytes().starts_with("MZ"))
            readPe(bytes, depth, binary);
        else if (bytes.bytes().starts_with("#!"))
            throw InputError(QString("%1 is a script.").arg(path),
                             "Give the program that it starts, or the folder of its Python environment.");
        else
            throw InputError(QString("%1 is not a Linux or Windows program or library.").arg(path));
    } catch (const Malformed&) {
        throw InputError(QString("%1 is damaged or cut short.").arg(path), "Download or install it again.");
    }
    std::ranges::sort(binary.code, {}, [](const GpuCode& code) {
        return std::tie(code.isPtx, code.architecture, code.suffix, code.ptxVersion);
    });
    return binary;
}

} // namespace warpbench::doctor
