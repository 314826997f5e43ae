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

QJsonArray toJson(const QList<Notice>& notices)
{
    QJsonArray json;
    for (const Notice& notice : notices)
        json << notice.toJson();
    return json;
}

QList<Notice> noticesFromJson(const QJsonArray& json)
{
    QList<Notice> notices;
    for (const QJsonValue notice : json)
        notices << Notice::fromJson(notice.toObject());
    return notices;
}

QJsonObject Run::toJson() const
{
    QJsonArray inputList;
    for (const InputFile& input : inputs)
        inputList << QJsonObject{
            {"path", input.path}, {"bytes", input.sizeBytes}, {"checksum", input.checksum}};
    QJsonObject json{{"id", id},
                     {"kind", request.kind},
                     {"name", name},
                     {"started", started.toUTC().toString(Qt::ISODateWithMs)},
                     {"seconds", seconds},
                     {"settings", request.settings},
                     {"environment", environment},
                     {"inputs", inputList},
                     {"notices", warpbench::toJson(notices)},
                     {"result", result}};
    if (!note.isEmpty())
        json["note"] = note;
    return json;
}

Run Run::fromJson(const QJsonObject& json)
{
    Run run;
    run.id = json["id"].toInteger();
    run.name = json["name"].toString();
    run.note = json["note"].toString();
    run.started = QDateTime::fromString(json["started"].toString(), Qt::ISODateWithMs);
    run.seconds = json["seconds"].toDouble();
    run.request = {json["kind"].toString(), json["settings"].toObject()};
    run.environment = json["environment"].toObject();
    for (const QJsonValue input : json["inputs"].toArray())
        run.inputs << InputFile{input["path"].toString(), input["bytes"].toInteger(),
                                input["checksum"].toString()};
    run.notices = noticesFromJson(json["notices"].toArray());
    run.result = json["result"].toObject();
    return run;
}

} // namespace warpbench
