#include "app/cli/console.h"

#include "app/cli/terminal.h"
#include "core/base/output_file.h"
#include "core/base/printable.h"
#include "core/base/secrets.h"
#include "core/base/system.h"

#include <QJsonDocument>

#include <iostream>

namespace warpbench::cli {

void printResult(const QString& text)
{
    writeFile("-", printable(text).toUtf8());
}

void printMessage(const QString& line)
{
    std::cerr << printable(maskSecrets(line)).toStdString() + '\n';
}

void printJson(const QJsonObject& json)
{
    printJsonText(QJsonDocument(json).toJson());
}

void printJsonText(const QByteArray& text)
{
    writeFile("-", printableJson(text));
}

void printError(const Error& error, const QString& about)
{
    printMessage(("warpbench: " + about + printableLine(error.message()) + '\n' + error.advice()).trimmed());
}

void printWarning(const QString& text)
{
    printMessage("warpbench: warning: " + printableLine(text));
}

QString askForSecret(const QString& question)
{
    setTerminalEcho(false);
    printMessage(question);
    std::string answer;
    std::getline(std::cin, answer);
    setTerminalEcho(true);
    return QString::fromStdString(answer).remove('\r');
}

QJsonObject withResultOnTop(const Run& run)
{
    QJsonObject json = run.toJson();
    for (const QString& key : run.result.keys())
        json[key] = run.result[key];
    return json;
}

bool isConfirmed()
{
    printMessage("Go ahead? [y/N]");
    std::string answer;
    std::getline(std::cin, answer);
    return QStringList{"y", "yes"}.contains(QString::fromStdString(answer).trimmed().toLower());
}

bool ProgressThrottle::admits(const Progress& progress)
{
    constexpr qint64 intervalMs = 50;
    if (m_sinceLast.isValid() && progress.phase == m_phase && !m_sinceLast.hasExpired(intervalMs))
        return false;
    m_phase = progress.phase;
    m_sinceLast.start();
    return true;
}

Console::Console(bool isQuiet, bool streamsResults)
    : m_isQuiet(isQuiet),
      m_showsBar(!isQuiet && isTerminal(stderr) && (!streamsResults || !isTerminal(stdout)))
{
}

Console::~Console()
{
    replaceBar({});
}

JobContext Console::contextFor(const std::stop_token& stop)
{
    JobContext context;
    context.stop = stop;
    context.progress = [this](const Progress& progress) { showProgress(progress); };
    context.notify = [this](const Notice& notice) { showNotice(notice); };
    return context;
}

void Console::beginResults()
{
    const std::scoped_lock lock(m_mutex);
    m_showsBar = m_showsBar && !isTerminal(stdout);
    replaceBar({});
}

void Console::showProgress(const Progress& progress)
{
    constexpr int width = 30;
    const std::scoped_lock lock(m_mutex);
    if (!m_showsBar || !m_throttle.admits(progress))
        return;
    if (!progress.fraction) {
        replaceBar(printableLine(progress.phase) + "...");
        return;
    }
    const QString filled(qRound(*progress.fraction * width), '#');
    const QString left = m_timeLeft.after(progress);
    replaceBar(QString("[%1] %2%  %3")
                   .arg(filled.leftJustified(width, '.'))
                   .arg(qRound(*progress.fraction * 100), 3)
                   .arg(printableLine(progress.phase) + (left.isEmpty() ? left : ", " + left)));
}

void Console::showNotice(const Notice& notice)
{
    const std::scoped_lock lock(m_mutex);
    if (m_isQuiet)
        return;
    replaceBar({});
    printMessage((notice.isWarning ? "warpbench: warning: " : "warpbench: ") + printableLine(notice.text));
}

void Console::replaceBar(const QString& bar)
{
    if (m_barLength > 0 || !bar.isEmpty())
        std::cerr << (bar.leftJustified(m_barLength) + '\r').toStdString();
    m_barLength = bar.size();
}

} // namespace warpbench::cli
