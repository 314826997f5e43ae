#include "core/base/shell.h"

#include <QRegularExpression>

namespace warpbench {

QString quotedForPosix(const QString& text)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_./:=+,@-]+\z)");
    return text.contains(plain) ? text : '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

QString commandLine(const QStringList& words)
{
    QStringList quoted;
    for (const QString& word : words)
        quoted << quotedForPosix(word);
    return quoted.join(' ');
}

} // namespace warpbench
