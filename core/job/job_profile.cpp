#include "core/job/job_profile.h"

#include "core/job/setting_table.h"

#include <QVariant>

namespace warpbench {

JobProfile JobProfile::of(const SettingTable& table, const QJsonObject& settings)
{
    using enum Setting::Role;
    JobProfile profile;
    for (const Setting& row : table.rows()) {
        const QJsonValue value = settings[row.key];
        switch (row.role) {
        case SharedInput:
            profile.inputKeys << (profile.sharedKey = profile.streamedKey = row.key);
            break;
        case Input:
            profile.inputKeys << row.key;
            break;
        case Program:
            profile.programKeys << row.key;
            break;
        case Folder:
            profile.programKeys << (profile.folderKey = row.key);
            break;
        case Output:
            profile.outputKey = row.key;
            break;
        case Force:
            profile.isForced = value.toBool();
            break;
        case Trace:
            profile.isTraced = value.toBool();
            break;
        case Device:
            profile.mayUseGpu = value != "cpu";
            profile.namesNoGpu = value == "gpu" || value == "auto" || value.isUndefined();
            break;
        case TestedGpus:
            profile.testedGpusKey = row.key;
            break;
        case Threads:
            profile.threads = value.toInt();
            break;
        case Plain:
        case Subcommand:
            break;
        }
    }
    return profile;
}

QStringList JobProfile::wordsIn(const QJsonObject& settings, const QStringList& keys)
{
    QStringList words;
    for (const QString& key : keys)
        words << settings[key].toVariant().toStringList();
    words.removeAll(QString());
    words.removeDuplicates();
    return words;
}

} // namespace warpbench
