#pragma once

#include "core/kernel/lab.h"
#include "cuda/kernel/captured_memory.h"

namespace warpbench::gpu {

/// A captured launch's memory, and the check of what a kernel leaves in it.
class Replay {
public:
    /// A pointer that a kernel of the user's is given. One inside a struct has no name.
    struct Pointer {
        QString name;
        quint64 address = 0;
        kernel::ElementType type = kernel::ElementType::Opaque;
    };

    struct Output : kernel::Capture::Output {
        std::shared_ptr<DeviceBuffer<char>> before;
        std::shared_ptr<DeviceBuffer<char>> after;

        Elements as(kernel::ElementType elementType) const;
    };

    /// An output, as that kernel sees it.
    struct View {
        const Output* output;
        QString name;
        kernel::ElementType type;

        Elements elements() const { return output->as(type); }
    };

    Replay(Workshop& workshop, const kernel::Capture& capture);

    const kernel::Capture& capture() const { return m_capture; }
    CapturedMemory& memory() { return m_memory; }
    const QList<Output>& outputs() const { return m_outputs; }

    /// They are in order, and all other memory must be as it was before the launch.
    void setOutputs(const QList<kernel::Capture::Output>& outputs);
    void restoreOutputs() const;

    /// Has the output at that address, if there is one, start as zeros or as it did in the program.
    void setStart(quint64 address, bool isCleared) const;

    /// Takes all that is no output, as it is now, for what it should stay.
    void rememberInputs();

    /// What was written there, in words. Empty if nothing. It mends the memory.
    QString strayWrite();

    /// Whether the captured kernel has left what was recorded, bit for bit or as far as its rounding allows.
    bool isAsRecorded(const Output& output) const;

    /// Finds the type and the tolerance under which it is. Returns false if there are none.
    bool allowRounding(qsizetype place, bool isKnownToVary);

    /// After a launch of the captured kernel.
    void checkOriginal(kernel::Measurement& measurement);

    /// Only those in `chosen`, if there are any. Each is NAME or NAME:TYPE.
    QList<View> viewsFor(const QList<Pointer>& pointers, const QStringList& chosen) const;

    Finding check(const View& view, std::optional<Tolerance> tolerance) const;

    /// Why the check of those says less than it seems to. Empty if it does not.
    static QString gapIn(const QList<View>& views);

    /// Has an output of floats start as not-a-number, so that a zero which is never written shows. `passes`
    /// runs the captured kernel, and says whether that is harmless.
    void poison(const View& view, const std::function<bool()>& passes) const;

private:
    Difference differenceOf(const Output& output) const;

    Workshop& m_workshop;
    const kernel::Capture& m_capture;
    CapturedMemory m_memory;
    QList<Output> m_outputs;
    QList<kernel::Range> m_inputs;
    QStringList m_inputNames; ///< How to say that each was written.
    QList<Fingerprint> m_fingerprints;
};

} // namespace warpbench::gpu
