#include "tests/fuzz/target.h"

namespace warpbench::fuzz {

bool Target::accepts(const QByteArray& input) const
{
    try {
        use(input);
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::BadInput && error.code() != ErrorCode::Usage)
            throw;
        return false;
    }
}

std::vector<Target> allTargets()
{
    std::vector<Target> all;
    for (const auto& targets :
         {alignTargets(), doctorTargets(), kernelTargets(), runTargets(), traceTargets()})
        all.insert(all.end(), targets.begin(), targets.end());
    return all;
}

const test::Scratch& scratch()
{
    static const test::Scratch folder;
    return folder;
}

} // namespace warpbench::fuzz
