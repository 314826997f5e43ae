#include "core/base/shell.h"

#include "core/base/printable.h"
#include "core/base/system.h"

#include <QRegularExpression>

namespace warpbench {

QString quotedForPosix(const QString& text)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_./:=+,@-]+\z)");
    return text.contains(plain) ? text : '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

QString quotedForCmd(const QString& text)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_./\\:=+,@-]+\z)");
    static const QRegularExpression slashesBeforeQuote(R"((\\+)(?=["%]|\z))");
    if (text.contains(plain))
        return text;
    // Quotes protect neither of these from cmd, so they stand outside, escaped. It cannot take a line break.
    QString inside = QString(text).replace(slashesBeforeQuote, "\\1\\1");
    inside.replace('"', R"("\^"")").replace('%', R"("^%")").replace('\n', ' ').replace('\r', ' ');
    return '"' + inside + '"';
}

QString commandLine(const QStringList& words)
{
    QStringList quoted;
    for (QString word : words) {
        if (isWindows)
            quoted << quotedForCmd(printableLine(word));
        else if (printableLine(word) == word)
            quoted << quotedForPosix(word);
        else // Bash, zsh and ksh read these escapes.
            quoted << "$'" + printableLine(word.replace('\\', R"(\\)").replace('\'', R"(\')")) + '\'';
    }
    return quoted.join(' ');
}

} // namespace warpbench
