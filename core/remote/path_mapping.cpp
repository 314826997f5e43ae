#include "core/remote/path_mapping.h"

#include "core/base/json.h"
#include "core/job/path_marks.h"

namespace warpbench::remote {

QString PathMapping::operator()(QString text) const
{
    for (auto entry = paths.begin(); entry != paths.end(); ++entry) {
        if (const QString kept = entry->toString(); !kept.startsWith(remoteMark))
            text.replace(entry.key(), kept == "-" ? "standard input" : unmarked(kept, localMark));
    }
    return text;
}

Run PathMapping::operator()(Run run) const
{
    QJsonObject& settings = run.request.settings;
    settings = withStrings(settings, [this](const QString& /*key*/, const QString& text) {
                   return paths[text].toString(text);
               }).toObject();
    for (auto entry = restored.begin(); entry != restored.end(); ++entry) {
        if (entry->isNull())
            settings.remove(entry.key());
        else if (settings.contains(entry.key()))
            settings[entry.key()] = *entry;
    }
    for (InputFile& input : run.inputs)
        input.path = unmarked(paths[input.path].toString(remoteMark + input.path), localMark);
    for (Notice& notice : run.notices)
        notice.text = (*this)(notice.text);
    return run;
}

} // namespace warpbench::remote
