#include "core/base/demangled.h"
#include "core/base/resource_table.h"
#include "core/trace/attributes.h"
#include "core/trace/cupti_names.h"
#include "core/trace/exchange/profile_tables.h"
#include "core/trace/trace_builder.h"

#include <QtEndian>

namespace warpbench::trace {
namespace {

using Row = ProfileTables::Row;

/// Its tables are CUPTI's records as they are. A file holds one process.
class NvprofReader {
public:
    explicit NvprofReader(const ProfileTables& tables) : m_tables(tables) {}

    Trace read() &&
    {
        m_tables.forEach("StringTable", "_id_ value",
                         [&](const Row& row) { m_strings[row.integer(0)] = row.bytes(1).toStdString(); });
        readCalls("runtime");
        readCalls("driver");
        readWork();
        readRanges();
        m_builder.processAt(0).id = m_processId;
        forEach("DEVICE",
                "id name numMultiprocessors maxWarpsPerMultiprocessor maxBlocksPerMultiprocessor "
                "maxRegistersPerMultiprocessor maxSharedMemoryPerMultiprocessor",
                [&](const Row& row) {
                    m_builder.addGpu({word(row, 0), toQString(m_strings[row.integer(1)]), word(row, 2),
                                      word(row, 3), word(row, 4), word(row, 5), word(row, 6)});
                });
        return std::move(m_builder).finish();
    }

private:
    void forEach(const QString& kind, const QString& wanted, const std::function<void(const Row&)>& use) const
    {
        m_tables.forEach("CUPTI_ACTIVITY_KIND_" + kind, wanted, use);
    }

    void readCalls(const QString& api)
    {
        QHash<qint64, QString> names;
        for (const QStringList& row : readResourceTable("cuda_functions.tsv")) {
            if (row[0] == api)
                names[row[1].toInt()] = row[2];
        }
        std::unordered_map<qint64, std::uint32_t> actions;
        forEach(api.toUpper(), "start end correlationId processId threadId cbid returnValue",
                [&](const Row& row) {
                    const auto [action, isNew] = actions.try_emplace(row.integer(5));
                    if (isNew)
                        action->second = callAction(m_builder, names.value(row.integer(5), "Unknown call"));
                    Event call = eventOf(row, action->second, word(row, 2));
                    call.result = static_cast<std::uint16_t>(row.integer(6));
                    m_processId = row.integer(3);
                    m_builder.add({Lane::Type::Calls, m_process, 0, word(row, 4)}, call);
                });
    }

    /// Its own columns begin at 5.
    void forEachOnGpu(const QString& kind, const QString& wanted,
                      const std::function<Action(const Row&)>& actionOf)
    {
        forEach(kind, "start end correlationId deviceId streamId " + wanted, [&](const Row& row) {
            if (row.integer(0) == 0 || row.integer(1) == 0)
                m_builder.addDropped(1);
            else
                m_builder.add({Lane::Type::Stream, m_process, word(row, 3), row.integer(4)},
                              eventOf(row, m_builder.action(actionOf(row)), word(row, 2)));
        });
    }

    void readWork()
    {
        std::unordered_map<qint64, std::uint32_t> names;
        for (const char* kind : {"KERNEL", "CONCURRENT_KERNEL"})
            forEachOnGpu(kind,
                         "name gridX gridY gridZ blockX blockY blockZ registersPerThread staticSharedMemory "
                         "dynamicSharedMemory localMemoryPerThread",
                         [&](const Row& row) {
                             const auto [name, isNew] = names.try_emplace(row.integer(5));
                             if (isNew)
                                 name->second = m_builder.text(demangled(m_strings[row.integer(5)]));
                             return kernelAction(row, 6, name->second);
                         });
        for (const char* kind : {"MEMCPY", "MEMCPY2"})
            forEachOnGpu(kind, "bytes copyKind srcKind dstKind", [&](const Row& row) {
                return Action{Kind::Copy,
                              m_builder.text(copyName(number(row, 6), number(row, 7), number(row, 8))),
                              number(row, 5)};
            });
        forEachOnGpu("MEMSET", "bytes memoryKind", [&](const Row& row) {
            return Action{Kind::Memset, m_builder.text(memsetName(number(row, 6))), number(row, 5)};
        });
    }

    /// A range is two markers with one id. Their object is a process's id and a thread's.
    void readRanges()
    {
        constexpr qint64 isStart = 2;
        constexpr qint64 isEnd = 4;
        std::unordered_map<qint64, std::int64_t> endsNs;
        forEach("MARKER", "flags id timestamp", [&](const Row& row) {
            if ((row.integer(0) & isEnd) != 0)
                endsNs[row.integer(1)] = timeIn(row, 2);
        });
        forEach("MARKER", "flags id timestamp name objectId", [&](const Row& row) {
            const bool isRange = (row.integer(0) & isStart) != 0;
            if ((row.integer(0) & isEnd) != 0 || (isRange && !endsNs.contains(row.integer(1))))
                return;
            Event range = nvtxRange(m_builder, m_strings[row.integer(3)], timeIn(row, 2));
            range.durationNs = isRange ? endsNs[row.integer(1)] - range.startNs : 0;
            const QByteArray object = row.bytes(4).leftJustified(8, 0);
            m_builder.add(
                {Lane::Type::Ranges, m_process, 0, qFromLittleEndian<quint32>(object.constData() + 4)},
                range);
        });
    }

    const ProfileTables& m_tables;
    TraceBuilder m_builder{TraceBuilder::Correlations::PerProcess};
    std::uint32_t m_process = m_builder.process(0);
    std::int64_t m_processId = 0;
    std::unordered_map<qint64, std::string> m_strings;
};

} // namespace

Trace readNvprofTables(const ProfileTables& tables)
{
    return NvprofReader(tables).read();
}

} // namespace warpbench::trace
