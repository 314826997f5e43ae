#include "core/job/run.h"

namespace warpbench {

QJsonObject Notice::toJson() const
{
    return {{"severity", isWarning ? "warning" : "info"}, {"text", text}};
}

Notice Notice::fromJson(const QJsonObject& json)
{
    return {json["severity"] == "warning", json["text"].toString()};
}

QJsonObject Run::toJson() const
{
    QJsonArray inputList;
    for (const InputFile& input : inputs)
        inputList << QJsonObject{
            {"path", input.path}, {"bytes", input.sizeBytes}, {"checksum", input.checksum}};
    QJsonArray noticeList;
    for (const Notice& notice : notices)
        noticeList << notice.toJson();
    return {{"id", id},
            {"kind", request.kind},
            {"name", name},
            {"started", started.toUTC().toString(Qt::ISODateWithMs)},
            {"seconds", seconds},
            {"settings", request.settings},
            {"environment", environment},
            {"inputs", inputList},
            {"notices", noticeList},
            {"result", result}};
}

Run Run::fromJson(const QJsonObject& json)
{
    Run run;
    run.id = json["id"].toInteger();
    run.name = json["name"].toString();
    run.started = QDateTime::fromString(json["started"].toString(), Qt::ISODateWithMs);
    run.seconds = json["seconds"].toDouble();
    run.request = {json["kind"].toString(), json["settings"].toObject()};
    run.environment = json["environment"].toObject();
    for (const QJsonValue input : json["inputs"].toArray())
        run.inputs << InputFile{input["path"].toString(), input["bytes"].toInteger(),
                                input["checksum"].toString()};
    for (const QJsonValue notice : json["notices"].toArray())
        run.notices << Notice::fromJson(notice.toObject());
    run.result = json["result"].toObject();
    return run;
}

} // namespace warpbench
