#include "core/base/error.h"
#include "core/project/database.h"
#include "core/trace/attributes.h"
#include "core/trace/cupti_names.h"
#include "core/trace/exchange/import.h"
#include "core/trace/trace_builder.h"

#include <QRegularExpression>

namespace warpbench::trace {
namespace {

using Rows = Database::Rows;

std::uint32_t word(const Rows& row, int column)
{
    return static_cast<std::uint32_t>(row.integer(column));
}

std::uint64_t number(const Rows& row, int column)
{
    return static_cast<std::uint64_t>(row.integer(column));
}

/// Nsight Systems counts the kinds of memory from 0, where CUPTI counts from 1.
std::uint64_t memoryKind(const Rows& row, int column)
{
    return row.isNull(column) ? 0 : number(row, column) + 1;
}

/// A global id has the thread in its low 24 bits, and the process in the next 24.
std::int64_t threadIn(std::int64_t globalId)
{
    return globalId & 0xffffff;
}

std::int64_t processIdIn(std::int64_t globalId)
{
    return (globalId >> 24) & 0xffffff;
}

class NsightReader {
public:
    NsightReader(const QString& path, const JobContext& context)
        : m_database(path, Database::Mode::ReadOnly), m_context(context)
    {
    }

    bool isExport() const { return !columnsOf("StringIds").isEmpty(); }

    std::uint64_t eventCount() const
    {
        std::uint64_t count = 0;
        for (const QString& table :
             QStringList{"CUPTI_ACTIVITY_KIND_RUNTIME", "CUPTI_ACTIVITY_KIND_KERNEL",
                         "CUPTI_ACTIVITY_KIND_GRAPH_TRACE", "CUPTI_ACTIVITY_KIND_MEMCPY",
                         "CUPTI_ACTIVITY_KIND_MEMSET", "CUDA_GPU_MEMORY_USAGE_EVENTS", "NVTX_EVENTS"}) {
            if (columnsOf(table).isEmpty())
                continue;
            Rows rows = m_database.query(qPrintable("SELECT count(*) FROM " + table));
            count += rows.next() ? number(rows, 0) : 0;
        }
        return count;
    }

    Trace read() &&
    {
        forEach("StringIds", "id value",
                [&](const Rows& row) { m_strings[row.integer(0)] = row.bytes(1).toStdString(); });
        forEach("TARGET_INFO_CUDA_DEVICE", "pid cudaId gpuId", [&](const Rows& row) {
            if (!row.isNull(2))
                m_gpus[{row.integer(0), word(row, 1)}] = word(row, 2);
        });
        readCalls();
        readKernels();
        readTransfers();
        readRanges();
        readMachine();
        Trace trace = std::move(m_builder).finish();
        forEach("TARGET_INFO_SESSION_START_TIME", "utcEpochNs", [&](const Rows& row) {
            trace.originNs += std::clamp<std::int64_t>(row.integer(0), 0, farthestNs);
        });
        return trace;
    }

private:
    QStringList columnsOf(const QString& table) const
    {
        QStringList columns;
        for (Rows rows = m_database.query("SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c "
                                          "WHERE t.type = 'table' AND t.name = ?",
                                          {table});
             rows.next();)
            columns << rows.bytes(0);
        return columns;
    }

    /// A table is there only if it has rows, and columns come and go with the version. A missing one reads as
    /// null.
    void forEach(const QString& table, const QString& wanted, const std::function<void(const Rows&)>& use)
    {
        const QStringList present = columnsOf(table);
        if (present.isEmpty())
            return;
        QStringList columns = wanted.split(' ');
        for (QString& column : columns)
            column = present.contains(column) ? '"' + column + '"' : "NULL";
        for (Rows rows = m_database.query(qPrintable("SELECT " + columns.join(", ") + " FROM " + table));
             rows.next();) {
            throwIfStopped(m_context.stop);
            use(rows);
        }
    }

