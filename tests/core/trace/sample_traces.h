#pragma once

#include <array>

namespace warpbench::test {

/// As PyTorch writes it, with times since 1970 and a raw tab in a name.
constexpr const char* pyTorchTrace =
    R"json({"schemaVersion": 1, "note": "\"traceEvents\": [", "other": [[{}]],
 "deviceProperties": [{"id": 0, "name": "Idle"}, {"id": 1, "name": "Card", "numSms": 108, "maxThreadsPerMultiprocessor": 2048}],
 "traceEvents" : [
  {"ph": "X", "cat": "cpu_op", "name": "a	}]\\\"\u00e9", "pid": 50, "tid": 51, "ts": 1712867402348256.001, "dur": 476, "args": {"Input Dims": [[1], []]}},
  {"args": {"cbid": 211, "correlation": 27}, "ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 50, "tid": "51", "ts": 1712867402348289.125, "dur": 3.5},
  {"ph": "s", "id": 27, "pid": 50, "tid": 51, "ts": 1712867402348289, "cat": "ac2g", "name": "ac2g"},
  {"ph": "X", "cat": "kernel", "name": "void ns::k<1>(int)", "pid": 1, "tid": 20, "ts": 1712867402348700, "dur": 1.23e2,
   "args": {"device": 1, "stream": 20, "correlation": 27, "registers per thread": 122, "shared memory": 2048, "grid": [8, 16, 5], "block": [128, 1, 1]}},
  {"ph": "X", "cat": "gpu_memcpy", "name": "Memcpy HtoD (Pinned -> Device)", "pid": 1, "tid": 20, "ts": 1712867402348900, "dur": 2, "args": {"bytes": 4000}},
  {"ph": "X", "cat": "cuda_sync", "name": "Context Sync", "pid": 1, "tid": -1, "ts": 1712867402348900, "dur": 2},
  {"ph": "i", "name": "[memory]", "pid": 50, "tid": 51, "ts": 1712867402348300, "args": {"Device Type": 1, "Addr": 64, "Bytes": 512}},
  {"ph": "i", "name": "[memory]", "pid": 50, "tid": 51, "ts": 1712867402348301, "args": {"Device Type": 0, "Addr": 99, "Bytes": 7}},
  {"ph": "X", "cat": "Trace", "name": "PyTorch Profiler (0)", "pid": "Spans", "tid": "PyTorch Profiler", "ts": 1, "dur": 9},
  {"name": "thread_name", "ph": "M", "pid": 50, "tid": 51, "args": {"name": "thread 51 (python)"}}
 ], "baseTimeNanoseconds": 1}
)json";

/// The tables and columns of an export that the importer cannot do without, in no useful order.
inline constexpr std::array nsightExport{
    "CREATE TABLE StringIds (id, value)",
    "INSERT INTO StringIds VALUES (1, 'cudaLaunchKernel_v7000'), (2, 'cuMemAlloc_v2'), (3, 'k(int)'), (4, "
    "'main'), (5, 'step')",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId, returnValue)",
    "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (2000, 2100, (1 << 48) + (9 << 24) + 10, 5, 2, 2), "
    "(1000, 1100, (1 << 48) + (9 << 24) + 10, 4, 1, 0), (1000, 1100, (1 << 48) + (8 << 24) + 8, 4, 1, 0)",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId, globalPid, "
    "demangledName, gridX, "
    "gridY, gridZ, blockX, blockY, blockZ, staticSharedMemory, dynamicSharedMemory)",
    "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1200, 1500, 0, 7, 4, (1 << 48) + (9 << 24), 3, 2, 1, 1, "
    "64, 1, 1, 8, 16)",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, globalPid, bytes, copyKind, "
    "srcKind, dstKind)",
    "INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1600, 1700, 0, 7, (9 << 24), 500, 2, 2, 0)",
    "CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid)",
    "INSERT INTO NVTX_EVENTS VALUES (900, 3000, 59, NULL, 5, (9 << 24) + 10), (950, NULL, 34, 'aten::add, "
    "op_id = 7', NULL, (9 << 24) + 10), "
    "(0, NULL, 75, 'a domain', NULL, (9 << 24) + 10)",
    "CREATE TABLE CUDA_GPU_MEMORY_USAGE_EVENTS (start, globalPid, address, bytes, memKind, "
    "memoryOperationType)",
    "INSERT INTO CUDA_GPU_MEMORY_USAGE_EVENTS VALUES (1000, (9 << 24), 1, 300, 2, 0), (1001, (9 << 24), 2, "
    "50, 1, 0)",
    "CREATE TABLE ThreadNames (nameId, globalTid)",
    "INSERT INTO ThreadNames VALUES (4, (1 << 48) + (9 << 24) + 10), (4, (77 << 24) + 77)"};

/// The SQL that makes a small file of nvprof.
inline constexpr std::array nvprofFile{
    "CREATE TABLE StringTable AS SELECT 1 _id_, '_Z4fillv' value UNION SELECT 2, 'step'",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME AS SELECT 13 cbid, 100 start, 200 end, 9 "
    "processId, 258 threadId, 5 correlationId",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL AS SELECT 300 start, 900 end, 5 "
    "correlationId, 1 name",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY AS SELECT 0 start, 0 end",
    "CREATE TABLE CUPTI_ACTIVITY_KIND_MARKER AS SELECT 2 flags, 1 id, 50 timestamp, 2 name, "
    "x'0900000002010000' objectId "
    "UNION SELECT 4, 1, 250, 0, NULL"};

} // namespace warpbench::test
