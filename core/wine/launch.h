#pragma once

#include "core/wine/prefix.h"

#include <QMap>

#include <stop_token>

namespace warpbench::wine {

/// The one that WINE names, or else the one on PATH. Empty if there is none.
QString findWine(const QProcessEnvironment& environment);

/// The same, but it throws if there is none.
QString requireWine(const QProcessEnvironment& environment);

/// Has Wine use the prefix, and take the bridge's DLLs before any that a program brings. `runtimes` are the
/// Linux runtimes to use, by major version.
void addBridge(QProcessEnvironment& environment, const Prefix& prefix,
               const QMap<QString, QString>& runtimes);

/// Starts Wine's own processes and keeps them running. They serve every program in the prefix, so they must
/// not be taken for the descendants of one.
class WineServer {
public:
    WineServer(const QProcessEnvironment& environment, const std::stop_token& stop);
    ~WineServer();
    Q_DISABLE_COPY_MOVE(WineServer)

private:
    QProcess m_shell; ///< It waits for input, so it ends when this process does.
};

} // namespace warpbench::wine
