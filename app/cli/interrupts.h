#pragma once

// How the system tells a program to stop: signals on Linux, and the console's events on Windows.

#include "app/cli/cancellation.h"

namespace warpbench::cli {

/// Turns them into Cancellation's requests.
void catchInterrupts(Cancellation::Signals meaning);
void releaseInterrupts();

/// Makes writing to a pipe that nobody reads an error, where it would otherwise end the program quietly.
void outliveClosedPipes();

} // namespace warpbench::cli
