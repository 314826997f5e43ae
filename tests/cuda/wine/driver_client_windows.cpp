// Calls nvcuda.dll and nvml.dll in the way that its first argument names, and prints what comes back.

#include "tests/cuda/wine/client.h"

#define CUDA_ENABLE_DEPRECATED // Only such functions take floating point.
#include <cuda.h>
#include <nvml.h>

#include <array>
#include <map>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" CUresult cuD3D11GetDevice(CUdevice* device, void* adapter);

using namespace warpbench::test;

namespace {

void passValues()
{
    int parameter = 9;
    void* parameters = &parameter;
    cuLaunchKernel(nullptr, 1, 2, 3, 4, 5, 6, 7, handle<CUstream>(8), &parameters, handle<void**>(10));
    cuTexRefSetMipmapLevelClamp(handle<CUtexref>(1), 0.25F, -1e9F);
    CUipcMemHandle memory{};
    memory.reserved[0] = 'a';
    memory.reserved[63] = 'z';
    CUdeviceptr address = 0;
    cuIpcOpenMemHandle(&address, memory, 1);
    cuMemAdvise(address, std::size_t{1} << 40, CU_MEM_ADVISE_SET_ACCESSED_BY,
                {CU_MEM_LOCATION_TYPE_DEVICE, -2});
}

void passLongs()
{
    std::array<unsigned long, 4> set{0, 0, 0, 99};
    nvmlDeviceGetCpuAffinityWithinScope(nullptr, 3, set.data(), NVML_AFFINITY_SCOPE_SOCKET);
    echo(set[0], set[1], set[2], set[3]);
    unsigned long long time = 0;
    nvmlDeviceGetLastBBXFlushTime(nullptr, &time, set.data());
    echo(set[0], set[1]);
}

void passPaths()
{
    CreateDirectoryW(L"C:\\Kernels \u00e9", nullptr);
    SetCurrentDirectoryW(L"C:\\Kernels \u00e9");
    std::ofstream("Add.ptx") << "addition";
    cuModuleLoad(nullptr, "c:\\KERNELS \xe9\\add.PTX");
    cuLibraryLoadFromFile(nullptr, "Add.ptx", nullptr, nullptr, 0, nullptr, nullptr, 0);
    std::string relative = ".\\Add.ptx";
    std::size_t sizeBytes = relative.size() + 1;
    cuCoredumpSetAttribute(CU_COREDUMP_FILE, relative.data(), &sizeBytes);
    cuGraphDebugDotPrint(nullptr, "C:/Kernels \xe9/graph.dot", 0);
    echo(warpbench::fake::firstWordIn("graph.dot"), cuModuleLoad(nullptr, R"(Q:\no\such.ptx)"));
}

void setVariable()
{
    SetEnvironmentVariableA("CUDA_VISIBLE_DEVICES", "1,0");
    cuInit(0);
    SetEnvironmentVariableA("CUDA_VISIBLE_DEVICES", nullptr);
    int count = 0;
    cuDeviceGetCount(&count); // The bridge looks at a function's first call.
    cuInit(0);
}

void leaveChild()
{
    std::array<char, MAX_PATH> self{};
    GetModuleFileNameA(nullptr, self.data(), self.size());
    std::string command = "driver linger";
    STARTUPINFOA startup{};
    PROCESS_INFORMATION child{};
    CreateProcessA(self.data(), command.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup,
                   &child);
}

/// The fake's functions print their own names, and take any arguments.
void findAndCall(const char* name, int cudaVersion, cuuint64_t flags = 0)
{
    void* function = nullptr;
    CUdriverProcAddressQueryResult outcome{};
    if (cuGetProcAddress(name, &function, cudaVersion, flags, &outcome) == CUDA_SUCCESS && function)
        reinterpret_cast<CUresult (*)()>(function)();
    else
        echo(name, cudaVersion, "gives", outcome);
}

void findFunctions()
{
    for (const int cudaVersion : {1000, 3010, 3020, 11'030, 11'040, 12'040, 12'050})
        findAndCall("cuCtxCreate", cudaVersion);
    findAndCall("cuStreamQuery", 12'000, CU_GET_PROC_ADDRESS_LEGACY_STREAM);
    findAndCall("cuStreamQuery", 12'000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    findAndCall("cuStreamQuery", 6000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    findAndCall("cuCtxCreate", 3020, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    findAndCall("cuStreamQuery", 14'000);
    findAndCall("cuNoSuchThing", 12'000);
    void* function = nullptr;
    cuGetProcAddress("cuLaunchKernel", &function, 14'000, 0, nullptr);
    echo(function == reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA("nvcuda"), "cuLaunchKernel")),
         cuGetProcAddress(nullptr, &function, 12'000, 0, nullptr));
}

void callBack()
{
    cuLaunchHostFunc(nullptr, sayWhere, text("host function"));
    cuCtxSynchronize();
    const auto onStream = [](CUstream stream, CUresult status, void* data) {
        echo(stream, status, data, thisThread());
    };
    cuStreamAddCallback(handle<CUstream>(5), onStream, handle<void*>(6), 0);
    cuCtxSynchronize();
    cuUserObjectCreate(nullptr, text("destructor"), sayWhere, 1, 0);
    cuCtxSynchronize();
    const auto onLog = [](void* data, CUlogLevel level, char* message, std::size_t length) {
        echo(data, level, message, length);
    };
    cuLogsRegisterCallback(onLog, handle<void*>(7), nullptr);
    cuCtxSynchronize();
    const auto sharedBytesFor = [](int threads) {
        sayWhere(text("occupancy"));
        return static_cast<std::size_t>(threads) << 33;
    };
    int blockSize = 0;
    cuOccupancyMaxPotentialBlockSize(nullptr, &blockSize, nullptr, sharedBytesFor, 0, 0);
    echo(blockSize, cuLaunchHostFunc(nullptr, nullptr, nullptr));
}

void callBackFromGraphs()
{
    const CUDA_HOST_NODE_PARAMS given{sayWhere, text("node")};
    CUDA_HOST_NODE_PARAMS read{};
    cuGraphAddHostNode(nullptr, nullptr, nullptr, 0, &given);
    cuGraphHostNodeGetParams(nullptr, &read);
    echo(read.fn == given.fn, read.userData == given.userData);
    for (int launch = 0; launch < 2; ++launch) {
        cuGraphLaunch(nullptr, nullptr);
        cuCtxSynchronize();
    }
    CUgraphNodeParams node{};
    node.type = CU_GRAPH_NODE_TYPE_HOST;
    node.host = {sayWhere, text("general node")};
    cuGraphAddNode(nullptr, nullptr, nullptr, nullptr, 0, &node);
    cuGraphLaunch(nullptr, nullptr);
    cuCtxSynchronize();
    const bool isUntouched = node.host.fn == sayWhere;
    node.type = CU_GRAPH_NODE_TYPE_MEM_ALLOC;
    cuGraphAddNode(nullptr, nullptr, nullptr, nullptr, 0, &node);
    echo(isUntouched, node.alloc.dptr);
}

/// None returns until all have begun. Then come many short ones.
void callBackTogether()
{
    constexpr LONG count = 8;
    static volatile LONG begun = 0;
    const auto meet = [](void* /*data*/) {
        for (InterlockedIncrement(&begun); begun < count;)
            Sleep(1);
    };
    for (int index = 0; index < 500; ++index)
        cuLaunchHostFunc(nullptr, meet, nullptr);
    cuCtxSynchronize();
    echo(static_cast<LONG>(begun));
}

void endDuringCallback()
{
    static HANDLE hasBegun = CreateEventA(nullptr, TRUE, FALSE, nullptr);
    const auto hang = [](void* /*data*/) {
        SetEvent(hasBegun);
        Sleep(INFINITE);
    };
    cuLaunchHostFunc(nullptr, hang, nullptr);
    WaitForSingleObject(hasBegun, INFINITE);
    echo("ending");
}

void beRefused()
{
    CUdevice device = 0;
    const void* table = nullptr;
    const CUuuid id{};
    for (int round = 0; round < 2; ++round) {
        const std::array statuses{cuD3D11GetDevice(&device, nullptr), cuGetExportTable(&table, &id),
                                  cuMemFree(1)};
        echo(statuses[0], statuses[1], statuses[2], nvmlShutdown());
    }
    int count = 0;
    cuDeviceGetCount(&count);
    cuModuleLoad(nullptr, R"(C:\none.ptx)");
}

/// The fake has the first, lacks the second, and no Linux driver has the third.
void lookForExports()
{
    for (const char* name : {"cuInit", "cuEventElapsedTime_v2", "cuD3D9GetDevice"})
        echo(name, GetProcAddress(GetModuleHandleA("nvcuda"), name) != nullptr);
}

void callPlugin()
{
    const auto freeMemory = reinterpret_cast<void*>(GetProcAddress(LoadLibraryA("plugin.dll"), "freeMemory"));
    echo(reinterpret_cast<int (*)()>(freeMemory)());
}

} // namespace

int main(int argc, char** argv)
{
    const std::map<std::string, void (*)()> ways{
        {"values", passValues},         {"longs", passLongs},
        {"paths", passPaths},           {"variable", setVariable},
        {"functions", findFunctions},   {"callbacks", callBack},
        {"graphs", callBackFromGraphs}, {"together", callBackTogether},
        {"ending", endDuringCallback},  {"refusals", beRefused},
        {"exports", lookForExports},    {"child", leaveChild},
        {"plugin", callPlugin},         {"linger", [] { Sleep(60'000); }}};
    if (const auto way = ways.find(argc > 1 ? argv[1] : ""); way != ways.end())
        way->second();
    for (int index = 2; index < argc; ++index)
        echo(argv[index]);
    return 7;
}
