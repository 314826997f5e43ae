#include "cuda/doctor/launch_probe.h"

#include "core/base/error.h"
#include "core/doctor/log/log_reader.h"
#include "cuda/driver/card.h"

namespace warpbench::gpu {
namespace {

constexpr unsigned mark = 42;

/// Old PTX, because the embedded kernels need a new driver and card, and the doctor is for those that lack
/// one.
QByteArray kernelFor(const Card& card)
{
    const int major = std::min(card.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR), 5);
    return QString(".version %1\n.target sm_%2\n.address_size 64\n"
                   ".visible .entry writeMark(.param .u64 place) {\n"
                   "    .reg .u64 address;\n    .reg .u32 value;\n"
                   "    ld.param.u64 address, [place];\n    mov.u32 value, %3;\n    st.global.u32 [address], "
                   "value;\n    ret;\n}\n")
        .arg(major == 5 ? "4.0" : "3.0")
        .arg(major * 10)
        .arg(mark)
        .toLatin1();
}

/// The process ends right after, and the driver then frees the context.
bool launchWorks(const Card& card)
{
    CUcontext context = nullptr;
    driver().cuDevicePrimaryCtxRetain(&context, card.handle());
    driver().cuCtxSetCurrent(context);
    CUmodule module = nullptr;
    driver().cuModuleLoadData(&module, kernelFor(card).constData());
    CUfunction function = nullptr;
    driver().cuModuleGetFunction(&function, module, "writeMark");
    CUdeviceptr place = 0;
    unsigned value = 0;
    driver().cuMemAlloc(&place, sizeof(value));
    driver().cuMemsetD8(place, 0, sizeof(value));
    void* argument = &place;
    driver().cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, &argument, nullptr);
    driver().cuMemcpyDtoH(&value, place, sizeof(value));
    driver().cuMemFree(place);
    return value == mark;
}

void addGpu(const Card& card, doctor::Snapshot& snapshot)
{
    snapshot.gpus << doctor::GpuInfo{
        card.name(), card.computeCapability(), Card::pciAddressOf(card.index()), {}};
    snapshot.facts.add("gpu-listed", {});
    if (card.attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0)
        snapshot.facts.add("watchdog",
                           card.name() + " drives a display, whose watchdog limits a kernel's time.");
}

} // namespace

doctor::Snapshot probeLaunch()
{
    doctor::Snapshot snapshot;
    doctor::Facts& facts = snapshot.facts;
    try {
        if (int version = 0; driver().cuDriverGetVersion.status(&version) == CUDA_SUCCESS && version > 0)
            facts.add("driver-cuda", "The driver supports CUDA up to " + driverCudaVersion() + '.',
                      driverCudaVersion());
        if (const CUresult status = driver().cuInit.status(0); status != CUDA_SUCCESS)
            facts.add(QString("error-%1").arg(static_cast<int>(status)),
                      QString("Starting the driver gave error %1.").arg(static_cast<int>(status)));
        for (int index = 0; index < Card::count(); ++index)
            addGpu(Card(index), snapshot);
        const Card first(0);
        if (!launchWorks(first))
            throw JobError("A test kernel ran and wrote nothing.");
        facts.add("launch-works", "A test kernel ran on " + first.name() + '.');
    } catch (const Error& error) {
        facts.add("launch-failed", error.message());
        if (error.code() == ErrorCode::GpuMemory)
            facts.add("launch-lacked-memory", {});
        facts.fillFrom(doctor::readLog(error.what()));
    }
    return snapshot;
}

} // namespace warpbench::gpu
