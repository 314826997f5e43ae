#pragma once

#include "core/base/process.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QCoreApplication>

namespace warpbench::test {

/// One of the Windows programs that test the bridge.
inline QString clientPath(const QString& name)
{
    return QCoreApplication::applicationDirPath() + "/clients/" + name;
}

/// Where the Linux libraries that answer them are.
inline QString echoFolder()
{
    return QCoreApplication::applicationDirPath() + "/fakes/echo";
}

/// A new prefix that this process and its children use, and whose processes end with it.
class WinePrefix {
public:
    WinePrefix()
    {
        qputenv("WINEPREFIX", path().toUtf8());
        qputenv("WINEDEBUG", "-all");
        qputenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=");
        qputenv("LC_ALL", "C.UTF-8");
        qunsetenv("DISPLAY");
    }

    ~WinePrefix()
    {
        for (const char* order : {"--kill", "--wait"})
            runProcess({"wineserver", {order}, 30}, {});
    }

    Q_DISABLE_COPY_MOVE(WinePrefix)

    QString path() const { return m_folder.path("prefix é"); }

    /// With the libraries that say what reaches them, in place of the real ones.
    static void useEchoes()
    {
        qputenv("LD_LIBRARY_PATH", echoFolder().toUtf8());
        qputenv("WARPBENCH_CUDART_12", (echoFolder() + "/libcudart.so.12").toUtf8());
        qputenv("WARPBENCH_CUDART_13", (echoFolder() + "/libcudart.so.13").toUtf8());
    }

private:
    Scratch m_folder;
};

inline QStringList linesPrintedIn(const Outcome& outcome)
{
    return QString(outcome.out).remove('\r').split('\n', Qt::SkipEmptyParts);
}

} // namespace warpbench::test
