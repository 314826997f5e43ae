#pragma once

#include "core/kernel/experiment/element_type.h"

#include <QList>
#include <QString>

namespace warpbench::kernel {

/// A kernel's parameter, or a variable of its module.
struct Argument {
    QString name;
    bool isPointer = false;
    bool isConstant = false;                ///< What it points to.
    ElementType type = ElementType::Opaque; ///< Of it, or of what it points to.
    unsigned elementBytes = 1;              ///< The same. For float4 that is 16.

    qsizetype sizeBytes() const { return isPointer ? 8 : qsizetype{elementBytes}; }
    QString typeText() const; ///< const float*
};

/// The name expression that has the compiler describe a kernel's parameters. It needs
/// resources/kernels/prelude.cuh.
QString signatureProbe(const QString& kernel);

/// The same for a variable, which comes out as a pointer to its elements.
QString variableProbe(const QString& variable);

/// From the symbol that the compiler made of a probe. `names` are used if there is one for each.
QList<Argument> argumentsIn(const QString& symbol, const QStringList& names);

} // namespace warpbench::kernel
