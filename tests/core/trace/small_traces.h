#pragma once

#include "core/report/comparison.h"
#include "core/trace/describe.h"
#include "core/trace/describe_steps.h"
#include "core/trace/settings.h"
#include "tests/support/recorded.h"
#include "tests/support/trace_maker.h"
#include "tests/support/traces.h"

/// The files in data/traces are made up, each to show one case.
namespace warpbench::test {

inline QString pathOf(const QString& name)
{
    return dataPath("traces/" + name + ".json");
}

inline Run runFrom(const QStringList& paths)
{
    return runJob(trace::runTraceJob, {trace::jobKind, trace::Settings::importing(paths).toJson()}, {});
}

inline Run smallRun(const QString& name)
{
    return runFrom({pathOf(name)});
}

inline QString noticesOf(const Run& run)
{
    QStringList texts;
    for (const Notice& notice : run.notices)
        texts << notice.text;
    return texts.join('\n');
}

inline Comparison compared(const Run& before, const Run& after)
{
    return {{{pathOf("01_before"), before, trace::digest(before)}},
            {{pathOf("01_after"), after, trace::digest(after)}}};
}

inline trace::Breakdown breakdownIn(const Run& run)
{
    return decode<trace::Breakdown>(run.bulk);
}

inline trace::Advice adviceIn(const Run& run, const QString& id)
{
    const auto all = decode<QList<trace::Advice>>(run.result["advice"]);
    return all.value(std::ranges::find(all, id, &trace::Advice::id) - all.begin());
}

} // namespace warpbench::test
