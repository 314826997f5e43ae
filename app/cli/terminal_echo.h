#pragma once

namespace warpbench::cli {

/// Whether what is typed is shown. It does nothing unless standard input is a terminal.
void setTerminalEcho(bool isOn);

} // namespace warpbench::cli
