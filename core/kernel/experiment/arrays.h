#pragma once

#include "core/kernel/experiment/element_type.h"
#include "core/kernel/experiment/value.h"

#include <QByteArray>

#include <optional>
#include <stop_token>

namespace warpbench::kernel {

struct ElementInfo {
    const char* name; ///< As NumPy has it.
    const char* cName;
    const char* npyCode;
    unsigned sizeBytes;
    double usualTolerance; ///< Relative. 0 for whole numbers.
};

const ElementInfo& infoOf(ElementType type);
std::optional<ElementType> elementTypeNamed(const QString& name);

/// The bytes of one number. Throws if the type cannot hold it.
QByteArray bytesOf(const Value& value, ElementType type);

/// What pack("iif", 1, 2, 0.5) stands for: a C struct, with the letters of Python's struct module.
QByteArray packed(const QList<Value>& arguments);

/// NumPy's .npy format.
struct NpyArray {
    ElementType type = ElementType::Opaque;
    QByteArray bytes;

    /// Throws for any other file, and for an array that is not plain, little-endian numbers in C's order.
    static NpyArray read(const QString& path, const std::stop_token& stop);

    /// As one dimension. bfloat16, which NumPy lacks, is written as its 16 bits.
    QByteArray header() const;
};

} // namespace warpbench::kernel
