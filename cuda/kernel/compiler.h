#pragma once

#include "core/kernel/problem.h"
#include "core/kernel/source/build.h"
#include "core/kernel/source/signature.h"
#include "cuda/kernel/nvrtc.h"

namespace warpbench::gpu {

/// One variant as machine code, and what is needed to launch it.
struct Compiled {
    struct Entry {
        QString symbol;                    ///< Empty if there is no such kernel.
        QList<kernel::Argument> arguments; ///< A variable has one, as a pointer to it.
    };

    kernel::Build build;
    QByteArray cubin;
    Entry kernel;
    Entry reference;
    QList<Entry> variables; ///< Those that the experiment gives values.
    double milliseconds = 0;
};

class Compiler {
public:
    struct Order {
        kernel::Scope variant;
        bool isForLaunch = true; ///< Otherwise it builds all kernels, and needs none to be chosen.
        bool wantsListing = false;
        bool isDebug = false;
    };

    /// `settings` have their sources.
    Compiler(const kernel::Settings& settings, int cuda, const QString& architecture);

    const kernel::Problem& problem() const { return m_problem; }
    QString version() const { return m_nvrtc.version(); }
    const QString& architecture() const { return m_architecture; }

    /// Errors in the source are in the result. Any thread may call it.
    Compiled compile(const Order& order, const std::stop_token& stop) const;

private:
    Nvrtc::Input inputFor(const Order& order) const;
    QStringList otherKernels() const;
    void explain(kernel::Build& build) const;
    void checkLaunchLines(Compiled& compiled, const Order& order, const QString& ptx) const;
    void addOccupancy(Compiled& compiled, const Order& order, const QString& ptx) const;

    Nvrtc m_nvrtc;
    kernel::Problem m_problem;
    QString m_architecture;
};

} // namespace warpbench::gpu
