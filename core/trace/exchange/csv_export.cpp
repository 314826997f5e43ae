#include "core/output/file_content.h"
#include "core/report/csv.h"
#include "core/trace/exchange/export_writer.h"
#include "core/trace/selection.h"
#include "core/trace/wording.h"

namespace warpbench::trace {
namespace {

void writeLaunch(const Action& action, ExportWriter& out)
{
    const auto cell = [&](bool isKnown, std::uint64_t number) {
        out << "," << (isKnown ? std::to_string(number) : "");
    };
    const bool isKernel = action.kind == Kind::Kernel;
    cell(action.kind == Kind::Copy || action.kind == Kind::Memset, action.bytes);
    for (const auto& sizes : {action.grid, action.block}) {
        for (const std::uint32_t size : sizes)
            cell(isKernel, size);
    }
    for (const std::uint32_t amount : {action.registers, action.sharedBytes, action.localBytes})
        cell(isKernel, amount);
}

} // namespace

void writeCsv(const Trace& trace, Span span, ExportWriter& out)
{
    out << csvHeader::trace;
    for (const EventIndex index : inTimeOrder(trace, span, {})) {
        const Event& event = trace.events[index];
        const Action& action = trace.actionOf(event);
        const Lane& lane = trace.laneOf(index);
        out << event.startNs << "," << event.durationNs << "," << kindKey(action.kind) << ","
            << csvText(trace.nameOf(event)) << "," << trace.processes[lane.process].id << ",";
        if (lane.type == Lane::Type::Stream)
            out << "," << lane.gpu << "," << lane.id;
        else
            out << lane.id << ",,";
        out << "," << event.correlation << "," << outcomeOf(trace, event).toStdString();
        writeLaunch(action, out);
        out << "," << csvText(trace.texts[event.arguments]) << "\r\n";
    }
}

} // namespace warpbench::trace
