#include "core/base/error.h"
#include "core/base/process_tree.h"
#include "core/remote/agent/launcher.h"

#include <QCoreApplication>

namespace warpbench::remote {
namespace {

class ChildLauncher : public Launcher {
public:
    QString launch(const WorkerFolder& folder, const Node& /*node*/, const Needs& /*needs*/) override
    {
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.setStandardOutputFile(folder.events());
        m_process.setStandardErrorFile(folder.messages());
        if (!m_process.launch(QCoreApplication::applicationFilePath(), {"worker", "--folder", folder.path}))
            throw JobError(QString("Cannot start a worker: %1.").arg(m_process.errorString()));
        return QString::number(m_process.processId());
    }

    WorkerState stateOf(const QString& /*id*/) override
    {
        if (isRunning())
            return {WorkerState::Stage::Running, {}, {}, {}};
        const QString crash = m_process.crash();
        return {WorkerState::Stage::Ended,
                {},
                crash.isEmpty() ? "" : "was ended by " + crash,
                "It may have run out of memory or been killed. Your other runs are safe."};
    }

    void cancelWaiting() override {}

    /// It is asked first, so that it can stop a program that it has started. A recording takes the first
    /// request as one to finish.
    void cancelAll() override
    {
        constexpr int gracePeriodMs = 3000;
        for (const int waitMs : {gracePeriodMs / 30, gracePeriodMs}) {
            if (!isRunning())
                return;
            m_process.terminate();
            m_process.waitForFinished(waitMs);
        }
        if (isRunning())
            m_process.killAll();
    }

private:
    bool isRunning() { return !m_process.waitForFinished(0) && m_process.state() != QProcess::NotRunning; }

    ProcessTree m_process;
};

} // namespace

std::unique_ptr<Launcher> makeChildLauncher()
{
    return std::make_unique<ChildLauncher>();
}

} // namespace warpbench::remote
