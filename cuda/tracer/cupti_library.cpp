#include "cuda/tracer/cupti_library.h"

#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/system.h"

namespace warpbench::tracer {
namespace {

Cupti table;

/// CUPTI 13 needs a driver of CUDA 13. Asking the driver's version does not start it.
system::Text pathForThisDriver()
{
    const auto ask =
        reinterpret_cast<decltype(&cuDriverGetVersion)>(system::driverFunction("cuDriverGetVersion"));
    int version = 0;
    const bool isOld = ask != nullptr && ask(&version) == CUDA_SUCCESS && version < 13'000;
    return system::variable(isOld ? raw::cupti12Variable : raw::cuptiVariable);
}

/// The program's own copy comes first, because two in one process would compete for the driver.
void* openLibrary(std::string& problem)
{
    const system::Text path = pathForThisDriver();
    void* loaded = system::loadedLibrary(std::string(fileNameOf(path.data())).c_str());
    table.isProgramsOwn = loaded != nullptr;
    return loaded ? loaded : system::loadLibrary(path.data(), problem);
}

template <typename Function>
bool bindTo(void* library, const char* name, Function& function)
{
    function = reinterpret_cast<Function>(system::functionIn(library, name));
    return function != nullptr;
}

} // namespace

bool loadCupti()
{
    std::string problem = "it is too old";
    void* library = openLibrary(problem);
    bool isWhole = library != nullptr;
#define WARPBENCH_BIND(function) isWhole = isWhole && bindTo(library, #function, table.function);
    WARPBENCH_CUPTI_FUNCTIONS(WARPBENCH_BIND)
#undef WARPBENCH_BIND
#if CUDA_VERSION >= 13000
    if (isWhole)
        bindTo(library, "cuptiSubscribe_v2", table.cuptiSubscribe_v2);
#endif
    if (!isWhole)
        write(raw::Problem{raw::Problem::Cause::NoCupti}, problem);
    return isWhole;
}

const Cupti& cupti()
{
    return table;
}

/// From CUPTI 13 on, a refusal names the profiler that came first.
CUpti_SubscriberHandle subscribe(CUpti_CallbackFunc callback, void* data)
{
    CUpti_SubscriberHandle subscriber = nullptr;
    std::array<char, 256> holder{};
#if CUDA_VERSION >= 13000
    CUpti_SubscriberParams parameters{CUpti_SubscriberParams_STRUCT_SIZE, "Warpbench", holder.data(),
                                      holder.size() - 1};
    const CUptiResult result = table.cuptiSubscribe_v2
                                   ? table.cuptiSubscribe_v2(&subscriber, callback, data, &parameters)
                                   : table.cuptiSubscribe(&subscriber, callback, data);
#else
    const CUptiResult result = table.cuptiSubscribe(&subscriber, callback, data);
#endif
    if (result != CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        return succeeds(result) ? subscriber : nullptr;
    write(raw::Problem{raw::Problem::Cause::OtherProfiler}, holder.data());
    return nullptr;
}

bool succeeds(CUptiResult result)
{
    if (result == CUPTI_SUCCESS)
        return true;
    const char* name = nullptr;
    table.cuptiGetResultString(result, &name);
    write(raw::Problem{raw::Problem::Cause::Refused}, textOf(name));
    return false;
}

} // namespace warpbench::tracer
