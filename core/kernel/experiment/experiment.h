#pragma once

#include "core/kernel/experiment/expression.h"

#include <QMap>

namespace warpbench::kernel {

/// A line of a launch description, without its "// lab:".
struct LabLine {
    QString text;
    QString place; ///< For errors.
};

/// Those in the comments of a source file.
QList<LabLine> labLinesIn(const QString& source, const QString& fileName);

/// How a kernel is launched, checked and tuned. docs/kernels.md has the lines that say so.
struct Experiment {
    struct Launch {
        QString kernel; ///< As C++ names it, with any template arguments. Empty for the file's only one.
        Expression block;
        Expression grid;
        Expression threads; ///< In place of the grid: how many there must be at least.
        Expression shared;
    };

    struct Parameter {
        QString name;
        QList<Value> values;
    };

    using Named = std::pair<QString, Expression>;

    Launch launch;
    Launch reference; ///< What it leaves out is as in `launch`.
    QList<Parameter> parameters;
    QList<Expression> conditions;
    QList<Named> values;              ///< Each may use any other.
    QList<Named> expected;            ///< By buffer.
    QStringList outputs;              ///< The buffers to check. Empty for all that the kernel may write.
    QStringList options;              ///< For the compiler.
    QString capture;                  ///< The path of one to run on.
    QByteArrayList capturedArguments; ///< That one's, if it is at hand.
    Expression tolerance;
    Expression bytes;
    Expression operations;

    /// A later line takes the place of an earlier one. `constants` are the source's own, and -D's.
    static Experiment of(const QList<LabLine>& lines, const Scope& constants);

    /// A name whose value is captured() is a whole number to other expressions. Its recipe is under this key.
    static QString recipeKey(const QString& name) { return "captured " + name; }

    bool hasValue(const QString& name) const { return std::ranges::count(values, name, &Named::first) > 0; }

    /// `given` with all the values.
    Scope scopeWith(Scope given) const;

    /// The files that load() names.
    QStringList arrayFiles() const;
};

} // namespace warpbench::kernel
