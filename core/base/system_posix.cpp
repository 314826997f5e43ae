#include "core/base/system.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <unistd.h>

namespace warpbench {

void prepareStandardStreams() {}

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) != 0;
}

QString standardInputPath()
{
    return "/dev/stdin";
}

bool isDevice(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() && !file.isFile() && !file.isDir();
}

QString systemPath(const QString& path)
{
    return QFileInfo(path).absoluteFilePath();
}

QString processorName()
{
    static const QRegularExpression model(R"(model name\s*: (.+))");
    QFile info("/proc/cpuinfo");
    return info.open(QIODevice::ReadOnly)
               ? model.match(QString::fromUtf8(info.read(1024))).captured(1).simplified()
               : QString();
}

} // namespace warpbench
