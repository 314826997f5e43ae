#include "core/base/units.h"
#include "core/job/common_settings.h"
#include "core/job/run.h"
#include "core/job/worker_protocol.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/remote/agent/slurm_output.h"
#include "core/remote/submission.h"
#include "core/remote/target.h"
#include "core/report/anonymiser.h"
#include "core/report/data_export.h"
#include "core/report/document.h"
#include "core/report/plain_text.h"
#include "tests/fuzz/target.h"
#include "tests/support/recorded.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace warpbench::fuzz {
namespace {

const QList<Run>& recordedRuns()
{
    static const QList<Run> runs = [] {
        QList<Run> whole;
        for (const QString& path : {test::everyKindPath(), test::resourcePath("example.wbproj")}) {
            const Project project = Project::open(path);
            for (const qint64 id : idsOf(project.runs()))
                whole << project.run(id);
        }
        return whole;
    }();
    return runs;
}

/// Long lists would take most of the changes, and of the time.
QJsonValue shortened(const QJsonValue& json) // NOLINT(misc-no-recursion)
{
    QJsonObject object = json.toObject();
    for (QJsonValueRef member : object)
        member = shortened(member);
    QJsonArray items;
    for (const QJsonValue item : json.toArray()) {
        if (items.size() < 6)
            items << shortened(item);
    }
    if (json.isArray())
        return items;
    return json.isObject() ? object : json;
}

QByteArrayList runFiles()
{
    QByteArrayList files;
    QJsonArray nodes;
    for (const Run& run : recordedRuns()) {
        QJsonObject json{{"run", run.toJson()}, {"bulk", run.bulk}};
        if (run.request.kind != "identity") // Its pairs would name genomes that are gone.
            json = shortened(json).toObject();
        files << QJsonDocument(json).toJson();
        if (run.request.kind == "bench")
            nodes << QJsonObject{{"host", run.name}, {"run", json["run"]}, {"bulk", json["bulk"]}};
    }
    const QJsonObject survey{{"kind", "nodes"}, {"settings", QJsonObject{{"job", "bench"}}}};
    return files << QJsonDocument({{"run", survey}, {"bulk", QJsonObject{{"nodes", nodes}}}}).toJson();
}

void reportOn(const QByteArray& input)
{
    const Run run = runIn(input);
    toPlainText(describe(run));
    profileOf(run.request);
    titleOf(run.request);
    Anonymiser anonymiser;
    const QList<DigestedRun> runs{{{}, run, digest(anonymous(masked(run), anonymiser))}};
    toMarkdown(Document::of(runs));
    toCsv(runs);

    const auto like = std::ranges::find(recordedRuns(), run.request.kind,
                                        [](const Run& other) { return other.request.kind; });
    const Comparison comparison(
        like == recordedRuns().end() ? runs : QList<DigestedRun>{{{}, *like, digest(*like)}}, runs);
    toMarkdown(Document::of(comparison));
    toJson(comparison);
}

QByteArrayList protocolLines()
{
    QByteArrayList lines{encodeOrder({recordedRuns()[4].request, "a.wbproj", "ssh://host"})};
    for (const WorkerEvent& event :
         std::initializer_list<WorkerEvent>{Progress{"Index", 0.5}, Notice{true, "Mind"}, RunSaved{3},
                                            Error(ErrorCode::NoGpu, "None", "Ask"), Cancelled()})
        lines << encodeEvent(event);
    return lines;
}

void readProtocolLine(const QByteArray& line)
{
    remote::Submission::fromJson(QJsonDocument::fromJson(line).object());
    if (const std::optional<WorkerEvent> event = decodeEvent(line))
        encodeEvent(*event);
    else
        titleOf(decodeOrder(line).request);
}

QByteArrayList optionValues()
{
    return {"ssh://me@[::1]:22",
            "slurm://login?partition=a&gpus=a100:2&time=90m&nodes=gpu[01-16]&jobs=4",
            "1.5 GiB",
            "90s",
            "gpu",
            "3",
            "first,2-5,previous"};
}

/// Refused only if no option takes it.
void readOptionValue(const QByteArray& input)
{
    const QString text = input;
    const bool isSizeOrTime = parseBytes(text).has_value() || parseSeconds(text).has_value();
    const std::array errors{test::errorFrom([&] { DeviceChoice::parse(text); }),
                            test::errorFrom([&] { chosenIds(recordedRuns(), text, {}); }),
                            test::errorFrom([&] { remote::Target::parse(text).slurm.arguments(true); })};
    if (!isSizeOrTime &&
        std::ranges::count(errors, true, &std::optional<Error>::has_value) == std::ssize(errors))
        throw Error(ErrorCode::Usage, "No option takes it.");
}

QByteArrayList slurmLines()
{
    return {"41|RUNNING|gpu01|None\n42|PENDING||Priority\n43|OUT_OF_MEMORY|gpu02|OutOfMemory\n",
            "gpu01|idle|main*|gpu:h100:8\ngpu01|idle|long|gpu:h100:8\ncpu01|down*|main*|(null)\n"};
}

void readSlurmLines(const QByteArray& output)
{
    const QStringList lines = QString::fromLocal8Bit(output).split('\n', Qt::SkipEmptyParts);
    remote::readQueue(lines);
    remote::readNodes(lines, true);
}

} // namespace

Run runIn(const QByteArray& input)
{
    const QJsonDocument json = QJsonDocument::fromJson(input);
    Run run = Run::fromJson(json["run"].toObject());
    run.bulk = json["bulk"].toObject();
    return run;
}

std::vector<Target> runTargets()
{
    return {{"saved-run", runFiles, reportOn},
            {"protocol", protocolLines, readProtocolLine},
            {"option-value", optionValues, readOptionValue},
            {"slurm", slurmLines, readSlurmLines}};
}

} // namespace warpbench::fuzz
