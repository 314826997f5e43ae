#pragma once

#include "core/base/json_fields.h"

namespace warpbench {

/// What to do. `kind` names a capability, which alone understands `settings`.
struct Request {
    QString kind;
    QJsonObject settings;
};

/// Something that a user should know about a job that nevertheless went on.
struct Notice {
    bool isWarning = false;
    QString text;

    static void fields(auto& self, auto&& field)
    {
        field("severity", eitherWord(self.isWarning, "info", "warning"));
        field("text", self.text);
    }
};

/// A file that a job read. Size and checksum are of its content after decompression.
struct InputFile {
    QString path;
    qint64 sizeBytes = 0;
    QString checksum;

    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("bytes", self.sizeBytes);
        field("checksum", self.checksum);
    }
};

/// A finished job. Results too large for JSON are kept apart, as blocks.
struct Run {
    qint64 id = 0; ///< Unique within a project; 0 until saved.
    QString name;
    QString note; ///< The user's own.
    QDateTime started;
    double seconds = 0;
    Request request;
    QJsonObject environment; ///< Program, system, device and driver versions.
    QList<InputFile> inputs;
    QList<Notice> notices;
    QJsonObject result;

    /// Samples and readings, which would slow a list of runs down. Only Project::run() loads them, and
    /// toJson() leaves them out.
    QJsonObject bulk;

    static void fields(auto& self, auto&& field)
    {
        field("id", self.id);
        field("kind", self.request.kind);
        field("name", self.name);
        field("note", ifAny(self.note));
        field("started", self.started);
        field("seconds", self.seconds);
        field("settings", self.request.settings);
        field("environment", self.environment);
        field("inputs", self.inputs);
        field("notices", self.notices);
        field("result", self.result);
    }

    QJsonObject toJson() const;
    static Run fromJson(const QJsonObject& json);
};

/// With every secret masked, for showing and sharing. A note is saved as it was typed, and a project of
/// format 1 holds everything so.
Run masked(const Run& run);

/// The same, for a run that is about to be saved. `given` are the settings as its job got them. A mask then
/// names the variable that can fill it when the job is run again.
Run maskedForSaving(const Run& run, const QJsonObject& given);

} // namespace warpbench
