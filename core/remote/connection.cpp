#include "core/remote/connection.h"

#include "core/base/output_file.h"
#include "core/job/worker_protocol.h"
#include "core/remote/installation.h"

#include <QFile>
#include <QJsonDocument>

namespace warpbench::remote {
namespace {

Progress shareOf(const QString& phase, qint64 done, qint64 size)
{
    return {phase, static_cast<double>(done) / static_cast<double>(size)};
}

} // namespace

Connection::Connection(const Target& target, Prompts prompts, const JobContext& context)
    : m_target(target), m_progress(context.progress)
{
    if (prompts == Prompts::Refused) // It would stand in the line of a prompt.
        m_progress({"Connect to " + target.name(), std::nullopt});
    m_shell = startAgent(target, prompts, context.stop);
}

bool Connection::resume()
{
    m_shell->setStopToken({});
    return m_isInStep && m_shell->isOpen();
}

QJsonObject Connection::ask(const QString& verb, QJsonObject details)
{
    writeQuestion(verb, std::move(details));
    return readAnswer();
}

QJsonObject Connection::send(const QString& verb, QJsonObject details, QFile& file, const QString& phase)
{
    const qint64 size = file.size();
    details["bytes"] = size;
    writeQuestion(verb, std::move(details));
    m_shell->writeFrom(file, size, [&](qint64 done) { m_progress(shareOf(phase, done, size)); });
    return readAnswer();
}

void Connection::fetch(const QString& path, OutputFile& output, const QString& phase)
{
    const qint64 size = ask("fetch", {{"path", path}})["bytes"].toInteger();
    m_isInStep = false;
    for (qint64 done = 0; done < size; m_progress(shareOf(phase, done, size))) {
        const QByteArray bytes = m_shell->readSome(size - done);
        output.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        done += bytes.size();
    }
    m_isInStep = true;
}

void Connection::writeQuestion(const QString& verb, QJsonObject details)
{
    m_isInStep = false;
    details["ask"] = verb;
    m_shell->write(toLine(details));
}

QJsonObject Connection::readAnswer()
{
    for (;;) {
        const QByteArray line = m_shell->readLine();
        if (const QJsonValue answer = QJsonDocument::fromJson(line)["answer"]; answer.isObject()) {
            m_isInStep = true;
            return answer.toObject();
        }
        if (const std::optional<WorkerEvent> event = decodeEvent(line);
            event && std::holds_alternative<Error>(*event))
            throw onTarget(m_target, std::get<Error>(*event));
    }
}

Error onTarget(const Target& target, const Error& error)
{
    return {error.code(), QString("On %1: %2").arg(target.name(), error.message()), error.advice()};
}

} // namespace warpbench::remote
