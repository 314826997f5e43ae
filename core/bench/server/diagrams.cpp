#include "core/bench/server/diagrams.h"

namespace warpbench::bench {
namespace {

using device::Device;
using device::NvLink;
using Judgement = Acceptance::Judgement;
using Group = QList<Judgement>;
using Tone = Verdict::Tone;

// Where the rows of the topology begin.
constexpr double switchTop = 1.7;
constexpr double gpuTop = 3.4;
constexpr double gpuBottom = 5;
constexpr double nvSwitchTop = 6.4;

QString pathBetween(const Device& from, const Device& to)
{
    return from.index() == to.index() ? "X" : device::PeerLink::between(from, to).path;
}

/// Those that one of these PCIe paths joins.
QList<Group> grouped(const Group& gpus, const std::function<bool(const QString& path)>& joins)
{
    QList<Group> groups;
    for (const Judgement& gpu : gpus) {
        const auto group = std::ranges::find_if(groups, [&](const Group& one) {
            return joins(device::pciePathOf(one.front().device, gpu.device));
        });
        (group != groups.end() ? *group : groups.emplaceBack()) << gpu;
    }
    return groups;
}

QRectF spanning(qsizetype first, qsizetype count, double top, double height = 1)
{
    constexpr double gap = 0.06;
    return {static_cast<double>(first) + gap, top, static_cast<double>(count) - 2 * gap, height};
}

double middleOf(qsizetype column)
{
    return static_cast<double>(column) + 0.5;
}

/// Returns the GPUs in the order in which they stand.
Group addPcieTree(Diagram& diagram, const Group& gpus)
{
    Group row;
    const QList<Group> cpus = grouped(gpus, [](const QString& path) { return path != "SYS"; });
    for (const Group& ofCpu : cpus) {
        diagram.boxes << Diagram::Box{spanning(row.size(), ofCpu.size(), 0),
                                      cpus.size() > 1 ? "CPU" : "Host"};
        for (const Group& group :
             grouped(ofCpu, [](const QString& path) { return path == "PIX" || path == "PXB"; })) {
            const QRectF place = spanning(row.size(), group.size(), switchTop);
            if (group.size() > 1) {
                diagram.boxes << Diagram::Box{place, "PCIe switch"};
                diagram.lines << Diagram::Line{{place.center().x(), 1}, {place.center().x(), switchTop}};
            }
            for (const Judgement& gpu : group) {
                const double x = middleOf(row.size());
                const QString address = gpus.size() > 8 ? "" : gpu.device.text("pci_address").section(':', 1);
                diagram.lines << Diagram::Line{{x, group.size() > 1 ? place.bottom() : 1}, {x, gpuTop}};
                diagram.boxes << Diagram::Box{
                    spanning(row.size(), 1, gpuTop, gpuBottom - gpuTop),
                    joinedParts({QString("GPU %1").arg(gpu.device.index()), address}, "\n"),
                    Acceptance::toneOf(gpu.state()), 0.6};
                row << gpu;
            }
        }
    }
    return row;
}

void addNvLinks(Diagram& diagram, const Group& row, const QList<Copy>& copies)
{
    int mostSwitched = 0;
    for (const Judgement& gpu : row)
        mostSwitched = std::max(mostSwitched, device::countNvLinks(gpu.device, NvLink::toSwitch));
    if (mostSwitched > 0) {
        diagram.boxes << Diagram::Box{spanning(0, row.size(), nvSwitchTop), "NVSwitch"};
        diagram.size.setHeight(nvSwitchTop + 1);
    }
    for (qsizetype column = 0; column < row.size(); ++column) {
        const Device& own = row[column].device;
        const QPointF foot(middleOf(column), gpuBottom);
        if (const int links = device::countNvLinks(own, NvLink::toSwitch); mostSwitched > 0)
            diagram.lines << Diagram::Line{foot,
                                           {foot.x(), nvSwitchTop},
                                           QString("NV%1").arg(links),
                                           links < mostSwitched ? Tone::Open : Tone::Neutral};
        for (qsizetype later = column + 1; later < row.size() && mostSwitched == 0; ++later) {
            const Device& other = row[later].device;
            const device::PeerLink link = device::PeerLink::between(own, other);
            const bool isBad = std::ranges::any_of(copies, [&](const Copy& copy) {
                return copy.isBad() &&
                       std::minmax({copy.from, copy.to}) == std::minmax({own.index(), other.index()});
            });
            if (!link.isNvLink())
                continue;
            const double sag = 0.7 * static_cast<double>(later - column);
            diagram.lines << Diagram::Line{
                foot, {middleOf(later), gpuBottom}, link.path, isBad ? Tone::Open : Tone::Neutral, sag};
            diagram.size.setHeight(std::max(diagram.size.height(), gpuBottom + sag + 0.5));
        }
    }
}

/// A row and a column for each GPU.
Table matrixOf(const Group& gpus, const std::function<QString(const Device& from, const Device& to)>& cellOf)
{
    Table table{{}, {{"From"}}};
    for (const Judgement& from : gpus) {
        table.columns << Table::Column{QString("GPU %1").arg(from.device.index()), true};
        Table::Row& row = table.rows.emplaceBack(Table::Row{{table.columns.back().title}});
        for (const Judgement& to : gpus)
            row.cells << cellOf(from.device, to.device);
    }
    return table;
}

QString speedText(const Copy& copy)
{
    if (!copy.error.isEmpty())
        return "Failed";
    return copy.gbs ? formatNumber(*copy.gbs) + (copy.isBad() ? " slow" : "") : "–";
}

} // namespace

Diagram topologyOf(const Acceptance& acceptance)
{
    const Group& gpus = acceptance.gpus();
    Diagram diagram{"Topology", {static_cast<double>(gpus.size()), gpuBottom}};
    addNvLinks(diagram, addPcieTree(diagram, gpus), acceptance.copies());
    diagram.table = matrixOf(gpus, pathBetween);
    return diagram;
}

Diagram linkMatrixOf(const Acceptance& acceptance)
{
    const Group& gpus = acceptance.gpus();
    QHash<std::pair<int, int>, Copy> copies;
    double fastestGbs = 1;
    for (const Copy& copy : acceptance.copies()) {
        copies[{copy.from, copy.to}] = copy;
        fastestGbs = std::max(fastestGbs, copy.gbs.value_or(0));
    }
    const auto side = static_cast<double>(gpus.size() + 1);
    Diagram diagram{"Copies between GPUs, in GB/s", {side, side}};
    diagram.table = matrixOf(gpus, [&](const Device& from, const Device& to) {
        return from.index() == to.index() ? "" : speedText(copies.value({from.index(), to.index()}));
    });
    const auto cell = [](qsizetype column, qsizetype row) {
        return QRectF(static_cast<double>(column) + 0.02, static_cast<double>(row) + 0.05, 0.96, 0.9);
    };
    for (qsizetype row = 1; row <= gpus.size(); ++row) {
        const QString name = diagram.table.columns[row].title.mid(gpus.size() > 10 ? 4 : 0);
        diagram.boxes << Diagram::Box{cell(0, row), name, Tone::Neutral, std::nullopt}
                      << Diagram::Box{cell(row, 0), name, Tone::Neutral, std::nullopt};
        for (qsizetype column = 1; column <= gpus.size(); ++column) {
            const Copy copy = copies.value({gpus[row - 1].device.index(), gpus[column - 1].device.index()});
            const Tone tone = copy.error.isEmpty() ? Tone::Open : Tone::Bad;
            if (column != row)
                diagram.boxes << Diagram::Box{cell(column, row), speedText(copy),
                                              copy.isBad() ? tone : Tone::Neutral,
                                              copy.gbs.value_or(0) / fastestGbs};
        }
    }
    return diagram;
}

} // namespace warpbench::bench
