#include "ui/widgets/background_task.h"

namespace warpbench::ui {

ThreadPool& backgroundPool()
{
    // Loading, sorting, drawing and saving must not queue behind each other, even on one core.
    static ThreadPool pool(6);
    return pool;
}

} // namespace warpbench::ui
