#pragma once

#include "core/base/json_fields.h"

#include <QMap>

namespace warpbench::kernel {

/// The hardware's counts for one cold launch.
struct Counters {
    QMap<QString, double> values; ///< By NVIDIA's names, which ncu has too. A chip may lack some.
    QString obstacle;             ///< Why there are none, in words that the doctor knows.

    bool wereAskedFor() const { return !values.isEmpty() || !obstacle.isEmpty(); }

    /// 0 for one that is not there.
    double operator[](const QString& name) const { return values.value(name); }

    static void fields(auto& self, auto&& field)
    {
        field("values", self.values);
        field("obstacle", ifAny(self.obstacle));
    }
};

/// A part of the GPU that can bound a kernel, or a reason for which a warp waits.
struct Metric {
    QString key; ///< In JSON.
    QString name;
    QString label;
    QString advice;
};

/// Each is a percentage of its peak, over the whole launch. Those of memory come first.
const QList<Metric>& unitMetrics();
constexpr qsizetype memoryUnitCount = 3;

/// Each is in cycles for each instruction.
const QList<Metric>& stallMetrics();

namespace metric {
constexpr const char* duration = "gpu__time_duration.sum";
constexpr const char* activeMultiprocessors = "sm__cycles_active.avg.pct_of_peak_sustained_elapsed";
constexpr const char* occupancy = "sm__warps_active.avg.pct_of_peak_sustained_active";
constexpr const char* memoryBytes = "dram__bytes.sum";
constexpr const char* l1Hits = "l1tex__t_sector_hit_rate.pct";
constexpr const char* l2Hits = "lts__t_sector_hit_rate.pct";
constexpr const char* usedOfLoads = "smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct";
constexpr const char* usedOfStores = "smsp__sass_average_data_bytes_per_sector_mem_global_op_st.pct";
constexpr const char* loadHits = "l1tex__t_sector_pipe_lsu_mem_global_op_ld_hit_rate.pct";
constexpr const char* loadSectors = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum";
constexpr const char* storeSectors = "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum";
constexpr const char* loadRequests = "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum";
constexpr const char* storeRequests = "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum";
constexpr const char* localLoadSectors = "l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum";
constexpr const char* localStoreSectors = "l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum";
constexpr const char* bankConflicts = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum";
constexpr const char* sharedWavefronts = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum";
constexpr const char* wavefronts = "l1tex__data_pipe_lsu_wavefronts.sum";
constexpr const char* activeThreads = "smsp__thread_inst_executed_per_inst_executed.ratio";
constexpr const char* instructions = "smsp__inst_executed.sum";
constexpr const char* cyclesPerInstruction = "smsp__average_warp_latency_per_inst_issued.ratio";
} // namespace metric

/// All of the above.
QStringList metricNames();

} // namespace warpbench::kernel
