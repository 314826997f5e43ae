#pragma once

#include "core/kernel/experiment/expression.h"
#include "core/kernel/source/sources.h"

#include <QSet>

#include <functional>

namespace warpbench::kernel {

/// What NVRTC can compile of ordinary .cu files. Host code is blanked out and host headers are dropped, and
/// all that stays is on its own line.
struct DeviceCode {
    struct Kernel {
        QString name; ///< With its namespaces.
        bool isTemplate = false;
        QStringList parameters;
        QString file = {};
        int line = 0;
    };

    struct Header {
        QString name;
        QString text;
    };

    QString main;
    QList<Header> headers;
    QList<Kernel> kernels;
    QList<Kernel> unmarked;      ///< Functions that were dropped, though they look like kernels.
    QStringList launched;        ///< Templates as the host code launches them, such as "sum<256>".
    QStringList variables;       ///< Those in constant or global memory.
    QSet<QString> hostFunctions; ///< Which were dropped.
    QSet<QString> words;         ///< Every name that stays.
    QStringList missingHeaders;  ///< Included in quotes, and not found.
    Scope constants;             ///< Macros and constants that are plain numbers.
    QSet<QString> macros; ///< Those without arguments that it defines, and those that its conditions test.

    /// In place of the constants that depend on a given macro. Each comes after those that it names.
    QList<std::pair<QString, Expression>> formulas;

    struct Options {
        QStringList givenMacros; ///< The source's own #define of these is dropped.
        QStringList usedNames;   ///< Also needed, though no device code names them.
        std::function<bool(const QString&)> hasHeader = [](const QString& /*name*/) {
            return false;
        }; ///< In the toolkit.
    };

    static DeviceCode of(const Sources& sources, const Options& options);

    /// By a name with or without its namespaces and template arguments. Null if there is none.
    const Kernel* kernelNamed(const QString& name) const;
};

} // namespace warpbench::kernel
