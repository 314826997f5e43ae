#pragma once

// The agent's part of the user's cache folder.

#include "core/input/checksum.h"

namespace warpbench::remote {

class AgentStream;

/// A folder there that only the user can enter. It is made if need be.
QString cacheFolder(const QString& name);

/// Inputs that have been sent, each under its content's key and every name that it was sent by. A label holds
/// a "key" and a "name".
class InputCache {
public:
    static constexpr int keptDays = 30;

    /// Drops what no job has asked for in that time.
    InputCache();

    /// Empty if that content has not been sent.
    QString find(const QJsonObject& label) const;

    /// Takes the label's "bytes" from the stream, and returns their path.
    QString store(const QJsonObject& label, AgentStream& stream) const;

private:
    QString folderOf(const QJsonObject& label) const;

    QString m_folder;
};

/// What a target files an input under. The checksum is of its bytes as stored.
QString contentKey(const Checksum& checksum, qint64 sizeBytes);

} // namespace warpbench::remote
