#pragma once

#include "core/kernel/experiment/experiment.h"
#include "cuda/driver/handles.h"
#include "cuda/kernel/buffer.h"
#include "cuda/kernel/captured_outputs.h"
#include "cuda/kernel/compiler.h"

#include <map>

namespace warpbench::gpu {

/// A kernel that cannot be launched so on this GPU. Nothing has run, and nothing is lost.
struct Refusal : Error {
    explicit Refusal(const QString& message) : Error(ErrorCode::BadInput, message) {}
};

/// The buffers of an experiment. Variants share one while its name, type of number and recipe are the same.
using Buffers = std::map<QString, std::shared_ptr<Buffer>>;

/// A user's kernel or a captured one, loaded, with its arguments and its shape.
class Launchable {
public:
    struct Use {
        QString name;
        kernel::Argument argument;
        kernel::Value recipe;
        std::shared_ptr<Buffer> buffer;
    };

    /// Throws Refusal, or another Error if the experiment leaves something out. With a replay, that gives
    /// what is left out.
    Launchable(const Compiled& compiled, const Compiled::Entry& entry,
               const kernel::Experiment::Launch& launch, const kernel::Scope& scope, Workshop& workshop,
               Buffers& buffers, const Replay* replay);

    /// The captured kernel.
    explicit Launchable(const Replay& replay);
    Q_DISABLE_COPY_MOVE(Launchable)
    ~Launchable() = default;

    const QList<Use>& buffers() const { return m_uses; }
    const QList<CapturedPointer>& capturedPointers() const { return m_capturedPointers; }
    QString shapeText() const;
    double blockCount() const { return static_cast<double>(m_grid[0]) * m_grid[1] * m_grid[2]; }

    /// Fills its variables again, and its buffers, or only those that it may write.
    void restore(bool isOnlyWritten) const;

    void launch(CUstream stream = nullptr) const;

    /// Restores all, launches, and waits. The captured variables are then where the capture has them.
    void runOnce() const;

private:
    using Sides = std::array<unsigned, 3>;

    void load(const QString& symbol, const QString& architecture);
    void takeCapturedShape();
    void bindCapturedVariables();
    QByteArray capturedBytes(const kernel::Argument& argument, const QList<kernel::Value>& place);
    void setShape(const kernel::Experiment::Launch& launch, const kernel::Scope& scope);
    void requireFit(const Card& card) const;
    void bindArguments(const QList<kernel::Argument>& arguments, const kernel::Scope& scope,
                       Workshop& workshop, Buffers& buffers);
    void bindVariable(const Compiled::Entry& variable, const kernel::Scope& scope, Workshop& workshop,
                      Buffers& buffers);

    QByteArray m_cubin; ///< The driver may load from it lazily.
    std::unique_ptr<CUmod_st, DestroyWith<&Driver::cuModuleUnload>> m_module;
    CUfunction m_function = nullptr;
    const Replay* m_replay;
    Sides m_block{256, 1, 1};
    Sides m_grid{};
    unsigned m_sharedBytes = 0;
    std::vector<CUlaunchAttribute> m_attributes;
    QByteArrayList m_values;
    std::vector<void*> m_pointers; ///< To each of those.
    QList<Use> m_uses;
    QList<std::pair<CUdeviceptr, std::shared_ptr<Buffer>>> m_variables;
    QList<std::pair<CUdeviceptr, kernel::Range>> m_capturedVariables; ///< In this module, and in the capture.
    QList<CapturedPointer> m_capturedPointers;
};

} // namespace warpbench::gpu
