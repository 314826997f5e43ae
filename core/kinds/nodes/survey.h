#pragma once

// One job done on each node of a cluster, and how the nodes compare.

#include "core/report/digest.h"

namespace warpbench::nodes {

constexpr const char* runKind = "nodes";

struct Outcome {
    QString name;
    std::optional<Run> run;
    QString problem; ///< Why there is no run.
};

/// `request` is what each node was asked.
Run runOf(const Request& request, const QList<Outcome>& outcomes);

Request jobOf(const Run& run);
QList<Outcome> outcomesOf(const Run& run);

/// The nodes of a run, each held against the others.
class NodeComparison {
public:
    /// A figure must be this much worse than is typical, besides being beyond its noise.
    static constexpr double slowShare = 0.05;

    struct Node {
        QString name;
        QString gpu;
        QString driver;
        QString failure;
        QString doubt; ///< What its own run says needs a look.
        QStringList slowFigures;
        QStringList mismatches;
        double slowestShare = 1; ///< Of the typical speed, in the first of those figures.

        /// The gravest that applies: failed, slow, mismatched, doubtful or fine.
        QString state() const;
        QString reason() const;
    };

    /// One figure over the nodes that have one kind of GPU.
    struct Spread {
        QString gpu;
        Measure typical; ///< The median, or of two middle ones the better.
        Measure worst;
        QString worstNode;
        bool isSlow = false;
    };

    /// A trait that the nodes do not all share, with those that have each of its values. The commonest is
    /// first.
    struct Split {
        QString label;
        QList<std::pair<QString, QStringList>> values;
    };

    explicit NodeComparison(const QList<Outcome>& outcomes);

    const QList<Node>& nodes() const { return m_nodes; }
    const QList<Spread>& spreads() const { return m_spreads; }
    const QList<Split>& splits() const { return m_splits; }

private:
    void compareSpeeds(const QList<Digest>& digests);
    void compareFigure(QList<std::pair<qsizetype, Measure>> figures);
    void compareTraits(const QList<Digest>& digests);

    QList<Node> m_nodes;
    QList<Spread> m_spreads;
    QList<Split> m_splits;
};

} // namespace warpbench::nodes
