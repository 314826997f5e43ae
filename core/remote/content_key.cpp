#include "core/remote/content_key.h"

namespace warpbench::remote {

QString contentKey(const Checksum& checksum, qint64 sizeBytes)
{
    return checksum.text().section(':', 1) + '-' + QString::number(sizeBytes);
}

} // namespace warpbench::remote
