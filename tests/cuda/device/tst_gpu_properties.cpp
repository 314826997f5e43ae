// Compares the first GPU's properties with what NVIDIA's own tools print.
// WARPBENCH_DEVICE_QUERY is the path of the CUDA samples' deviceQuery.

#include "core/device/properties.h"
#include "cuda/device/inventory.h"
#include "tests/support/program.h"
#include "tests/support/real_gpu.h"

#include <QRegularExpression>

using namespace warpbench;

namespace {

/// A line of a tool's output, and the properties whose values it gives, in order.
struct Expectation {
    const char* line;
    const char* keys;
};

constexpr auto deviceQueryLines = std::to_array<Expectation>({
    {"Device 0", "name"},
    {"CUDA Driver Version / Runtime Version", "driver_cuda_version"},
    {"version number", "compute_capability"},
    {"global memory", "memory_bytes"},
    {"Multiprocessors", "multiprocessors cores_per_multiprocessor cuda_cores"},
    {"GPU Max Clock rate", "clock_rate_khz"},
    {"Memory Clock rate", "memory_clock_rate_khz"},
    {"Memory Bus Width", "global_memory_bus_width"},
    {"L2 Cache Size", "l2_cache_size"},
    {"Maximum Texture Dimension", "maximum_texture1d_width maximum_texture2d_width maximum_texture2d_height "
                                  "maximum_texture3d_width maximum_texture3d_height maximum_texture3d_depth"},
    {"Layered 1D", "maximum_texture1d_layered_width maximum_texture1d_layered_layers"},
    {"Layered 2D",
     "maximum_texture2d_layered_width maximum_texture2d_layered_height maximum_texture2d_layered_layers"},
    {"constant memory", "total_constant_memory"},
    {"shared memory per block", "max_shared_memory_per_block"},
    {"shared memory per multiprocessor", "max_shared_memory_per_multiprocessor"},
    {"registers available", "max_registers_per_block"},
    {"Warp size", "warp_size"},
    {"threads per multiprocessor", "max_threads_per_multiprocessor"},
    {"threads per block", "max_threads_per_block"},
    {"size of a thread block", "max_block_dim_x max_block_dim_y max_block_dim_z"},
    {"size of a grid", "max_grid_dim_x max_grid_dim_y max_grid_dim_z"},
    {"memory pitch", "max_pitch"},
    {"Texture alignment", "texture_alignment"},
    {"Concurrent copy", "gpu_overlap async_engine_count"},
    {"Run time limit", "kernel_exec_timeout"},
    {"Integrated GPU", "integrated"},
    {"page-locked", "can_map_host_memory"},
    {"ECC support", "ecc_enabled"},
    {"Unified Addressing", "unified_addressing"},
    {"Managed Memory", "managed_memory"},
    {"Compute Preemption", "compute_preemption_supported"},
    {"Cooperative Kernel Launch", "cooperative_launch"},
    {"PCI Domain ID", "pci_domain_id pci_bus_id pci_device_id"},
});

constexpr auto smiLines = std::to_array<Expectation>({
    {"/Driver Version", "driver_version"},
    {"/CUDA Version", "driver_cuda_version"},
    {"/Product Name", "name"},
    {"/Product Brand", "brand"},
    {"/Product Architecture", "architecture"},
    {"/Display Attached", "display_attached"},
    {"/Display Active", "display_active"},
    {"/Persistence Mode", "persistence_mode"},
    {"/Addressing Mode", "addressing_mode"},
    {"/MIG Mode/Current", "mig_mode"},
    {"/MIG Mode/Pending", "mig_mode_pending"},
    {"/Accounting Mode", "accounting_mode"},
    {"/Accounting Mode Buffer Size", "accounting_buffer_size"},
    {"/Serial Number", "serial_number"},
    {"/GPU UUID", "uuid"},
    {"/GPU PDI", "pdi"},
    {"/Minor Number", "minor_number"},
    {"/VBIOS Version", "vbios_version"},
    {"/MultiGPU Board", "multi_gpu_board"},
    {"/Board ID", "board_id"},
    {"/Board Part Number", "board_part_number"},
    {"/GPU Part Number", "gpu_part_number"},
    {"/FRU Part Number", "gpu_fru_part_number"},
    {"/Sparse Operation Mode", "sparse_operation_mode"},
    {"/Module Id", "module_id"},
    {"/Image Version", "inforom_image_version"},
    {"/OEM Object", "inforom_oem_version"},
    {"/ECC Object", "inforom_ecc_version"},
    {"/GPU C2C Mode", "c2c_mode"},
    {"/Virtualization Mode", "virtualisation"},
    {"/GSP Firmware Version", "gsp_firmware_version"},
    {"/PCI/Bus", "pci_bus_id"},
    {"/PCI/Device", "pci_device_id"},
    {"/PCI/Domain", "pci_domain_id"},
    {"/Base Classcode", "pci_class"},
    {"/Sub Classcode", "pci_subclass"},
    {"/PCI/Device Id", "gpu_pci_device_id"},
    {"/PCI/Bus Id", "pci_address"},
    {"/Sub System Id", "gpu_pci_subsystem_id"},
    {"/PCIe Generation/Max", "pcie_generation_max"},
    {"/PCIe Generation/Device Max", "pcie_generation_of_card"},
    {"/Link Width/Max", "pcie_width_max"},
    {"/FB Memory Usage/Total", "memory_total_bytes"},
    {"/FB Memory Usage/Reserved", "memory_reserved_bytes"},
    {"/BAR1 Memory Usage/Total", "bar1_bytes"},
    {"/Conf Compute Protected Memory Usage/Total", "protected_memory_bytes"},
    {"/Compute Mode", "compute_mode"},
    {"/ECC Mode/Current", "ecc_enabled"},
    {"/ECC Mode/Pending", "ecc_pending"},
    {"/Remapped Rows/Correctable Error", "remapped_rows_corrected"},
    {"/Remapped Rows/Uncorrectable Error", "remapped_rows_uncorrected"},
    {"/Remapped Rows/Pending", "remapping_pending"},
    {"/Remapping Failure Occurred", "remapping_failed"},
    {"/GPU Shutdown T.Limit Temp", "shutdown_margin_celsius"},
    {"/GPU Slowdown T.Limit Temp", "slowdown_margin_celsius"},
    {"/GPU Max Operating T.Limit Temp", "max_operating_margin_celsius"},
    {"/Memory Max Operating T.Limit Temp", "max_memory_margin_celsius"},
    {"/GPU Power Readings/Current Power Limit", "power_limit_watts"},
    {"/GPU Power Readings/Requested Power Limit", "power_limit_requested_watts"},
    {"/GPU Power Readings/Default Power Limit", "power_limit_default_watts"},
    {"/GPU Power Readings/Min Power Limit", "power_limit_min_watts"},
    {"/GPU Power Readings/Max Power Limit", "power_limit_max_watts"},
    {"/Applications Clocks/Graphics", "application_graphics_clock_mhz"},
    {"/Applications Clocks/Memory", "application_memory_clock_mhz"},
    {"/Default Applications Clocks/Graphics", "default_graphics_clock_mhz"},
    {"/Default Applications Clocks/Memory", "default_memory_clock_mhz"},
    {"/Max Clocks/Graphics", "max_graphics_clock_mhz"},
    {"/Max Clocks/SM", "max_sm_clock_mhz"},
    {"/Max Clocks/Memory", "max_memory_clock_mhz"},
    {"/Max Clocks/Video", "max_video_clock_mhz"},
    {"/Max Customer Boost Clocks/Graphics", "max_boost_clock_mhz"},
    {"/Capabilities/EGM", "extended_gpu_memory"},
});

/// The words and numbers of a value, spelled one way.
QStringList tokens(QString text)
{
    static const QRegularExpression thousands(R"((?<=\d),(?=\d{3}))");
    static const QRegularExpression token(R"(0x[0-9a-f]+|-?\d+(\.\d+)?|[a-z]+)");
    static const QHash<QString, QString> synonyms{{"enabled", "yes"}, {"disabled", "no"}};
    QStringList found;
    for (const auto& match : token.globalMatch(text.remove(thousands).toLower())) {
        const QString word = match.captured();
        bool isNumber = false;
        const double number = word.startsWith("0x") ? static_cast<double>(word.toULongLong(&isNumber, 16))
                                                    : word.toDouble(&isNumber);
        found << (isNumber ? QString::number(number, 'g', 17) : synonyms.value(word, word));
    }
    return found;
}

/// Each value of `nvidia-smi -q` under the path of its headings.
QMap<QString, QString> smiValues(const QString& output)
{
    QMap<QString, QString> values;
    QStringList path;
    for (const QString& line : output.split('\n', Qt::SkipEmptyParts)) {
        path.resize(line.indexOf(line.trimmed().left(1)) / 4);
        path << line.section(" : ", 0, 0).trimmed();
        if (line.contains(" : "))
            values['/' + path.join('/')] = line.section(" : ", 1).trimmed();
    }
    return values;
}

} // namespace

class GpuPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        std::unique_ptr<gpu::Gpu> gpu;
        test::openGpuOrSkip(gpu);
        if (!gpu)
            return;
        m_device = gpu::takeInventory(0).devices.front();
        qsizetype index = 0;
        for (const Section& section : device::propertySections(m_device)) {
            for (const Fact& fact : section.facts)
                m_shown[device::knownProperties().value(index++).key] = fact.value;
        }
    }

    void nvidiaSmiAgrees()
    {
        const QMap<QString, QString> values =
            smiValues(test::runScript("nvidia-smi -q -i \"$1\"", {m_device.text("uuid")}).out);
        int compared = 0;
        for (const auto& [path, value] : values.asKeyValueRange()) {
            for (const Expectation& expectation : smiLines) {
                if (!path.endsWith(expectation.line) || value == "N/A")
                    continue;
                // The units and asides that follow a value are worded differently.
                const QStringList theirs = tokens(value);
                QStringList ours = tokens(m_shown[expectation.keys]);
                if (value.endsWith(" MiB") && ours.value(0) != theirs.value(0)) // It rounds some up.
                    ours = tokens(QString("%1").arg(
                        std::ceil(m_device.number(expectation.keys).value_or(0) / (1 << 20)), 0, 'f', 0));
                const qsizetype length = m_device.number(expectation.keys) ? 1 : theirs.size();
                QVERIFY2(ours.mid(0, length) == theirs.mid(0, length),
                         qPrintable(path + ": " + value + " against " + m_shown[expectation.keys]));
                ++compared;
            }
        }
        qInfo("%d of %zu values were there to compare", compared, smiLines.size());
        QVERIFY(compared > 30);
    }

    void deviceQueryAgrees()
    {
        if (qEnvironmentVariableIsEmpty("WARPBENCH_DEVICE_QUERY"))
            QSKIP("WARPBENCH_DEVICE_QUERY is not set.");
        const QString output = test::runScript("\"$WARPBENCH_DEVICE_QUERY\"", {}).out;
        for (const Expectation& expectation : deviceQueryLines) {
            const QString line = output.split('\n').filter(expectation.line).value(0);
            QStringList rest = tokens(line);
            for (const QString& key : QString(expectation.keys).split(' ')) {
                const QString shown =
                    m_shown[key].contains(" bytes)") ? m_shown[key].section('(', 1) : m_shown[key];
                for (const QString& token : tokens(shown).mid(0, m_device.number(qPrintable(key)) ? 1 : -1)) {
                    QVERIFY2(rest.contains(token), qPrintable(line + " against " + key + ' ' + m_shown[key]));
                    rest = rest.mid(rest.indexOf(token) + 1);
                }
            }
        }
        QCOMPARE(output.contains("Surfaces:            Yes"), m_device.number("surface_alignment") > 0);
        QCOMPARE(output.contains("< Default"), m_shown["compute_mode"].startsWith("Default"));
    }

private:
    device::Device m_device;
    QMap<QString, QString> m_shown; ///< What a user reads, by key.
};

QTEST_GUILESS_MAIN(GpuPropertiesTest)
#include "tst_gpu_properties.moc"
