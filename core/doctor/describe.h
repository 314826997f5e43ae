#pragma once

#include "core/doctor/finding.h"
#include "core/doctor/snapshot.h"
#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::doctor {

/// One link of the chain from the GPU to a program.
struct StackLink {
    enum class State : std::uint8_t { Unknown, Seen, Suspect, Broken };

    QString title;
    QString value;
    State state = State::Unknown;
};

QList<StackLink> stackOf(const Snapshot& snapshot, const QList<Finding>& findings);

/// As in "1 error, 2 notes".
QString countsInWords(const QList<Finding>& findings);

/// Whether it names a cause, but not with certainty.
bool isGuess(const Finding& finding);

/// Error, Likely cause, Also possible, Warning or Note.
QString rankOf(const Finding& finding);

/// What was seen, as tables. Those with nothing to show are left out.
QList<Topic> evidenceTopics(const Snapshot& snapshot);

/// The stack and the findings, with their fixes numbered for --apply.
QString toPlainText(const Snapshot& snapshot, const QList<Finding>& findings);

Description describe(const Run& run);

Digest digest(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

/// It leads to the same causes as the whole one.
Snapshot anonymous(const Snapshot& snapshot, Anonymiser& anonymiser);

} // namespace warpbench::doctor
