#pragma once

#include "core/base/printable.h"
#include "core/base/secrets.h"

#include <QClipboard>
#include <QGuiApplication>

namespace warpbench::ui {

/// All copying goes through this, since what is copied ends up in issue trackers and terminals.
inline void copyToClipboard(const QString& text)
{
    QGuiApplication::clipboard()->setText(printable(maskSecrets(text)));
}

} // namespace warpbench::ui
