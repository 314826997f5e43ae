#pragma once

// The habits of mummer's and nucmer's command lines that are no setting.

#include "core/job/setting_table.h"

namespace warpbench::align {

SettingTable::Dialect mummerDialect();

/// -b, -c and -L are switches to mummer, and take a number for nucmer. With --gapped, one that a number
/// follows gets nucmer's long name.
QStringList withNucmerNames(QStringList arguments);

} // namespace warpbench::align
