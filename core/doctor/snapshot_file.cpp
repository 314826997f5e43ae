#include "core/doctor/snapshot_file.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/units.h"
#include "core/doctor/json_fields.h"
#include "core/doctor/log/text_file.h"
#include "core/project/output_guard.h"

#include <QJsonDocument>

namespace warpbench::doctor {
namespace {

constexpr const char* versionKey = "warpbench_snapshot";
constexpr int version = 1;

} // namespace

Snapshot withoutNames(const Snapshot& snapshot, const Identity& identity)
{
    NameRemover remover;
    remover.add(identity);
    return decode<Snapshot>(withStrings(
        encode(snapshot), [&](const QString& /*key*/, const QString& text) { return remover(text); }));
}

void saveSnapshot(const Snapshot& snapshot, const QString& path)
{
    requireHarmlessOutput(path);
    QJsonObject json = encode(withoutNames(snapshot, Identity::current())).toObject();
    json[versionKey] = version;
    writeFile(path, QJsonDocument(json).toJson());
}

Snapshot loadSnapshot(const QString& path)
{
    constexpr qint64 limitBytes = 16 << 20;
    QJsonParseError problem;
    const QByteArray text = readTextFile(path, limitBytes);
    const QJsonObject json = QJsonDocument::fromJson(text, &problem).object();
    const QString cause = problem.error == QJsonParseError::NoError
                              ? ""
                              : QString(": %1 at byte %2").arg(problem.errorString()).arg(problem.offset);
    if (json[versionKey].toInt() > version)
        throw Error(ErrorCode::BadInput, QString("%1 was saved by a later Warpbench.").arg(path),
                    "Update Warpbench.");
    if (json[versionKey] != version)
        throw Error(ErrorCode::BadInput, QString("%1 is not a whole snapshot%2.").arg(path, cause),
                    "'warpbench doctor --save-snapshot FILE' makes one.");
    constexpr qsizetype maxEntries = 1024;
    constexpr qsizetype maxValues = 500'000;
    if (text.count(',') > maxValues ||
        std::max(json["gpus"].toArray().size(), json["programs"].toArray().size()) > maxEntries)
        throw Error(ErrorCode::BadInput,
                    QString("%1 is too large: the limit is %2 GPUs, as many programs, and %3 values in all.")
                        .arg(path, formatCount(maxEntries), formatCount(maxValues)));
    return decode<Snapshot>(json);
}

} // namespace warpbench::doctor
