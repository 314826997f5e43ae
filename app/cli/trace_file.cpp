#include "app/cli/trace_file.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/project/recovery.h"
#include "core/trace/exchange/export.h"
#include "core/trace/settings.h"
#include "core/trace/trace_store.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace warpbench::cli {

TraceFile::TraceFile(QString path, QString projectPath)
    : m_path(std::move(path)), m_projectPath(std::move(projectPath))
{
    if (!m_projectPath.isEmpty())
        Project::requireUsable(m_projectPath);
    if (m_path.isEmpty())
        return;
    const QFileInfo file(m_path);
    if (m_path == "-" ||
        (!m_projectPath.isEmpty() && file.absoluteFilePath() == QFileInfo(m_projectPath).absoluteFilePath()))
        throw Error(ErrorCode::Usage, "The trace needs a file of its own.");
    if (m_path.endsWith(".gz"))
        throw Error(ErrorCode::Usage, "A trace is compressed already, so its name must not end in .gz.");
    requireWritable(m_path);
    if (!Project::isAt(m_path))
        return;
    const QList<Run> runs = Project::open(m_path).runs();
    if (runs.size() > 1 || (runs.size() == 1 && runs.front().request.kind != trace::jobKind))
        throw Error(ErrorCode::Usage, QString("%1 holds other runs, which would be lost.").arg(m_path),
                    "--project adds a trace to it.");
}

Run TraceFile::save(const Job& job, const Request& request, JobContext context) const
{
    BlockSpool spool;
    context.keepBlock = [&](const QString& series, const QByteArray& block) { spool.add(series, block); };
    Run run = runJob(job, request, context);
    if (!m_path.isEmpty())
        run.id = copy(run, spool, context.stop);
    if (!m_projectPath.isEmpty())
        run.id = addOrRescue(m_projectPath, run, spool);
    return run;
}

qint64 TraceFile::copy(const Run& run, const BlockSpool& spool, const std::stop_token& stop) const
{
    const QTemporaryDir scratch;
    Project project = Project::openOrCreate(scratch.filePath("trace"));
    const qint64 id = project.addRun(run, spool, stop);
    if (const std::optional<trace::ExportFormat> format = trace::exportFormatOf(m_path))
        trace::exportTrace(trace::loadTrace(project, id), trace::allTime, *format, m_path, stop);
    else
        project.saveCopy(m_path);
    return id;
}

} // namespace warpbench::cli
