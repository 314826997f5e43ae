#include "core/job/worker_protocol.h"

#include "core/base/json.h"

#include <QJsonDocument>

namespace warpbench {
namespace {

/// In the order of ErrorCode.
QStringList errorCodeNames()
{
    return {"failed", "bad_input", "usage", "no_gpu", "gpu_memory", "uninstalled", "gpu_fault"};
}

QJsonObject toJson(const Progress& progress)
{
    QJsonObject json{{"event", "progress"}, {"phase", progress.phase}};
    if (progress.fraction)
        json["fraction"] = *progress.fraction;
    return json;
}

QJsonObject toJson(const Notice& notice)
{
    QJsonObject json = encodeFields(notice);
    json["event"] = "notice";
    return json;
}

QJsonObject toJson(const Update& update)
{
    return {{"event", "update"}, {"content", update.content}};
}

QJsonObject toJson(const RunSaved& saved)
{
    return {{"event", "saved"}, {"run", saved.runId}, {"stays", saved.workerStays}};
}

QJsonObject toJson(const Error& error)
{
    return {{"event", "error"},
            {"code", errorCodeNames().at(static_cast<int>(error.code()))},
            {"message", error.message()},
            {"advice", error.advice()}};
}

QJsonObject toJson(const Cancelled& /*cancelled*/)
{
    return {{"event", "cancelled"}};
}

} // namespace

QByteArray toLine(const QJsonObject& json)
{
    return compactText(json) + '\n';
}

QByteArray encodeOrder(const WorkOrder& order)
{
    return toLine({{"kind", order.request.kind},
                   {"settings", order.request.settings},
                   {"project", order.projectPath},
                   {"on", order.target},
                   {"may_stay", order.mayStay}});
}

WorkOrder decodeOrder(const QByteArray& line)
{
    const QJsonObject json = QJsonDocument::fromJson(line).object();
    if (json["kind"].toString().isEmpty() || !json["project"].isString())
        throw Error(ErrorCode::Usage,
                    "The worker expects one line of JSON with a kind, settings and a project.");
    return {{json["kind"].toString(), json["settings"].toObject()},
            json["project"].toString(),
            json["on"].toString(),
            json["may_stay"].toBool()};
}

QByteArray encodeEvent(const WorkerEvent& event)
{
    return toLine(std::visit([](const auto& value) { return toJson(value); }, event));
}

std::optional<WorkerEvent> decodeEvent(const QByteArray& line)
{
    const QJsonObject json = QJsonDocument::fromJson(line).object();
    const QString event = json["event"].toString();
    if (event == "progress") {
        const QJsonValue fraction = json["fraction"];
        return Progress{json["phase"].toString(),
                        fraction.isDouble() ? std::optional(fraction.toDouble()) : std::nullopt};
    }
    if (event == "notice")
        return decode<Notice>(json);
    if (event == "update")
        return Update{json["content"].toObject()};
    if (event == "saved")
        return RunSaved{json["run"].toInteger(), json["stays"].toBool()};
    if (event == "error") {
        const qsizetype code = std::max<qsizetype>(0, errorCodeNames().indexOf(json["code"].toString()));
        return Error(static_cast<ErrorCode>(code), json["message"].toString(), json["advice"].toString());
    }
    if (event == "cancelled")
        return Cancelled();
    return std::nullopt;
}

} // namespace warpbench
