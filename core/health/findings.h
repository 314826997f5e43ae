#pragma once

#include "core/base/json_fields.h"
#include "core/device/survey.h"
#include "core/report/description.h"

namespace warpbench::health {

QString hex(quint64 value);
quint64 fromHex(const QJsonValue& text);

/// One memory pattern, or one kind of work in the stress.
struct Check {
    QString name;
    bool isOfMemory = false;
    qint64 rounds = 0;
    qint64 checkedBytes = 0;
    qint64 wrongWords = 0;
    quint64 flippedBits = 0; ///< Every bit that was ever wrong.
    quint64 someAddress = 0; ///< Of one of the first wrong words.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("kind", eitherWord(self.isOfMemory, "stress", "memory"));
        field("rounds", self.rounds);
        field("checked_bytes", self.checkedBytes);
        field("wrong_words", self.wrongWords);
        field("flipped_bits", converted(self.flippedBits, hex, fromHex));
        field("address", converted(self.someAddress, hex, fromHex));
    }
};

/// It follows the faults.
constexpr const char* plantedText =
    " That is the fault that was planted on purpose: the test caught it, and found no other.";

enum class Answer : std::uint8_t { Passed, Failed, DidNotRun };

/// What a health test saw: the `result` of its run.
struct Findings {
    QList<Check> checks;
    qint64 testedBytes = 0; ///< How much memory the patterns covered.
    double stressSeconds = 0;
    QString gpuFault;  ///< The error with which the GPU stopped working.
    QString obstacle;  ///< Why the test could not start or go on, through no fault of the card.
    QString plantedIn; ///< The check in which a fault was planted.
    qint64 newUncorrectedErrors = 0;
    bool isOutOfSpareRows = false; ///< Or it has retired too many pages.
    QList<int> xids;
    QString gpu; ///< Its full label.
    int gpusLeftOut = 0;

    qint64 wrongWords() const;

    /// It passes only if every check ran and nothing was wrong.
    Answer answer() const;
    Verdict verdict() const;

    /// Why it failed, without advice.
    QString faults() const;
    bool hasOnlyPlantedFault() const;

    static void fields(auto& self, auto&& field)
    {
        field("checks", self.checks);
        field("tested_bytes", self.testedBytes);
        field("stress_seconds", self.stressSeconds);
        field("gpu_fault", self.gpuFault);
        field("obstacle", self.obstacle);
        field("planted_in", self.plantedIn);
        field("new_uncorrected_errors", self.newUncorrectedErrors);
        field("out_of_spare_rows", self.isOutOfSpareRows);
        field("xids", self.xids);
        field("gpu", ifAny(self.gpu));
        field("gpus_left_out", self.gpusLeftOut);
    }

    QJsonObject toJson() const;
    static Findings fromJson(const QJsonObject& json) { return decode<Findings>(json); }
};

/// By how much a counter grew from the first reading that has it to the last.
qint64 growthOf(device::Metric counter, const QList<device::Reading>& readings);

/// What the sensors showed that does not fail a card, but that its owner should know.
QList<Notice> concernsIn(const device::Survey& survey, const Findings& findings = {});

} // namespace warpbench::health
