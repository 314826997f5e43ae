#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/terminal_job.h"
#include "core/bench/catalogue.h"
#include "core/bench/describe.h"
#include "core/bench/settings.h"
#include "core/report/plain_text.h"

namespace warpbench::cli {
namespace {

void listBenchmarks(bool asJson)
{
    Table table{{}, {{"Name"}, {"Measures"}}, {}};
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

} // namespace

void benchCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "[NAME...]", "Measures a GPU. Without names it runs every benchmark.",
        QList<QCommandLineOption>{
            {"list", "List the benchmarks."},
            {"effort", "Multiply the time given to each measurement (1).", "factor", "1"},
            {"device", "A GPU's index, or cpu for 'align' alone (the first usable GPU).", "device", "auto"},
            projectOption(),
            traceOption(),
            forceOption(),
            {"json", "Print JSON, with every sample."},
            quietOption()} +
            targetOptions());
    if (parser.isSet("list")) {
        listBenchmarks(parser.isSet("json"));
        return;
    }
    const bench::Settings settings =
        bench::Settings::fromJson({{"benchmarks", QJsonArray::fromStringList(parser.positionalArguments())},
                                   {"device", parser.value("device")},
                                   {"effort", parser.value("effort").toDouble()},
                                   {"trace", parser.isSet("trace")}});
    TraceFile traceFile(parser.destination("trace"), parser.projectPath());
    const Run run = executeInTerminal({bench::jobKind, settings.toJson()}, parser, &traceFile);
    if (parser.isSet("json"))
        printJson(bench::toFullJson(run));
    else
        printResult(toPlainText(bench::describe(run)));
    if (const QStringList failed = run.result["failed"].toVariant().toStringList(); !failed.isEmpty())
        throw Error(ErrorCode::Failed, QString("These benchmarks failed: %1.").arg(failed.join(", ")));
}

} // namespace warpbench::cli
