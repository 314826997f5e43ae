#include "core/remote/submission.h"

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/json.h"
#include "core/job/path_marks.h"
#include "core/project/project.h"

#include <QCryptographicHash>
#include <QDir>

namespace warpbench::remote {
namespace {

/// Named by all that a submission says, so that one which has been changed is no longer the user's own.
QString markPath(const Submission& submission)
{
    const QString folder = dataFolder() + "/submissions";
    QDir().mkpath(folder);
    const QString identity = QStringList{submission.id, submission.target, submission.outputPath}.join('\n');
    return folder + '/' +
           QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256).toHex().left(32);
}

bool isTakenByAnother(QLockFile& lock)
{
    lock.setStaleLockTime(0);
    return !lock.tryLock() && lock.error() == QLockFile::LockFailedError;
}

} // namespace

QList<Submission> Submission::allIn(const Project& project)
{
    QList<Submission> all;
    for (const QJsonObject& json : project.submissions())
        all << fromJson(json);
    return all;
}

bool Submission::isOwn() const
{
    return QFile::exists(markPath(*this));
}

void Submission::setOwn(bool isOwn) const
{
    if (QFile mark(markPath(*this)); isOwn)
        mark.open(QIODevice::WriteOnly);
    else
        mark.remove();
}

bool Submission::isClaimed() const
{
    QLockFile lock(markPath(*this) + ".lock");
    return isTakenByAnother(lock);
}

void forget(const Submission& submission, const QString& projectPath)
{
    Project::open(projectPath).removeSubmission(submission.id);
    submission.setOwn(false);
}

CollectionLock::CollectionLock(const Submission& submission) : m_lock(markPath(submission) + ".lock")
{
    if (isTakenByAnother(m_lock))
        throw JobError("Another Warpbench on this computer is waiting for it, and will collect it.");
}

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
