#pragma once

#include "core/base/error.h"
#include "core/base/json_fields.h"

namespace warpbench::kernel {

struct Diagnostic {
    static constexpr const char* atEnd = " at the end of the file"; ///< The compiler gives these no line.

    QString file;
    int line = 0; ///< 0 if it has none.
    QString severity;
    QString message;

    /// With the place that an error of a line for the lab begins with.
    static Diagnostic of(const Error& error);

    bool isError() const { return severity == "error"; }
    QString text() const; ///< k.cu:3: error: …

    static void fields(auto& self, auto&& field)
    {
        field("file", self.file);
        field("line", self.line);
        field("severity", self.severity);
        field("message", self.message);
    }
};

struct Occupancy {
    static constexpr unsigned deepestBlock = 64; ///< In z.

    int blockThreads = 0;
    int blocks = 0;   ///< In one multiprocessor.
    double share = 0; ///< Of the warps that it can hold.
    QString limit;    ///< "registers", "shared memory", "block size" or "warps". Empty if the architecture is
                      ///< not known.

    /// `capability` is such as 90. Shared memory is static and dynamic together.
    static Occupancy of(int capability, int blockThreads, int registers, int sharedBytes);

    QString text() const;

    static void fields(auto& self, auto&& field)
    {
        field("block_threads", self.blockThreads);
        field("blocks", self.blocks);
        field("share", self.share);
        field("limit", self.limit);
    }
};

struct Resources {
    QString name;
    QString symbol;
    int registers = 0;
    int localBytes = 0; ///< Of a thread, spills included.
    int spillStoreBytes = 0;
    int spillLoadBytes = 0;
    int sharedBytes = 0; ///< Static.
    Occupancy occupancy = {};

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("symbol", self.symbol);
        field("registers", self.registers);
        field("local_bytes", self.localBytes);
        field("spill_store_bytes", self.spillStoreBytes);
        field("spill_load_bytes", self.spillLoadBytes);
        field("shared_bytes", self.sharedBytes);
        field("occupancy", self.occupancy);
    }
};

/// PTX or SASS. Every instruction is there, predicated ones too.
struct Listing {
    QStringList lines;
    QList<int> sourceLines; ///< For each, its line in the main file, or 0.

    static Listing ofPtx(const QString& ptx, const QString& mainName);

    /// From the output of nvdisasm -c -g.
    static Listing ofSass(const QString& sass, const QString& mainName);

    /// With each source line as a comment before its instructions.
    QString interleaved(const QString& source) const;

    /// How often each instruction occurs, by its name up to the first dot.
    QMap<QString, int> instructionCounts() const;

    static void fields(auto& self, auto&& field)
    {
        field("lines", self.lines);
        field("source_lines", self.sourceLines);
    }
};

/// What the compiler said of one variant.
struct Build {
    QString architecture; ///< Empty if there was no such build.
    QString compiler;
    QList<Diagnostic> diagnostics;
    QList<Resources> kernels;
    Listing ptx;
    Listing sass;

    /// Takes the diagnostics and the kernels from the log of NVRTC and ptxas -v.
    void readLog(const QString& log);

    /// Empty if it has no such kernel.
    Resources resourcesOf(const QString& symbol) const;

    /// The text of the first. Empty if it compiled.
    QString firstError() const;

    static void fields(auto& self, auto&& field)
    {
        field("architecture", self.architecture);
        field("compiler", self.compiler);
        field("diagnostics", self.diagnostics);
        field("kernels", self.kernels);
        field("ptx", self.ptx);
        field("sass", self.sass);
    }
};

/// Without its parameters and its result, such as ns::sum<256>.
QString kernelNameOf(const QString& symbol);

} // namespace warpbench::kernel
