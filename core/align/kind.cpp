#include "core/align/anonymous.h"
#include "core/align/digest.h"
#include "core/align/result/describe.h"
#include "core/align/settings.h"
#include "core/align/shares.h"
#include "registry.h"

namespace warpbench::align {
namespace {

Repetition repetitionOf(const Run& run)
{
    return {{jobKind, repeatedSettings(run).toJson()}};
}

} // namespace

JobKind Registration::kind()
{
    return {jobKind,
            "1,1 1,14 14,14; 4,11 6,9; 7,5 10,8; 11,4 14,1",
            settingTable,
            describe,
            digest,
            anonymous,
            completeProfile,
            repetitionOf,
            join};
}

} // namespace warpbench::align
