#include "tests/fuzz/saved_run.h"

#include "core/base/json.h"
#include "core/project/block_codec.h"
#include "tests/fuzz/target.h"

#include <QFile>
#include <QJsonDocument>

namespace warpbench::fuzz {
namespace {

constexpr QByteArrayView separator = "\n~~"; ///< Before each block's series, which ends with a line feed.

} // namespace

QByteArray inputOf(const Job& job, const Request& request)
{
    QByteArray blocks;
    JobContext context;
    context.keepBlock = [&](const QString& series, const QByteArray& block) {
        blocks += separator.toByteArray() + series.toUtf8() + '\n' + decodeBytes(block);
    };
    const Run run = runJob(job, request, context);
    // What changes from one run to the next is left out, so that a seed always makes the same inputs.
    QJsonObject result = run.result;
    result.remove("timings");
    return compactText({{"result", result}}) + blocks;
}

Project projectOf(const QByteArray& input)
{
    BlockSpool spool;
    for (qsizetype begin = input.indexOf(separator); begin >= 0;) {
        const qsizetype end = input.indexOf(separator, begin += separator.size());
        const QByteArray part = input.mid(begin, end < 0 ? -1 : end - begin);
        const qsizetype lineEnd = part.indexOf('\n');
        spool.add(part.left(lineEnd), encodeBytes(part.mid(lineEnd + 1)));
        begin = end;
    }
    const QString path = scratch().path("run.wbproj");
    QFile::remove(path);
    Project project = Project::openOrCreate(path);
    Run run = Run::fromJson(QJsonDocument::fromJson(input.left(input.indexOf(separator))).object());
    run.name = run.request.kind = "fuzzed";
    run.started = QDateTime::currentDateTime();
    project.addRun(run, spool);
    return project;
}

} // namespace warpbench::fuzz
