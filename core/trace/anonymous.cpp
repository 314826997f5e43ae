#include "core/trace/describe.h"
#include "core/trace/settings.h"
#include "core/trace/structure/breakdown.h"
#include "core/trace/wording.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace warpbench::trace {
namespace {

using namespace fields;

/// A program can give its own operators and ranges any name, so only those that are listed pass.
bool isPyTorchs(QString name)
{
    static const QRegularExpression range(QRegularExpression::anchoredPattern(
        R"(ProfilerStep(#\d{1,9})?|record_param_comms|CompiledFunction(Backward)?|torch::autograd::AccumulateGrad|)"
        R"((DistributedDataParallel|FullyShardedDataParallel)\.forward|)"
        R"(Optimizer\.(step|zero_grad)#(AdamW?|SGD|Adagrad|Adadelta|RMSprop)\.(step|zero_grad)|)"
        R"(enumerate\(DataLoader\)#_(MultiProcessing|SingleProcess)DataLoaderIter\.__next__|)"
        R"((nccl:|c10d::)_?(all_?(reduce|gather|to_?all)|reduce(_scatter)?|broadcast|send|recv|barrier)(_base)?_?)"));
    static const QRegularExpression engine(R"(\Aautograd::engine::evaluate_function: )");
    static const QRegularExpression gradient(R"(\A((?:[A-Z][a-z\d]*)+)Backward\d\z)");
    static const QRegularExpression wordStart(R"((?<=.)(?=[A-Z]))");
    static const QRegularExpression variant(
        R"(\Aaten::\K_(foreach_|fused_)?|(_backward(_data)?|_forward|_)\z)");
    if (name.remove(engine).contains(range))
        return true;
    if (const QRegularExpressionMatch match = gradient.match(name); match.hasMatch())
        name = "aten::" + match.captured(1).replace(wordStart, "_");
    return name.startsWith("aten::") && Anonymiser::isPublicWord(name.remove(variant));
}

/// Any other kernel or range is its author's work, whatever it is called. An import can call anything a call.
QString publicName(Kind kind, const QString& name, Anonymiser& anonymiser)
{
    if (kind == Kind::Kernel || kind == Kind::Range)
        return name == "All others" || (kind == Kind::Range && isPyTorchs(name))
                   ? name
                   : anonymiser.standIn(kindKey(kind), name);
    const bool isCudas =
        name.startsWith("cu") || name.startsWith("nvml") || !isCall(kind) || name == "All others";
    return isCudas && Anonymiser().prose(name) == name
               ? name
               : anonymiser.standIn(isCall(kind) ? "call" : "transfer", name);
}

QJsonValue publicTotal(const QJsonValue& total, Anonymiser& anonymiser)
{
    const Filter name =
        text([kind = kindWithKey(total["kind"].toString())](const QString& given, Anonymiser& names) {
            return publicName(kind, given, names);
        });
    return object({{"kind", prose()},
                   {"name", name},
                   {"count total_ns shortest_ns longest_ns bytes nested_ns", number()}})(total, anonymiser);
}

/// Three pieces of advice name a kernel or a range, and its name may be of ordinary words.
Filter evidence(const QJsonArray& totals)
{
    return text([totals](const QString& given, Anonymiser& anonymiser) {
        static const QRegularExpression place(
            R"((?s)(?<=range ').*(?=')|(?<=thread of ).*(?= has )|\A.*(?= occupies ))");
        const QRegularExpressionMatch match = place.match(given);
        if (!match.hasMatch())
            return anonymiser.prose(given);
        QString name = Anonymiser::omitted;
        for (qsizetype index = totals.size() - 1; index >= 0; --index) {
            const Kind kind = kindWithKey(totals[index]["kind"].toString());
            if (const QString whole = totals[index]["name"].toString();
                shortName(kind, whole).left(100) == match.captured())
                name = publicName(kind, whole, anonymiser);
        }
        return anonymiser.prose(given.first(match.capturedStart())) + name +
               anonymiser.prose(given.sliced(match.capturedEnd()));
    });
}

/// Shapes and lines of Python are their author's work too, and stay out.
QList<Field> breakdownFields()
{
    const auto nameOf = [](Kind kind) {
        return text([kind](const QString& name, Anonymiser& names) { return publicName(kind, name, names); });
    };
    const auto costs = [](const Filter& name) {
        return object(
            {{"name", name}, {"gpu_ns kernels teraflops share_of_peak example_ns depth", number()}});
    };
    const Filter parts = object({{QStringList(Parts::keys.begin(), Parts::keys.end()).join(' '), number()}});
    const Filter communication = object({{"total_ns exposed_ns", number()}});
    return {
        {"steps", object({{"name", nameOf(Kind::Range)},
                          {"rank begin_ns end_ns duration_ns elapsed_ns kernels gpu_ns regular", number()},
                          {"parts_ns", parts}})},
        {"typical_step",
         object({{"source", prose()},
                 {"count regular_count elapsed_ns deviation_ns with_outliers_ns begin_ns end_ns lacks_ranks",
                  number()},
                 {"parts_ns", parts},
                 {"kernels", costs(nameOf(Kind::Kernel))},
                 {"operators", costs(nameOf(Kind::Range))}})},
        {"operators range_tree", costs(nameOf(Kind::Range))},
        {"kernel_classes", costs(prose())},
        {"communication", communication},
        {"collectives", object({{"name", prose()}, {"count total_ns bytes transfer_ns", number()}})},
        {"ranks",
         object({{"rank compute_ns wait_ns hold_up_ns", number()}, {"communication", communication}})},
        {"straggler world_size", number()}};
}

/// Only the program's name and whether the rest is the same as in another run.
QJsonObject withCommand(QJsonObject kept, const QJsonObject& settings, Anonymiser& anonymiser)
{
    const QStringList words = settings["command"].toVariant().toStringList();
    if (words.isEmpty())
        return kept;
    QJsonArray command{anonymiser.file(words.front())};
    if (words.size() > 1)
        command << anonymiser.standIn("arguments", words.sliced(1).join('\n'));
    kept["command"] = command;
    QJsonObject variables;
    for (const QString& name : settings["variables"].toObject().keys())
        variables[name.startsWith("CUDA_") && Anonymiser::isPublicWord(name)
                      ? name
                      : anonymiser.standIn("VARIABLE", name)] = "";
    kept["variables"] = variables;
    return kept;
}

} // namespace

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    const Filter call = text(
        [](const QString& name, Anonymiser& names) { return publicName(Kind::RuntimeCall, name, names); });
    const Filter bulk = object(
        breakdownFields() +
        QList<Field>{
            {"totals", publicTotal},
            {"failures", object({{"call", call}, {"error", prose()}, {"code count first_ns", number()}})},
            {"processes", object({{"id rank", number()}, {"name", file()}, {"libraries", path()}})},
            {"gpus",
             object({{"name", prose()},
                     {"index multiprocessors max_warps max_blocks registers shared_bytes", number()}})},
            {"output", blank()}});
    const Filter advice = object({{"id title remedy", prose()},
                                  {"evidence", evidence(run.bulk["totals"].toArray())},
                                  {"stake_ns of_steps begin_ns end_ns rank", number()}});
    const Filter result = object(
        {{"calls kernels copies memsets ranges failed dropped duration_ns gpu_busy_ns busy_gpus bytes_to_gpu "
          "bytes_from_gpu bytes_other peak_memory_bytes exit_code stopped cut_off unrecorded_launches "
          "range_processes without_queries ended_in_time",
          number()},
         {"source", prose()},
         {"advice", advice}});
    const Filter settings =
        settingsOf(settingTable(), {{"wine_prefix", path()}, {"folder", blank()}, {"job", prose()}});
    Run kept =
        publicRun(run, "Trace", {{"bulk", bulk}, {"result", result}, {"settings", settings}}, anonymiser);
    kept.request.settings = withCommand(kept.request.settings, run.request.settings, anonymiser);
    return kept;
}

void anonymise(Trace& trace, Anonymiser& anonymiser)
{
    for (Process& process : trace.processes)
        process.name = anonymiser.file(process.name);
    for (Lane& lane : trace.lanes)
        lane.threadName.clear();
    trace.rename([&](Kind kind, const QString& name) { return publicName(kind, name, anonymiser); });
}

} // namespace warpbench::trace
