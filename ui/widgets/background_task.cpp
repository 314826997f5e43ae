#include "ui/widgets/background_task.h"

namespace warpbench::ui {

QThreadPool& backgroundPool()
{
    static QThreadPool pool;
    // Loading, sorting, drawing and saving must not queue behind each other, even on one core.
    pool.setMaxThreadCount(6);
    return pool;
}

} // namespace warpbench::ui
