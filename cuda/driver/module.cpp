#include "cuda/driver/module.h"

#include "cuda/driver/card.h"

#include <QFile>

namespace warpbench::gpu {

Module::Module(const QString& name)
{
    // Reading makes a copy, which is aligned as the driver needs and a resource is not.
    QFile file(QString(":/kernels/%1/%2.fatbin").arg(Card::current().kernels().cuda).arg(name));
    if (file.open(QIODevice::ReadOnly))
        m_image = file.readAll();
    check(m_image.isEmpty() ? CUDA_ERROR_NO_BINARY_FOR_GPU : CUDA_SUCCESS, qPrintable(name));
    driver().cuModuleLoadData(&m_module, m_image.constData());
}

Module::~Module()
{
    driver().cuModuleUnload.status(m_module);
}

void Module::launch(const char* kernel, uint64_t blocks, unsigned threads, void* arguments,
                    CUstream stream) const
{
    if (blocks == 0)
        return;
    check(driver().cuLaunchKernel.status(functionNamed(kernel), static_cast<unsigned>(blocks), 1, 1, threads,
                                         1, 1, 0, stream, &arguments, nullptr),
          kernel);
}

CUfunction Module::functionNamed(const char* kernel) const
{
    const std::scoped_lock lock(m_mutex);
    CUfunction& function = m_functions[kernel];
    if (!function)
        driver().cuModuleGetFunction(&function, m_module, kernel);
    return function;
}

} // namespace warpbench::gpu