    /// Its own columns begin at 6.
    void forEachOnGpu(const QString& table, const QString& wanted,
                      const std::function<Action(const Rows&)>& actionOf)
    {
        forEach("CUPTI_ACTIVITY_KIND_" + table,
                "start end correlationId globalPid deviceId streamId " + wanted, [&](const Rows& row) {
                    const std::uint32_t process = processIn(row.integer(3));
                    m_builder.add(
                        {Lane::Type::Stream, process, gpuOf(row.integer(3), word(row, 4)), row.integer(5)},
                        eventOf(row, m_builder.action(actionOf(row)), word(row, 2)));
                });
    }

    static Event eventOf(const Rows& row, std::uint32_t action, std::uint32_t correlation)
    {
        const auto timeIn = [&](int column) {
            return std::clamp<std::int64_t>(row.integer(column), -farthestNs, farthestNs);
        };
        return {timeIn(0),   row.isNull(1) ? 0 : timeIn(1) - timeIn(0), action, correlation, 0, 0,
                Status::Done};
    }

    std::uint32_t processIn(std::int64_t globalId) { return m_builder.process(processIdIn(globalId)); }

    /// Each process numbers the GPUs that it can see from 0.
    std::uint32_t gpuOf(std::int64_t globalId, std::uint32_t device) const
    {
        const auto gpu = m_gpus.find({processIdIn(globalId), device});
        return gpu == m_gpus.end() ? device : gpu->second;
    }

    Lane threadLane(Lane::Type type, std::int64_t globalId)
    {
        m_threads.insert(globalId);
        return {type, processIn(globalId), 0, threadIn(globalId)};
    }

    /// The runtime's functions carry the version that introduced them.
    void readCalls()
    {
        static const QRegularExpression version(R"(_v\d{4,}$)");
        std::unordered_map<std::int64_t, std::uint32_t> actions;
        forEach("CUPTI_ACTIVITY_KIND_RUNTIME", "start end correlationId globalTid nameId returnValue",
                [&](const Rows& row) {
                    const auto [action, isNew] = actions.try_emplace(row.integer(4));
                    if (isNew) {
                        const QString name = toQString(m_strings[row.integer(4)]).remove(version);
                        action->second = m_builder.action(
                            name.contains("cuda") ? Kind::RuntimeCall : Kind::DriverCall, name.toStdString());
                    }
                    Event call = eventOf(row, action->second, word(row, 2));
                    call.result = static_cast<std::uint16_t>(row.integer(5));
                    m_builder.add(threadLane(Lane::Type::Calls, row.integer(3)), call);
                });
    }

    void readKernels()
    {
        forEachOnGpu(
            "KERNEL",
            "demangledName gridX gridY gridZ blockX blockY blockZ registersPerThread staticSharedMemory "
            "dynamicSharedMemory localMemoryPerThread graphNodeId",
            [&](const Rows& row) {
                return Action{Kind::Kernel,
                              m_builder.text(m_strings[row.integer(6)]),
                              0,
                              {word(row, 7), word(row, 8), word(row, 9)},
                              {word(row, 10), word(row, 11), word(row, 12)},
                              word(row, 13),
                              word(row, 14) + word(row, 15),
                              word(row, 16),
                              row.integer(17) != 0 ? Role::InGraph : Role::Plain};
            });
        // Unless asked for a graph's nodes, Nsight Systems records each launch of it as one piece of work.
        forEachOnGpu("GRAPH_TRACE", "graphId", [&](const Rows& row) {
            Action graph{Kind::Kernel, m_builder.text("Graph " + std::to_string(row.integer(6)))};
            graph.role = Role::InGraph;
            return graph;
        });
    }

    void readTransfers()
    {
        forEachOnGpu("MEMCPY", "bytes copyKind srcKind dstKind", [&](const Rows& row) {
            return Action{Kind::Copy,
                          m_builder.text(copyName(number(row, 7), memoryKind(row, 8), memoryKind(row, 9))),
                          number(row, 6)};
        });
        forEachOnGpu("MEMSET", "bytes memKind", [&](const Rows& row) {
            return Action{Kind::Memset, m_builder.text(memsetName(memoryKind(row, 7))), number(row, 6)};
        });

        forEach("CUDA_GPU_MEMORY_USAGE_EVENTS", "start globalPid address bytes memKind memoryOperationType",
                [&](const Rows& row) {
                    constexpr std::uint64_t device = 3;
                    constexpr std::uint64_t managed = 5;
                    if (memoryKind(row, 4) >= device && memoryKind(row, 4) <= managed)
                        m_builder.addAllocation(processIn(row.integer(1)), row.integer(0), number(row, 2),
                                                number(row, 3), row.integer(5) != 0);
                });
    }

