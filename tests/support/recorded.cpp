#include "tests/support/recorded.h"

namespace warpbench::test {

QString dataPath(const QString& name)
{
    return WARPBENCH_TEST_DATA "/" + name;
}

QString everyKindPath()
{
    return dataPath("version-1-every-kind.wbproj");
}

QString repeatsPath()
{
    return dataPath("h100-repeats.wbproj");
}

} // namespace warpbench::test
