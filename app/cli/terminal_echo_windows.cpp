#include "app/cli/terminal_echo.h"

#include <windows.h>

namespace warpbench::cli {

void setTerminalEcho(bool isOn)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(input, &mode) != 0)
        SetConsoleMode(input, isOn ? mode | ENABLE_ECHO_INPUT : mode & ~DWORD{ENABLE_ECHO_INPUT});
}

} // namespace warpbench::cli