    void readRanges()
    {
        constexpr std::array<qint64, 3> markAndRangeTypes{34, 59, 60};
        forEach("NVTX_EVENTS", "start end eventType globalTid text textId", [&](const Rows& row) {
            if (std::ranges::count(markAndRangeTypes, row.integer(2)) == 0)
                return;
            const std::string name = row.isNull(5) ? row.bytes(4).toStdString() : m_strings[row.integer(5)];
            // PyTorch numbers each of its ranges, which would leave nothing to add up.
            const std::size_t numbering =
                std::min({name.find(", op_id = "), name.find(", seq = "), name.size()});
            Action action{Kind::Range, m_builder.text(name.substr(0, numbering))};
            action.role = numbering < name.size() ? torchRoleOf(name) : Role::Plain;
            Event range = eventOf(row, m_builder.action(action), 0);
            range.arguments = m_builder.text(name.substr(std::min(numbering + 2, name.size())));
            m_builder.add(threadLane(Lane::Type::Ranges, row.integer(3)), range);
        });
    }

    /// The export lists every thread and process of the machine. Only those with events are taken.
    void readMachine()
    {
        std::unordered_set<std::int64_t> processes;
        for (const std::int64_t thread : m_threads)
            processes.insert(thread >> 24);
        forEach("ThreadNames", "globalTid nameId", [&](const Rows& row) {
            if (m_threads.contains(row.integer(0)))
                m_builder.nameThread(processIn(row.integer(0)), threadIn(row.integer(0)),
                                     toQString(m_strings[row.integer(1)]));
        });
        forEach("PROCESSES", "globalPid name", [&](const Rows& row) {
            if (processes.contains(row.integer(0) >> 24))
                m_builder.processAt(processIn(row.integer(0))).name = row.text(1);
        });
        forEach("TARGET_INFO_GPU",
                "id cuDevice name smCount maxWarpsPerSm maxBlocksPerSm maxRegistersPerSm maxShmemPerSm",
                [&](const Rows& row) {
                    m_builder.addGpu({word(row, row.isNull(1) || !m_gpus.empty() ? 0 : 1), row.text(2),
                                      word(row, 3), word(row, 4), word(row, 5), word(row, 6), word(row, 7)});
                });
    }

    Database m_database;
    const JobContext& m_context;
    TraceBuilder m_builder{TraceBuilder::Correlations::PerProcess};
    std::unordered_map<std::int64_t, std::string> m_strings;
    std::unordered_set<std::int64_t> m_threads;
    std::map<std::pair<std::int64_t, std::uint32_t>, std::uint32_t>
        m_gpus; ///< By process and its own number.
};

} // namespace

Trace importNsightSqlite(const QString& path, const QString& name, const JobContext& context,
                         std::uint64_t mostEvents)
{
    const auto orDamaged = [&](const auto& step) {
        try {
            return step();
        } catch (const Error& error) {
            if (error.code() != ErrorCode::BadInput)
                throw;
            throw InputError(QString("%1 is damaged or cut off.").arg(name), "Export or copy it again.");
        }
    };
    const auto reader = orDamaged([&] { return std::make_unique<NsightReader>(path, context); });
    EventLimit{name, mostEvents}.require(orDamaged([&] { return reader->eventCount(); }));
    if (!orDamaged([&] { return reader->isExport(); }))
        throw InputError(QString("%1 is a database, but not one that Nsight Systems exported.").arg(name));
    return orDamaged([&] { return std::move(*reader).read(); });
}

} // namespace warpbench::trace
