#include "tests/support/recorded.h"

namespace warpbench::test {

QString everyKindPath()
{
    return WARPBENCH_TEST_DATA "/version-1-every-kind.wbproj";
}

QString repeatsPath()
{
    return WARPBENCH_TEST_DATA "/h100-repeats.wbproj";
}

} // namespace warpbench::test
