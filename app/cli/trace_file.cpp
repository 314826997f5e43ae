#include "app/cli/trace_file.h"

#include "core/base/file_names.h"
#include "core/job/path_marks.h"
#include "core/project/recovery.h"
#include "core/trace/exchange/export.h"
#include "core/trace/trace_store.h"

#include <QTemporaryDir>

namespace warpbench::cli {

TraceFile::TraceFile(Destination destination, QString projectPath, Name name)
    : m_destination(std::move(destination)), m_projectPath(std::move(projectPath))
{
    if (!m_projectPath.isEmpty())
        Project::requireUsable(m_projectPath);
    if (path().isEmpty())
        return;
    if (name == Name::Default)
        m_destination.path = nextFreePath(m_defaultPath = path());
    if (path() == "-")
        throw UsageError("The trace needs a file of its own.");
    if (path().startsWith(remoteMark) || path().startsWith(localMark))
        throw UsageError("A trace is always saved on this computer, so its path takes no mark.");
    if (path().endsWith(".gz"))
        throw UsageError("A trace is compressed already, so its name must not end in .gz.");
    m_destination.require(trace::exportFormatOf(path()) ? Content::TraceExport : Content::Recording);
}

Run TraceFile::save(const Job& job, const Request& request, JobContext context)
{
    BlockSpool spool;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    Run run = runJob(job, request, context);
    if (!path().isEmpty())
        run.id = copy(run, spool, context.stop);
    if (!m_projectPath.isEmpty())
        run.id = addOrRescue(m_projectPath, run, spool);
    return run;
}

qint64 TraceFile::copy(const Run& run, const BlockSpool& spool, const std::stop_token& stop)
{
    const QTemporaryDir scratch;
    Project project = Project::openOrCreate(scratch.filePath("trace"));
    const qint64 id = project.addRun(run, spool, stop);
    if (const std::optional<trace::ExportFormat> format = trace::exportFormatOf(path())) {
        trace::exportTrace(trace::loadTrace(project, id), trace::allTime, *format, m_destination, stop);
        return id;
    }
    project.markAsFreshRecording();
    if (!m_defaultPath.isEmpty()) // The ranks of one job end together.
        m_destination.path = claimFreePath(m_defaultPath);
    project.saveCopy(path(), [this] { m_destination.require(Content::Recording); });
    return id;
}

} // namespace warpbench::cli
