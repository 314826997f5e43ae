#pragma once

#include "cuda/kernel/replay.h"

namespace warpbench::gpu {

/// A pointer into a capture that a kernel of the user's is given. One inside a struct has no name.
struct CapturedPointer {
    QString name;
    quint64 address = 0;
    kernel::ElementType type = kernel::ElementType::Opaque;
};

/// A capture's outputs as such a kernel sees them, by its names and in its types.
class CapturedOutputs {
public:
    /// Only those in `chosen`, if there are any. Each is NAME or NAME:TYPE.
    CapturedOutputs(Workshop& workshop, Replay& replay, const QList<CapturedPointer>& pointers,
                    const QStringList& chosen);

    bool canBeChecked() const;

    /// Makes what is never written show, and what is written too far. `passes` runs the captured kernel, and
    /// says whether such a change is harmless.
    void wipe(const std::function<bool()>& passes) const;

    /// After a launch. It also says what it could not check.
    QList<Finding> check(std::optional<Tolerance> tolerance, QString& unchecked) const;

    /// An empty name is the first.
    std::optional<Elements> named(const QString& name) const;

private:
    struct View {
        const Replay::Output* output;
        QString name;
        kernel::ElementType type;

        Elements elements() const { return output->as(type); }
    };

    void choose(const QStringList& chosen);
    kernel::Range guardOf(const View& view) const;
    double shareFor(const View& view) const;
    Difference compare(const View& view, void* actual, std::optional<Tolerance> tolerance) const;
    static QString textOf(const View& view, const Difference& difference);

    Workshop& m_workshop;
    Replay& m_replay;
    QList<View> m_views;
    QHash<QString, QString> m_names; ///< By the capture's.
};

} // namespace warpbench::gpu
