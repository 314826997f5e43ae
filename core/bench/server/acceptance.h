#pragma once

#include "core/bench/server/pairs.h"
#include "core/bench/server/siblings.h"
#include "core/report/description.h"

namespace warpbench::bench {

/// The verdict on a machine's GPUs: each is held against its datasheet and its siblings, and each pair
/// against its link.
class Acceptance {
public:
    /// The gravest first.
    enum class State : std::uint8_t { Failed, StandsOut, DidNotRun, Warned, Fine };

    struct Judgement {
        device::Device device;
        QList<std::pair<State, QString>> findings = {};

        State state() const;
        QString reason() const; ///< The gravest first.
    };

    explicit Acceptance(const Server& server);

    const QList<Judgement>& gpus() const { return m_gpus; }
    const QList<SiblingFigure>& figures() const { return m_figures; }
    const QList<Copy>& copies() const { return m_copies; }

    State state() const;
    Verdict verdict() const;

    /// The result of a run.
    QJsonObject toJson() const;

    static QString nameOf(State state);
    static Verdict::Tone toneOf(State state);

private:
    void add(int gpu, State state, const QString& text);
    void judgeAlone(const TestedGpu& gpu, const Server& server);
    void judgeSpeed(const TestedGpu& gpu);
    void blame(State state, QString Copy::* trouble, const QString& pattern);
    QString passedText() const;

    QList<Judgement> m_gpus;
    QList<SiblingFigure> m_figures;
    QList<Copy> m_copies;
    QStringList m_unresponsive;
    double m_stressSeconds;
};

} // namespace warpbench::bench
