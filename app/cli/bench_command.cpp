#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/server_run.h"
#include "app/cli/terminal_job.h"
#include "core/bench/catalogue.h"
#include "core/bench/describe.h"
#include "core/bench/server/server.h"
#include "core/bench/settings.h"
#include "core/report/plain_text.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

void listBenchmarks(bool asJson)
{
    Table table{{}, {{"Name"}, {"Measures"}}};
    QJsonArray list;
    for (const bench::Benchmark& benchmark : bench::benchmarks()) {
        QJsonArray figures;
        for (const bench::FigureKind& figure : bench::figureKinds()) {
            if (bench::benchmarkOf(figure) == benchmark.name)
                figures << figure.name;
        }
        table.rows << Table::Row{{benchmark.name, benchmark.summary}};
        list << QJsonObject{
            {"name", benchmark.name}, {"description", benchmark.explanation}, {"figures", figures}};
    }
    if (asJson)
        printJson({{"benchmarks", list}});
    else
        printResult(toPlainText(table));
}

void benchCommand(const QStringList& arguments)
{
    const JobArguments parser(
        bench::settingTable(), arguments, "[NAME...]",
        "Measures a GPU, or with --gpus several and the links between them. Without names it runs every "
        "benchmark.",
        {{"list", "List the benchmarks."}, forceOption(), {"json", "Print JSON, with every sample."}});
    if (parser.isSet("list")) {
        listBenchmarks(parser.isSet("json"));
        return;
    }
    const Request request = parser.request();
    TraceFile traceFile(parser.destination("trace"), parser.projectPath());
    const Run run = executeInTerminal(request, parser, &traceFile);
    if (bench::Server::isIn(run))
        printServerRun(run, parser.isSet("json"));
    if (parser.isSet("json"))
        printJson(bench::toFullJson(run));
    else
        printResult(toPlainText(bench::describe(run)));
    if (const auto failed = decode<QStringList>(run.result["failed"]); !failed.isEmpty())
        throw JobError(QString("These benchmarks failed: %1.").arg(failed.join(", ")));
    if (const auto names = decode<QStringList>(run.result["did_not_run"]); !names.isEmpty())
        throw Error(ErrorCode::NoGpu, QString("These benchmarks did not run: %1.").arg(names.join(", ")));
}

} // namespace

} // namespace warpbench::cli

warpbench::cli::Command warpbench::bench::Registration::command()
{
    return {jobKind, "Measure a GPU's bandwidth, arithmetic and latency", cli::benchCommand};
}
