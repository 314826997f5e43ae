#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/units.h"
#include "core/doctor/log/log_reader.h"
#include "core/input/raw_input.h"

#include <QFileInfo>
#include <QStringDecoder>

#include <vector>

namespace warpbench::doctor {

QByteArray readTextFile(const QString& path, qint64 limitBytes, const std::stop_token& stop)
{
    const QString name = path == "-" ? "Standard input" : path;
    if (path != "-")
        requireUtf8Path(path);
    RawInput input(path);
    qint64 sizeBytes = path == "-" ? 0 : QFileInfo(path).size();
    QByteArray bytes;
    std::vector<char> piece(1 << 20);
    for (std::size_t count = 0; sizeBytes <= limitBytes && (count = input.readSome(piece, stop)) > 0;)
        sizeBytes = bytes.append(piece.data(), static_cast<qsizetype>(count)).size();
    if (!input.problem().isEmpty())
        throw InputError(QString("Cannot read %1: %2.").arg(path, input.problem()));
    if (sizeBytes > limitBytes)
        throw InputError(QString("%1 is larger than the limit of %2.")
                             .arg(name, formatBytes(static_cast<std::uint64_t>(limitBytes))));
    if (const auto encoding = QStringConverter::encodingForData(bytes))
        bytes = QString(QStringDecoder(*encoding)(bytes)).toUtf8();
    if (bytes.left(64).contains('\0'))
        throw InputError(QString("%1 is not plain text.").arg(name),
                         "Decompress it if it is compressed, or save it as UTF-8.");
    return bytes;
}

} // namespace warpbench::doctor
