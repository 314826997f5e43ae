#pragma once

// What a run has to say, free of any medium. The terminal and the window both draw from it.

#include "core/job/phase_log.h"
#include "core/job/run.h"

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
    QList<Fact> facts;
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

struct Description {
    QString title;
    QString subtitle;
    QList<Notice> notices;
    QList<Figure> figures;
    QList<Section> sections;
    Histogram histogram;
    QList<Timeline> timelines;
};

/// The description as plain text for a terminal.
QString toPlainText(const Description& description);

} // namespace warpbench
