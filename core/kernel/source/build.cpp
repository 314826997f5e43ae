#include "core/kernel/source/build.h"

#include "core/base/demangled.h"
#include "core/base/units.h"

#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

int numberBefore(const QString& line, const char* words)
{
    return QRegularExpression(QString(R"((\d+) )") + words).match(line).captured(1).toInt();
}

/// A kernel's lines follow the one that names it. Other functions have a line about their stack too.
void readResources(QList<Resources>& kernels, const QString& line, QString& subject)
{
    static const QRegularExpression entry(R"(Compiling entry function '(\w+)')");
    static const QRegularExpression properties(R"(Function properties for (\S+))");
    if (const QRegularExpressionMatch match = entry.match(line); match.hasMatch())
        kernels << Resources{kernelNameOf(match.captured(1)), match.captured(1)};
    if (const QRegularExpressionMatch match = properties.match(line); match.hasMatch())
        subject = match.captured(1);
    if (kernels.isEmpty() || subject != kernels.back().symbol)
        return;
    Resources& kernel = kernels.back();
    if (line.contains("stack frame")) {
        kernel.localBytes = numberBefore(line, "bytes stack frame");
        kernel.spillStoreBytes = numberBefore(line, "bytes spill stores");
        kernel.spillLoadBytes = numberBefore(line, "bytes spill loads");
    } else if (line.contains(": Used ")) {
        kernel.registers = numberBefore(line, "registers");
        kernel.sharedBytes = numberBefore(line, "bytes smem");
        kernel.localBytes = std::max(kernel.localBytes, numberBefore(line, "bytes cumulative stack"));
    }
}

/// ptxas gives mangled names, and sizes in hexadecimal.
QString readable(const QString& message)
{
    static const QRegularExpression coded(R"(\b(?:_Z\w+|0x([0-9a-f]+)(?= bytes| max)))");
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : coded.globalMatch(message)) {
        text += message.sliced(done, match.capturedStart() - done);
        text += match.hasCaptured(1) ? formatCount(match.captured(1).toLongLong(nullptr, 16))
                                     : kernelNameOf(match.captured());
        done = match.capturedEnd();
    }
    return text + message.sliced(done);
}

} // namespace

Diagnostic Diagnostic::of(const Error& error)
{
    static const QRegularExpression place(R"(\A(?:(.+?), line (\d+)[:,] )?(.*))");
    const QRegularExpressionMatch match = place.match(error.messageAndAdvice().simplified());
    return {match.captured(1), match.captured(2).toInt(), "error", match.captured(3)};
}

QString Diagnostic::text() const
{
    return joinedParts({line > 0 ? file + ':' + QString::number(line) : file, severity, message}, ": ");
}

void Build::readLog(const QString& log)
{
    static const QRegularExpression placed(
        R"(\A(.+?)\((\d+)\): (?:catastrophic )?(error|warning)(?: #[\w-]+)?: (.*))");
    static const QRegularExpression unplaced(
        R"(\A(?:\S.*?\s)??(?:catastrophic )?(error|fatal|warning)\s*: (.*))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression instantiation(
        R"re(\A\s+.*instantiation of .* at line (\d+) of (.+)\z)re");
    QString subject;
    for (const QString& line : log.split('\n')) {
        if (const QRegularExpressionMatch match = placed.match(line); match.hasMatch())
            diagnostics << Diagnostic{match.captured(1), match.captured(2).toInt(), match.captured(3),
                                      match.captured(4).trimmed()};
        else if (const QRegularExpressionMatch loose = unplaced.match(line); loose.hasMatch())
            diagnostics << Diagnostic{{},
                                      0,
                                      loose.captured(1).toLower() == "warning" ? "warning" : "error",
                                      readable(loose.captured(2).trimmed()) +
                                          (line.startsWith("At end of source") ? Diagnostic::atEnd : "")};
        else if (const QRegularExpressionMatch from = instantiation.match(line);
                 from.hasMatch() && !diagnostics.isEmpty() && !from.captured(2).startsWith("__nv"))
            diagnostics.back().message += QString(" (from %1:%2)").arg(from.captured(2), from.captured(1));
        else
            readResources(kernels, line, subject);
    }
    std::ranges::sort(kernels, {}, &Resources::name);
}

Resources Build::resourcesOf(const QString& symbol) const
{
    const auto found = std::ranges::find(kernels, symbol, &Resources::symbol);
    return found == kernels.end() ? Resources() : *found;
}

QString Build::firstError() const
{
    const auto found = std::ranges::find_if(diagnostics, &Diagnostic::isError);
    return found == diagnostics.end() ? QString() : found->text();
}

QString kernelNameOf(const QString& symbol)
{
    static const QRegularExpression frame(R"(\Avoid |(\((?:[^()]++|(?1))*\))\z|\(anonymous namespace\)::)");
    return QString::fromStdString(demangled(symbol.toStdString())).remove(frame);
}

} // namespace warpbench::kernel
