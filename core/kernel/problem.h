#pragma once

#include "core/kernel/experiment/space.h"
#include "core/kernel/settings.h"
#include "core/kernel/source/build.h"
#include "core/kernel/source/device_code.h"

namespace warpbench::kernel {

/// All that is known of a job before anything is compiled.
struct Problem {
    Problem() = default; ///< Of a capture that is replayed alone.

    /// `settings` have their sources. `hasHeader` says which headers the toolkit has.
    Problem(const Settings& settings, const std::function<bool(const QString&)>& hasHeader);

    QString mainName;
    Experiment experiment; ///< A parameter that -D fixes has only that value.
    DeviceCode code;
    Scope defines;
    Scope constants;                    ///< The source's, and `defines`.
    QHash<QString, QString> arrayPaths; ///< By the name that load() has.
    QList<Diagnostic> doubts;           ///< What is amiss, though the compiler will not say so.

    /// The first that meets the conditions.
    Scope firstVariant(const std::stop_token& stop) const;

    /// All that expressions may use in that variant.
    Scope scopeOf(const Scope& variant) const;

    /// Whether a kernel is named, or there is only one to take.
    bool hasKernel() const;

    /// As C++ names it in that variant. Throws if there is no telling which is meant.
    QString kernelOf(const Experiment::Launch& launch, const Scope& variant) const;

    /// The #define lines of a variant.
    QString definesOf(const Scope& variant) const;

    /// The parameters that nothing gives a value. Empty if the lines describe no launch.
    QStringList unsetParametersOf(const DeviceCode::Kernel& kernel, const Scope& variant) const;

private:
    void readCode(const Sources& sources, const DeviceCode::Options& options);
    void findValuedMacros();
    void addFormulas(const QList<LabLine>& lines);
    void findDoubts(const Settings& settings, const Sources& sources, const QList<LabLine>& lines);
    bool isArgument(const QString& name) const;
    QList<const DeviceCode::Kernel*> candidates() const;
    bool isTemplateArgument(const QString& parameter) const;

    QString m_allText;
    QStringList m_valuedMacros; ///< Macros and parameters that a line NAME = VALUE sets.
};

} // namespace warpbench::kernel
