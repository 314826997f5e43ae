#pragma once

#include "core/base/system.h"
#include "core/project/project.h"
#include "core/trace/selection.h"
#include "core/trace/trace_store.h"
#include "core/trace/wording.h"

#include <QCoreApplication>

namespace warpbench::test {

inline QString fakeCuptiPath()
{
    return QCoreApplication::applicationDirPath() + "/fakes/libfake_cupti" + (isWindows ? ".dll" : ".so");
}

inline QString fakeProgramPath()
{
    return QCoreApplication::applicationDirPath() + "/fake_program" + (isWindows ? ".exe" : "");
}

/// A file's newest run, and its trace.
struct SavedTrace {
    explicit SavedTrace(const QString& path)
    {
        const Project project = Project::open(path);
        run = project.run(project.runs().back().id);
        trace = trace::loadTrace(project, run.id);
    }

    QString notices() const
    {
        QStringList texts;
        for (const Notice& notice : run.notices)
            texts << notice.text;
        return texts.join('\n');
    }

    Run run;
    trace::Trace trace;
};

inline std::vector<trace::EventIndex> eventsOf(const trace::Trace& trace, trace::Kind kind)
{
    return trace::inTimeOrder(trace, trace::allTime, {},
                              [&](const trace::Event& event) { return trace.actionOf(event).kind == kind; });
}

/// Each as "name(details) outcome", or with only the parts that it has.
inline QStringList linesOf(const trace::Trace& trace, trace::Kind kind)
{
    QStringList lines;
    for (const trace::EventIndex index : eventsOf(trace, kind)) {
        const trace::Event& event = trace.events[index];
        const QString details = trace::detailsOf(trace, event);
        lines << (trace::shortName(trace, event) + (details.isEmpty() ? "" : '(' + details + ')') + ' ' +
                  trace::outcomeOf(trace, event))
                     .trimmed();
    }
    return lines;
}

} // namespace warpbench::test
