#include "app/cli/terminal_echo.h"

#include <termios.h>
#include <unistd.h>

namespace warpbench::cli {

void setTerminalEcho(bool isOn)
{
    termios mode{};
    if (tcgetattr(STDIN_FILENO, &mode) != 0)
        return;
    mode.c_lflag = isOn ? mode.c_lflag | ECHO : mode.c_lflag & ~tcflag_t{ECHO};
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

} // namespace warpbench::cli
