#include "core/base/version.h"

namespace warpbench {

const char* programVersion()
{
    return WARPBENCH_VERSION;
}

} // namespace warpbench
