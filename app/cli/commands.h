#pragma once

// Each command takes the program's arguments from its own name on. It throws Error or Cancelled to fail.

#include "core/base/error.h"

#include <QStringList>

#include <exception>

namespace warpbench::cli {

struct Command {
    const char* name; ///< Null for a job that another command offers.
    const char* summary;
    void (*run)(const QStringList&);
};

/// Ends a command with an error that another machine has met.
struct RemoteFailure : Error {
    RemoteFailure(const Error& error, QString where) : Error(error), target(std::move(where)) {}
    QString target;
};

/// Ends a command that has said all there is to say.
struct Exit : std::exception {
    explicit Exit(int exitCode) : code(exitCode) {}
    int code;
};

void againCommand(const QStringList& arguments);
void agentCommand(const QStringList& arguments);
void captureCommand(const QStringList& arguments);
void compareCommand(const QStringList& arguments);
void probeCommand(const QStringList& arguments);
void remoteCommand(const QStringList& arguments);
void reportCommand(const QStringList& arguments);
void runsCommand(const QStringList& arguments);
void wineCommand(const QStringList& arguments);
void workerCommand(const QStringList& arguments);

} // namespace warpbench::cli
