#pragma once

// For a run that holds a Server, of whichever job.

#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::bench {

Description describeServer(const Run& run);

/// `description` is that of describeServer(), with whatever the job adds.
Digest digestServer(const Run& run, const Description& description);

/// `otherBulk` lists what the job keeps beside the Server.
Run anonymousServer(const Run& run, const QString& title, const SettingTable& table,
                    QList<fields::Field> otherBulk, Anonymiser& anonymiser);

/// The run with each GPU's figures and properties, for scripts.
QJsonObject serverToFullJson(const Run& run);

int exitCodeOfServer(const Run& run);

} // namespace warpbench::bench
