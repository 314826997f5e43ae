#pragma once

#include "tests/support/program.h"
#include "ui/window/main_window.h"

namespace warpbench::test {

/// With the built program as its worker.
inline std::unique_ptr<ui::MainWindow> shownWindow(int height = 768)
{
    auto window = std::make_unique<ui::MainWindow>(programPath());
    window->resize(1366, height);
    window->show();
    return window;
}

} // namespace warpbench::test
