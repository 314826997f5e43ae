#pragma once

// A run as reports and comparisons need it. Each kind of run makes its own, and all that follows is shared.

#include "core/report/description.h"

namespace warpbench {

/// How much a figure usually differs from one run to the next, as the standard deviation of its logarithm.
/// Samples within a run agree far better than that, so they cannot tell it. docs/performance.md has the
/// source.
namespace noise {
constexpr double gpu = 0.006;      ///< Work that stays on the card.
constexpr double host = 0.1;       ///< Work that also waits for the CPU or the link.
constexpr double hostMemory = 0.2; ///< Work that is bound by the host's memory, which its other users share.
} // namespace noise

/// A time or a rate, which can be faster or slower in another run.
struct Measure {
    enum class Role : std::uint8_t {
        Counts,   ///< Towards the verdict, with all others.
        Decides,  ///< The verdict follows it alone.
        Explains, ///< It is a part of the one that decides.
    };

    static constexpr const char* seconds = "s";

    QString group;
    QString name; ///< The same in every run, and unique in its group.
    QString label;
    QString unit;
    double value = 0;
    double usualNoise = noise::host;
    double ownNoise = 0;  ///< The standard error that this run's own samples show, in the same terms.
    bool isRate = false;  ///< So more is better.
    bool isMinor = false; ///< Too small a part of the run to decide whether the run got slower.
    std::optional<double> count = std::nullopt; ///< Of the events that it is the sum of.

    bool isWhole = false; ///< It sums others up, and so settles a verdict on which they disagree.
    Role role = Role::Counts;

    QString textOf(double amount) const;
};

/// Something that is simply the same or different in another run.
struct Trait {
    static constexpr const char* machine = "Machine";
    static constexpr const char* settings = "Settings";
    static constexpr const char* inputs = "Inputs";
    static constexpr const char* result = "Result";

    QString group;
    QString label;
    QString text;
    std::optional<double> number = std::nullopt; ///< Exact, for spreadsheets.
    QString identity = {};                       ///< What is compared, if that is not the text.
};

/// A finding or a piece of advice, which another run may no longer have.
struct Remark {
    struct Step {
        QString text;
        QStringList commands;
    };

    QString id;
    Verdict gist; ///< Only one that is open or bad is a problem.
    QList<Step> steps;

    bool isProblem() const { return gist.tone == Verdict::Tone::Open || gist.tone == Verdict::Tone::Bad; }
};

struct Comparison;
struct DigestedRun;

/// What two runs' results have to say to each other, beyond their traits.
struct Contrast {
    Verdict verdict;
    QList<Trait> lost;   ///< Each is had by only the earlier run,
    QList<Trait> gained; ///< or by only the later one.
};

struct Digest {
    Description description; ///< With a verdict, and without what the other members say.
    QString method;
    QList<Measure> measures;
    QList<Trait> traits;
    QList<Remark> remarks;
    bool isPartial = false;       ///< It has only a part of the work, so its sums say nothing of speed.
    bool mayMissProblems = false; ///< A problem that its remarks do not name may still be there.
    QString command;              ///< The one that repeats the run. Empty if none can.

    /// For a kind whose results are lists.
    std::optional<Contrast> (*contrast)(const DigestedRun& before, const DigestedRun& after) = nullptr;

    /// For a kind whose measures depend on what it is compared with. It may change those of all the runs, and
    /// returns why their speeds cannot be judged, or nothing.
    QString (*pairUp)(Comparison& comparison) = nullptr;
};

/// The machine that a run was made on, as far as its environment says.
QList<Trait> machineTraits(const Run& run);

/// Its inputs, by their content, so that a file that has only moved is no difference.
QList<Trait> inputTraits(const Run& run, const QStringList& labels);

} // namespace warpbench
