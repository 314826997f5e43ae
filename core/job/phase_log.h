#pragma once

#include "core/base/json_fields.h"
#include "core/base/traced_range.h"

#include <QElapsedTimer>
#include <QList>

#include <mutex>

namespace warpbench {

/// When a phase of a job first began and last ended, and how much of that time it spent working.
/// Phases overlap, and a streaming one waits on its neighbours in between.
struct Phase {
    QString name;
    double startSeconds = 0;
    double endSeconds = 0;
    double busySeconds = 0;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("start", self.startSeconds);
        field("end", self.endSeconds);
        field("busy", self.busySeconds);
    }
};

/// Records where a job's time goes, from any thread.
class PhaseLog {
public:
    /// Counts its own lifetime towards a phase.
    class Scope {
    public:
        Scope(PhaseLog& log, QString name);
        ~Scope();
        Q_DISABLE_COPY_MOVE(Scope)

    private:
        PhaseLog& m_log;
        QString m_name;
        double m_startSeconds;
        TracedRange m_range;
    };

    PhaseLog() { m_timer.start(); }

    template <typename Work>
    auto measure(const QString& name, const Work& work)
    {
        const Scope scope(*this, name);
        return work();
    }

    /// Leaves out of a phase the time that it spends, inside a measurement, waiting for another.
    template <typename Wait>
    void wait(const QString& name, const Wait& wait)
    {
        const double startSeconds = elapsedSeconds();
        wait();
        add(name, startSeconds, -1);
    }

    double elapsedSeconds() const { return static_cast<double>(m_timer.nsecsElapsed()) / 1e9; }

    /// In the order in which they began.
    QList<Phase> phases() const;

private:
    void add(const QString& name, double startSeconds, double weight);

    QElapsedTimer m_timer;
    mutable std::mutex m_mutex;
    QList<Phase> m_phases;
};

} // namespace warpbench
