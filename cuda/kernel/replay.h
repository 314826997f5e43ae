#pragma once

#include "core/kernel/lab.h"
#include "cuda/kernel/captured_memory.h"

namespace warpbench::gpu {

/// A captured launch's memory, and the check of what its own kernel leaves there.
class Replay {
public:
    struct Output : kernel::Capture::Output {
        std::shared_ptr<DeviceBuffer<char>> before;
        std::shared_ptr<DeviceBuffer<char>> after;

        Elements as(kernel::ElementType elementType) const;
        kernel::ElementType ownType() const
        {
            return kernel::elementTypeNamed(type).value_or(kernel::ElementType::Opaque);
        }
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

    /// What was written there, in words. Empty if nothing. It mends the memory. `names` has other names for
    /// outputs.
    QString strayWrite(const QHash<QString, QString>& names = {});

    /// Whether the captured kernel has left what was recorded, bit for bit or as far as its rounding allows.
    bool isAsRecorded(const Output& output) const;

    /// Finds the type and the tolerance under which it is. Returns false if there are none.
    bool allowRounding(qsizetype place, bool isKnownToVary);

    /// After a launch of the captured kernel.
    void checkOriginal(kernel::Measurement& measurement);

    /// Fills some bytes that are no output with a pattern, so that a zero which is written there shows too.
    void setGuard(const kernel::Range& range, bool isOn);

private:
    Difference differenceOf(const Output& output) const;
    void fillGuards() const;

    Workshop& m_workshop;
    const kernel::Capture& m_capture;
    CapturedMemory m_memory;
    QList<Output> m_outputs;
    QList<kernel::Range> m_inputs;
    QList<std::pair<QString, QString>>
        m_inputNames; ///< How to say that each was written, and the name for its %1.
    QList<Fingerprint> m_fingerprints;
    QList<kernel::Range> m_guards;
};

/// Says that those outputs cannot be checked. Empty if there are none.
QString varyingText(const QStringList& names, bool hasOthers);

constexpr const char* nothingToCheck =
    "The captured launch changed no memory, so there is nothing to check. Capture an earlier one.";

} // namespace warpbench::gpu
