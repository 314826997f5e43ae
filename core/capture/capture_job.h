#pragma once

#include "core/capture/settings.h"
#include "core/job/job.h"
#include "core/output/destination.h"

namespace warpbench::capture {

/// Runs the program, has a child study the launch on the GPU, replays what would be saved, and saves it.
Run runCaptureJob(const QJsonObject& json, const JobContext& context);

Destination destinationOf(const Settings& settings);

/// What the child that studies a launch is told.
struct Study {
    QString folder;
    std::optional<int>
        filler; ///< The byte to try in place of pages that may not be needed. Without one all are kept.
    bool looksForHoles = false; ///< Within arrays, and not only after them.
    QStringList avoided;        ///< The trials that have taken a child down.

    static constexpr const char* trialNews =
        "trying"; ///< The name of the next. It is empty for the plain replay.
    static constexpr const char* resultNews =
        "capture"; ///< With its outputs, and without the pages that it can spare.

    static void fields(auto& self, auto&& field)
    {
        field("folder", self.folder);
        field("filler", self.filler);
        field("holes", self.looksForHoles);
        field("avoided", self.avoided);
    }
};

/// For a launch that the program made and that a replay does not repeat.
Error unrepeatable(const QString& symptom, const QString& omitted);

} // namespace warpbench::capture
