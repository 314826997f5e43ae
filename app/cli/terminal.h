#pragma once

// What differs between the systems' terminals.

#include "app/cli/cancellation.h"

namespace warpbench::cli {

/// Turns signals, or on Windows the console's events, into Cancellation's requests.
void catchInterrupts(Cancellation::Signals meaning);
void releaseInterrupts();

/// Makes writing to a pipe that nobody reads an error, where it would otherwise end the program quietly.
void outliveClosedPipes();

/// Whether what is typed is shown. It does nothing unless standard input is a terminal.
void setTerminalEcho(bool isOn);

} // namespace warpbench::cli
