#include "core/input/checksum.h"

#include "core/base/error.h"
#include "core/input/byte_source.h"

#include <QFileInfo>

#include <xxhash.h>

namespace warpbench {

Checksum::Checksum() : m_state(XXH3_createState(), XXH3_freeState)
{
    if (XXH3_64bits_reset(m_state.get()) != XXH_OK)
        throw std::bad_alloc();
}

void Checksum::add(std::span<const char> bytes)
{
    XXH3_64bits_update(m_state.get(), bytes.data(), bytes.size());
}

QString Checksum::text() const
{
    return QString::asprintf("xxh3:%016llx", qulonglong{XXH3_64bits_digest(m_state.get())});
}

std::optional<InputFile> fingerprint(const QString& path, const std::stop_token& stop)
{
    const QFileInfo file(path);
    if (path == "-" || !file.isFile())
        return std::nullopt;
    InputFile input{file.absoluteFilePath(), 0, {}};
    Checksum checksum;
    std::vector<char> bytes(1 << 20);
    try {
        ByteSource source(input.path, stop);
        source.acceptCutOff();
        while (const std::size_t count = source.read(bytes)) {
            throwIfStopped(stop);
            checksum.add(std::span(bytes).first(count));
            input.sizeBytes += static_cast<qint64>(count);
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    input.checksum = checksum.text();
    return input;
}

} // namespace warpbench
