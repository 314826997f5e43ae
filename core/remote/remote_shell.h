#pragma once

#include "core/base/error.h"
#include "core/remote/target.h"

#include <QProcess>

#include <functional>

namespace warpbench::remote {

/// Whether ssh may ask for a password, or about a host's key, in the terminal.
enum class Prompts : std::uint8_t { Allowed, Refused };

/// How long either end may be silent before the connection counts as lost.
double patienceSeconds();

/// How to let ssh log in where it has no terminal to ask in. `clientVersion` is what `ssh -V` prints.
QString silentLoginAdvice(bool isOnWindows, const QString& clientVersion);

/// A script that runs on a target, through the system's ssh, with its standard input and output. Whatever
/// waits throws Cancelled once stopped, and an Error that names the target once the connection is gone.
class RemoteShell {
public:
    using Counter = std::function<void(qint64 bytesDone)>;

    /// A script says this line before it reads anything.
    static constexpr const char* greeting = "warpbench-ready";

    /// Returns once the script has greeted.
    RemoteShell(Target target, const QString& script, Prompts prompts, std::stop_token stop);
    ~RemoteShell();
    Q_DISABLE_COPY_MOVE(RemoteShell)

    /// The words after the greeting.
    const QString& firstWords() const { return m_firstWords; }

    void setStopToken(std::stop_token stop) { m_stop = std::move(stop); }
    bool isOpen();

    QByteArray readLine();

    /// At least one byte.
    QByteArray readSome(qint64 maxBytes);

    void write(const QByteArray& bytes) { m_process.write(bytes); }

    /// Writes exactly that many. It returns early if the script ends, which the next read then explains.
    void writeFrom(QIODevice& source, qint64 sizeBytes, const Counter& count);

    /// Ends the script's input and waits for it to end. Returns nothing if it succeeded, and else its
    /// complaint.
    std::optional<QString> finish();

private:
    void start(Prompts prompts);
    bool waitUntil(const std::function<bool()>& isReady);
    QString lastWords();
    [[noreturn]] void fail();

    Target m_target;
    std::stop_token m_stop;
    QProcess m_process;
    QString m_firstWords;
    bool m_hasGreeted = false;
    bool m_isSilent = false;
};

} // namespace warpbench::remote
