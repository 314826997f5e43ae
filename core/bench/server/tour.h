#pragma once

#include "core/bench/server/server.h"
#include "core/bench/suite.h"

namespace warpbench::bench {

/// Takes the GPUs of a machine through tests. This process never touches the driver, so no GPU can hang it.
class ServerTour {
public:
    /// Finds the GPUs of `settings`. Throws an Error of code NoGpu if there are none, or one is not there.
    ServerTour(Settings settings, const JobContext& context);

    Server& server() { return m_server; }

    /// Calls `test` for each GPU that is still testable, each on its own thread, and waits for them all.
    void forAllAtOnce(const std::function<void(TestedGpu&)>& test);

    /// For one GPU's part of a phase: its notices name the GPU, and its progress has that phase.
    JobContext contextFor(const TestedGpu& gpu, const QString& phase) const;

    void measureAtOnce(const Suite& suite);
    void measureInTurn(const Suite& suite);
    void measurePairs(bool isBrief);

    /// Notes the state in which the tests have left each GPU.
    void lookAgain();

private:
    void measure(TestedGpu& gpu, const Suite& suite, const JobContext& context) const;

    /// With the progress of that GPU's turn as a part of all turns.
    JobContext contextForTurn(qsizetype turn, const QString& phase) const;

    Settings m_settings;
    JobContext m_context;
    Server m_server;
};

/// The job of `bench` with several GPUs.
Run runOnServer(const Settings& settings, const JobContext& context);

} // namespace warpbench::bench
