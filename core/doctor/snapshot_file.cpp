#include "core/base/error.h"
#include "core/base/json_fields.h"
#include "core/base/units.h"
#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/log/log_reader.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

constexpr const char* versionKey = "warpbench_snapshot";
constexpr int version = 1;
constexpr qint64 limitBytes = 16 << 20;

void requireWithinLimits(const QJsonObject& json, const QByteArray& text, const QString& path)
{
    constexpr qsizetype maxEntries = 1024;
    constexpr qsizetype maxValues = 500'000;
    static const QRegularExpression string(R"("(?:[^"\\]++|\\.)*+")");
    if (text.size() > limitBytes || QString(text).remove(string).count(',') > maxValues ||
        std::max(json["gpus"].toArray().size(), json["programs"].toArray().size()) > maxEntries)
        throw InputError(
            QString("%1 is too large: the limit is %2 GPUs, as many programs, %3 values and %4 in all.")
                .arg(path, formatCount(maxEntries), formatCount(maxValues), formatBytes(limitBytes)));
}

} // namespace

void saveSnapshot(const Snapshot& snapshot, const Destination& destination)
{
    Anonymiser anonymiser;
    QJsonObject json = encode(anonymous(snapshot, anonymiser)).toObject();
    json[versionKey] = version;
    const QByteArray text = QJsonDocument(json).toJson();
    requireWithinLimits(json, text, destination.path);
    destination.write(Content::Snapshot, text);
}

Snapshot loadSnapshot(const QString& path)
{
    QJsonParseError problem;
    const QByteArray text = readTextFile(path, limitBytes);
    const QJsonObject json = QJsonDocument::fromJson(text, &problem).object();
    const QString cause = problem.error == QJsonParseError::NoError
                              ? ""
                              : QString(": %1 at byte %2").arg(problem.errorString()).arg(problem.offset);
    if (json[versionKey].toInt() > version)
        throw InputError(QString("%1 was saved by a later Warpbench.").arg(path), "Update Warpbench.");
    if (json[versionKey] != version)
        throw InputError(QString("%1 is not a whole snapshot%2.").arg(path, cause),
                         "'warpbench doctor --save-snapshot FILE' makes one.");
    requireWithinLimits(json, text, path);
    return decode<Snapshot>(json);
}

} // namespace warpbench::doctor
