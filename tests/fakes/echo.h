#pragma once

// The fakes behind the Wine bridge print what reaches them, on the standard output that its clients print to.

#include <cstdio>
#include <fstream>
#include <sstream>

namespace warpbench::fake {

/// One line, with spaces between.
void echo(const auto&... values)
{
    std::ostringstream line;
    ((line << ' ' << values), ...);
    std::puts(line.str().substr(1).c_str());
    (void)std::fflush(stdout);
}

/// Empty if there is no such file.
inline std::string firstWordIn(const char* path)
{
    std::string word;
    std::ifstream(path) >> word;
    return word;
}

} // namespace warpbench::fake
