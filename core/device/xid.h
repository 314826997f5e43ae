#pragma once

#include <QString>

namespace warpbench::device {

/// An error that the driver logged for a GPU. resources/xids.tsv has those that are known.
struct Xid {
    int number = 0;

    /// The doctor's name for its kind. Empty if it is not known.
    QString fact() const;

    /// Otherwise it may be a program's doing, perhaps another one's, or has been dealt with.
    bool isFault() const { return fact() == "gpu-lost"; }

    QString label() const; ///< Xid 79, the GPU has fallen off the bus
    QString text() const { return "The driver logged " + label() + '.'; }
};

} // namespace warpbench::device
