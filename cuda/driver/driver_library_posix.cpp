#include "cuda/driver/driver_library.h"

#include <dlfcn.h>

namespace warpbench::gpu {

DriverLibrary::DriverLibrary(Kind kind)
    : m_fileName(kind == Kind::Cuda ? "libcuda.so.1" : "libnvidia-ml.so.1"),
      m_handle(dlopen(qPrintable(m_fileName), RTLD_LAZY))
{
}

QFunctionPointer DriverLibrary::resolve(const char* name) const
{
    return reinterpret_cast<QFunctionPointer>(dlsym(m_handle, name));
}

} // namespace warpbench::gpu
