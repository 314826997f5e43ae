#include "core/health/anonymous.h"
#include "core/health/describe.h"
#include "core/health/digest.h"
#include "core/health/settings.h"
#include "registry.h"

namespace warpbench::health {

JobKind Registration::kind()
{
    return {jobKind, "0,8 4,8 6,2 9,14 11,8 15,8", settingTable, describe, digest, anonymous};
}

} // namespace warpbench::health
