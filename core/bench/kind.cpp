#include "core/bench/anonymous.h"
#include "core/bench/describe.h"
#include "core/bench/digest.h"
#include "core/bench/settings.h"
#include "registry.h"

namespace warpbench::bench {

JobKind Registration::kind()
{
    return {jobKind,  "1,14 1,9 5,9; 5,14 5,5 9,5; 9,14 9,1 13,1 13,14 1,14", settingTable, describe, digest,
            anonymous};
}

} // namespace warpbench::bench
