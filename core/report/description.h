#pragma once

// What a run has to say, free of any medium. The terminal, the window and reports all draw from it.

#include "core/job/phase_log.h"
#include "core/job/run.h"
#include "core/report/chart.h"
#include "core/report/diagram.h"

namespace warpbench {

/// A headline number.
struct Figure {
    QString label;
    QString value;
    QString detail;
};

struct Fact {
    QString label;
    QString value;
};

struct Section {
    QString title;
    QList<Fact> facts = {};
};

struct Histogram {
    /// Counts the values from `low` up to, but without, `high`.
    struct Bin {
        double low = 0;
        double high = 0;
        double count = 0;
    };

    QString valueLabel;
    QString countLabel;
    QList<Bin> bins;
};

/// The phases of one pass over a job.
struct Timeline {
    QString title;
    double seconds = 0;
    QList<Phase> phases;
};

/// One part of a run that stands by itself, such as a benchmark.
struct Topic {
    QString title;
    QString explanation = {};
    QList<Notice> notices = {};
    Table table = {};
    QList<Chart> charts = {};
    std::optional<Diagram> diagram = std::nullopt;
};

struct Description {
    QString title;
    QString subtitle;
    QList<Notice> notices;
    QList<Figure> figures;
    QList<Section> sections;
    Histogram histogram;
    QList<Timeline> timelines;
    QList<Topic> topics;
    std::optional<Verdict> verdict;
};

/// A row for each fact, under the section's title.
Table toTable(const Section& section);

/// The facts about a run that are the same for every kind.
QList<Fact> environmentFacts(const Run& run);

/// The sections with only the facts that hold every word of `search`, in their text or their section's title.
QList<Section> matching(const QList<Section>& sections, const QString& search);

/// As JSON and the style sheet call it.
QString keyOf(Verdict::Tone tone);

} // namespace warpbench
