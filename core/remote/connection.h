#pragma once

// The near end of a talk with `warpbench agent`. Each question is a line of JSON, and so is its answer.
// Either may be followed by as many raw bytes as it says. Empty lines only show that the agent lives. An
// error event in place of an answer is its last line.

#include "core/job/job.h"
#include "core/remote/remote_shell.h"

#include <memory>

class QFile;

namespace warpbench {
class OutputFile;
}

namespace warpbench::remote {

class Connection {
public:
    Connection(const Target& target, Prompts prompts, const JobContext& context);

    const Target& target() const { return m_target; }

    /// Whether it can be asked again, after a stop or an error. From then on, nothing stops it.
    bool resume();

    QJsonObject ask(const QString& verb, QJsonObject details = {});

    /// Asks, with the file's bytes after the question.
    QJsonObject send(const QString& verb, QJsonObject details, QFile& file, const QString& phase);

    /// Copies a file of the target's, but leaves the commit to the caller.
    void fetch(const QString& path, OutputFile& output, const QString& phase);

private:
    void writeQuestion(const QString& verb, QJsonObject details);
    QJsonObject readAnswer();

    Target m_target;
    std::function<void(const Progress&)> m_progress;
    std::unique_ptr<RemoteShell> m_shell;
    bool m_isInStep = true;
};

/// `error`, as one that happened on a target.
Error onTarget(const Target& target, const Error& error);

} // namespace warpbench::remote
