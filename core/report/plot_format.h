#pragma once

#include "core/base/error.h"

namespace warpbench {

enum class PlotFormat : std::uint8_t { Png, Pdf };

/// By the extension. Throws if it is neither.
inline PlotFormat plotFormatOf(const QString& path)
{
    if (path.endsWith(".png", Qt::CaseInsensitive))
        return PlotFormat::Png;
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        return PlotFormat::Pdf;
    throw Error(ErrorCode::Usage, QString("A plot's name must end in .png or .pdf, unlike '%1'.").arg(path));
}

} // namespace warpbench
