#pragma once

#include "core/base/json_fields.h"
#include "core/kernel/experiment/space.h"

namespace warpbench::kernel {

/// What came of one variant.
struct Trial {
    /// Its states are those of the T4 format.
    static constexpr const char* correct = "correct";
    static constexpr const char* notBuilt = "compile";
    static constexpr const char* tooLarge = "constraints"; ///< For this GPU. That is to be expected of some.
    static constexpr const char* faulted = "runtime";
    static constexpr const char* hung = "timeout";
    static constexpr const char* wrong = "correctness";

    qint64 variant = 0; ///< Its place in the space.
    QList<int> values;  ///< For each parameter, the place of its value.
    QString state;
    QString message = {};
    QList<double> timesMs = {};
    QList<double> finalTimesMs = {}; ///< If it was among the best, and so was timed again.
    double compileMs = 0;
    int registers = 0;

    static Trial of(const Space& space, std::size_t variant);

    /// The median. A variant that is not correct has none.
    std::optional<double> timeMs() const;

    static void fields(auto& self, auto&& field)
    {
        field("variant", self.variant);
        field("values", self.values);
        field("state", self.state);
        field("message", ifAny(self.message));
        field("times_ms", self.timesMs);
        field("final_times_ms", ifAny(self.finalTimesMs));
        field("compile_ms", self.compileMs);
        field("registers", self.registers);
    }
};

/// In the place of an earlier one of that variant, or else at the end.
void putTrial(QList<Trial>& trials, const Trial& trial);

/// A search, as far as it has come.
struct Tuning {
    struct Parameter {
        QString name;
        QStringList values;

        static void fields(auto& self, auto&& field)
        {
            field("name", self.name);
            field("values", self.values);
        }
    };

    QList<Parameter> parameters;
    qint64 spaceSize = 0;
    qint64 budget = 0;
    QString checkedAgainst;          ///< Empty if nothing was checked.
    bool trustsFirstVariant = false; ///< The others were checked against it.
    std::optional<double> optimumMs; ///< Of a recorded space.
    bool isComplete = false;
    QList<Trial> trials; ///< In the order in which they were tried.

    static Tuning of(const Space& space, std::size_t budget);

    /// Whether most variants differ from the first, which may then be the wrong one.
    bool isDisputed() const;

    /// The winner, then those that cannot be told from it. Empty if none is correct, or the search is
    /// disputed.
    QList<Trial> winners() const;

    /// The correct ones, the fastest first. Those that were timed again come before the others.
    QList<Trial> ranking() const;

    QString textOf(const Trial& trial) const; ///< TILE=32 PAD=1, without the parameters that have one value
    QJsonObject valuesOf(const Trial& trial) const;

    static void fields(auto& self, auto&& field)
    {
        field("parameters", self.parameters);
        field("space", self.spaceSize);
        field("budget", self.budget);
        field("checked_against", self.checkedAgainst);
        field("trusts_first", self.trustsFirstVariant);
        field("optimum_ms", self.optimumMs);
        field("complete", self.isComplete);
        field("trials", self.trials);
    }
};

QByteArray toT4(const Tuning& tuning);
QByteArray toCsv(const Tuning& tuning);

/// The winner's parameters as #define lines. Empty without a winner.
QString toDefines(const Tuning& tuning);

} // namespace warpbench::kernel
