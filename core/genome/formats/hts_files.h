#pragma once

// What the writers of BAM and of packed VCF share.

#include "core/output/destination.h"

#include <functional>

namespace warpbench::genome {

/// Without one, htslib would take a name such as "s3:x" for an address.
QByteArray wholePathOf(const QString& path);

/// For a QTemporaryDir on the same disk as an output.
QString scratchPatternBeside(const QString& path);

void copyFile(const QString& path, OutputFile& output, const std::stop_token& stop);

/// A stream gets none.
bool getsIndex(const QString& path);

/// An index of that extension, or for a long record one that ends in .csi.
void requireIndexWritable(const Destination& indexed, const char* extension);

/// Takes the place of any older one. `build` gets the whole paths of the file and of the index, and the
/// number of bits of a CSI index's smallest bin or else 0. It returns whether it has worked.
void writeIndex(const Destination& indexed, const char* extension, std::int64_t longestRecord,
                const std::function<bool(const char* file, const char* index, int binBits)>& build);

} // namespace warpbench::genome
