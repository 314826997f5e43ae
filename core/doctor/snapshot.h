#pragma once

// All that the doctor saw, as plain data. Probes and logs fill it, and rules judge it, here or on another
// machine.

#include "core/doctor/binary/gpu_code.h"
#include "core/doctor/facts.h"

namespace warpbench::doctor {

struct GpuInfo {
    QString name;
    QString capability; ///< Empty if it is not known.
    QString address;
    QString boundDriver; ///< The kernel driver that holds it.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("compute_capability", self.capability);
        field("pci_address", self.address);
        field("kernel_driver", self.boundDriver);
    }
};

/// A CUDA library on the disk.
struct LibraryCopy {
    QString path; ///< Under the name by which programs ask for it.
    QString version;
    QString origin; ///< driver, stub, compat, toolkit, conda, pip, wine or system.

    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("version", self.version);
        field("origin", self.origin);
    }
};

struct Toolkit {
    QString compiler;
    QString version;
    QString includeFolder;
    QString libraryFolder;
    QString newestGcc; ///< As its own headers say.

    static void fields(auto& self, auto&& field)
    {
        field("compiler", self.compiler);
        field("version", self.version);
        field("include", self.includeFolder);
        field("libraries", self.libraryFolder);
        field("newest_gcc", self.newestGcc);
    }
};

/// What the loader will make of one library that a program needs.
struct Load {
    QString name;
    QString neededBy;
    bool isOpenedLater = false; ///< By the program itself, as a CUDA runtime opens the driver.
    QString path;               ///< Empty if none is found.
    QString reason;             ///< The step of the search that finds it.
    QString version;
    QString problem; ///< Why the file that is found cannot be loaded.
    QList<LibraryCopy> shadowed;
    QStringList skipped; ///< Files of that name for another processor.
    QStringList missingSymbols;
    QString betterCopy; ///< One that has those symbols, or that the loader does not find at all.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("needed_by", self.neededBy);
        field("opened_later", self.isOpenedLater);
        field("path", self.path);
        field("reason", self.reason);
        field("version", self.version);
        field("problem", self.problem);
        field("shadowed", self.shadowed);
        field("skipped", self.skipped);
        field("missing_symbols", self.missingSymbols);
        field("better_copy", self.betterCopy);
    }
};

/// A program or library, or the main library of a Python package.
struct Program {
    QString path;
    QString launchedAs; ///< What a user starts to get it. Empty for a bare library.
    bool isForWindows = false;
    int bits = 0;
    QString cudaVersion; ///< That it was built with, as far as that shows.
    bool hasStaticRuntime = false;
    QList<GpuCode> code;
    QList<Load> loads;          ///< The CUDA libraries, and any other that is missing.
    QStringList staticRuntimes; ///< A Windows program's own files and DLLs that have a runtime linked in.
    QStringList unbridgedCalls; ///< The CUDA functions that it imports and the Wine bridge does not serve.

    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("launched_as", self.launchedAs);
        field("windows", self.isForWindows);
        field("bits", self.bits);
        field("cuda", self.cudaVersion);
        field("static_runtime", self.hasStaticRuntime);
        field("gpu_code", self.code);
        field("libraries", self.loads);
        field("static_runtimes", self.staticRuntimes);
        field("unbridged_calls", self.unbridgedCalls);
    }
};

struct Snapshot {
    Facts facts;
    QMap<QString, QString> variables; ///< Only those that bear on CUDA.
    QList<GpuInfo> gpus;
    QList<LibraryCopy> libraries;
    QList<Toolkit> toolkits; ///< The one that PATH finds comes first.
    QList<Program> programs;

    static void fields(auto& self, auto&& field)
    {
        field("facts", self.facts);
        field("variables", self.variables);
        field("gpus", self.gpus);
        field("libraries", self.libraries);
        field("toolkits", self.toolkits);
        field("programs", self.programs);
    }
};

} // namespace warpbench::doctor
