#pragma once

#include <QStringList>

namespace warpbench {

/// For every file that a user names for a result. Throws if it cannot be written, or would replace a project
/// or one of the inputs. The path "-" means standard output. Writers call it, and a command does so before
/// its work too, so as not to fail only at the end.
void requireHarmlessOutput(const QString& path, const QStringList& inputs = {});

} // namespace warpbench
