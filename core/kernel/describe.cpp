#include "core/kernel/describe.h"

namespace warpbench::kernel {
namespace {

using Tone = Verdict::Tone;

Table::Row rowOf(const Resources& kernel, const QString& suffix, bool isCaptured = false)
{
    const auto bytes = [](int count) { return formatByteSum(count); };
    return {{elided(kernel.name, 60) + suffix, QString::number(kernel.registers),
             isCaptured ? "–" : bytes(kernel.spillStoreBytes), bytes(kernel.localBytes),
             bytes(kernel.sharedBytes), kernel.occupancy.text()}};
}

Topic linesTopic(const QString& title, const QString& text)
{
    Topic topic{title};
    topic.table = {title, {{"Line", true}, {title}}};
    for (const QString& line : text.trimmed().split('\n'))
        topic.table.rows << Table::Row{
            {QString::number(topic.table.rows.size() + 1), QString(line).replace('\t', "    ")}};
    return topic;
}

} // namespace

QString formatMilliseconds(double milliseconds)
{
    return formatNanoseconds(milliseconds * 1e6);
}

Table resourceTable(const Lab& lab)
{
    Table table{"Resources",
                {{"Kernel"},
                 {"Registers", true},
                 {"Spilled", true},
                 {"Local", true},
                 {"Shared", true},
                 {"Occupancy"}}};
    for (const Resources& kernel : lab.build.kernels) {
        table.rows << rowOf(kernel, {});
        if (const auto debug = std::ranges::find(lab.debugBuild.kernels, kernel.symbol, &Resources::symbol);
            debug != lab.debugBuild.kernels.end())
            table.rows << rowOf(*debug, " with -G");
    }
    if (lab.origin.isGiven())
        table.rows << rowOf(lab.origin.resources, {}, true);
    return table;
}

Table diagnosticTable(const Build& build)
{
    Table table{"Messages", {{"Place"}, {"Kind"}, {"Message"}}};
    for (const Diagnostic& one : build.diagnostics)
        table.rows << Table::Row{
            {one.line > 0 && !one.file.isEmpty() ? one.file + ':' + QString::number(one.line) : one.file,
             one.severity, one.message}};
    return table;
}

Verdict verdictOnBuild(const Build& build)
{
    if (const auto errors = std::ranges::count_if(build.diagnostics, &Diagnostic::isError); errors > 0)
        return {Tone::Bad, formatCount(errors, "error", "errors"), build.firstError()};
    if (build.kernels.isEmpty())
        return {Tone::Open, "No kernel was built",
                "A kernel is a function marked __global__. A template is built once it is named, as in '// "
                "lab: kernel sum<float>'."};
    for (const Resources& kernel : build.kernels) {
        if (kernel.occupancy.blocks == 0 && !kernel.occupancy.limit.isEmpty())
            return {Tone::Open, "Built, but cannot launch",
                    QString("At %1 threads, the kernel %2 cannot launch on %3, because of its %4.")
                        .arg(formatCount(kernel.occupancy.blockThreads), elided(kernel.name, 60),
                             build.architecture, kernel.occupancy.limit)};
    }
    const QString warnings = build.diagnostics.isEmpty()
                                 ? ""
                                 : ", with " + formatCount(build.diagnostics.size(), "warning", "warnings");
    return {Tone::Good, "Built",
            formatCount(build.kernels.size(), "kernel", "kernels") + " for " + build.architecture + warnings +
                '.'};
}

Description describe(const Run& run)
{
    const Lab lab = Lab::of(run);
    Description description;
    description.title = run.name;
    description.subtitle = joinedParts(
        {lab.device.shortName(), lab.build.architecture, lab.build.compiler, formatMoment(run.started)},
        " · ");
    description.notices = run.notices;
    description.verdict = verdictOnBuild(lab.build);
    if (lab.tuning.spaceSize > 0)
        describeTuning(description, lab.tuning);
    else if (!lab.device.properties.isEmpty() && lab.build.firstError().isEmpty())
        describeMeasurement(description, lab);
    if (lab.origin.isGiven())
        describeOrigin(description, lab);
    for (const Table& table : {resourceTable(lab), diagnosticTable(lab.build)}) {
        if (!table.rows.isEmpty())
            description.topics << Topic{table.title, {}, {}, table};
    }
    for (const auto& [title, text] : {std::pair{"Printed", lab.printed}, {"Sanitizer", lab.sanitizer}}) {
        if (!text.trimmed().isEmpty())
            description.topics << linesTopic(title, text);
    }
    Run quiet = run;
    quiet.notices.clear();
    description.sections << Section{"Run", QList<Fact>{{"Time", formatSeconds(run.seconds)}} +
                                               environmentFacts(quiet)};
    return description;
}

} // namespace warpbench::kernel
