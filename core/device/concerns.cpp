#include "core/device/concerns.h"

#include "core/device/links.h"
#include "core/device/models.h"

namespace warpbench::device {
namespace {

qint64 retiredPagesOf(const Device& device)
{
    return rounded<qint64>(device.number("retired_pages_corrected").value_or(0) +
                           device.number("retired_pages_uncorrected").value_or(0));
}

qint64 nvLinkErrorsOf(const Device& device)
{
    double sum = 0;
    for (const NvLink& link : nvLinksOf(device))
        sum += link.errors.value_or(0);
    return rounded<qint64>(sum);
}

QString downLinksOf(const Device& device)
{
    QStringList numbers;
    for (const NvLink& link : nvLinksOf(device)) {
        if (!link.isUp)
            numbers << QString::number(link.number);
    }
    return numbers.isEmpty() ? "" : QString(" Down: link %1.").arg(numbers.join(", "));
}

} // namespace

QString wornMemoryOf(const Device& device)
{
    constexpr qint64 pagesForReplacement = 60;
    if (device.flag("remapping_failed"))
        return "The card has run out of spare rows for its faulty memory.";
    if (const qint64 pages = retiredPagesOf(device); pages >= pagesForReplacement)
        return QString("The card has retired %1 pages of faulty memory, and NVIDIA replaces one at %2.")
            .arg(pages)
            .arg(pagesForReplacement);
    return {};
}

QString nvLinkTroubleOf(const Device& device, const Device& earlier)
{
    const int up = countNvLinks(device);
    if (const int before = countNvLinks(earlier); up < before && device.properties.contains("nvlinks"))
        return QString("%1 of %2 NVLinks went down during the test.").arg(before - up).arg(before) +
               downLinksOf(device);
    // With none up it is a single GPU, a MIG instance or a virtual machine's.
    if (const int wired = Model::of(device).value_or(Model()).wiredNvLinks; up > 0 && up < wired)
        return QString("Only %1 of its %2 NVLinks are up.").arg(up).arg(wired) + downLinksOf(device);
    if (const qint64 errors = nvLinkErrorsOf(device) - nvLinkErrorsOf(earlier); errors > 0)
        return QString("Its NVLinks had %1 during the test.").arg(formatCount(errors, "error", "errors"));
    return {};
}

QList<Notice> concernsAbout(const Device& device, const Device& earlier)
{
    constexpr qint64 manyRows = 8; // As many as one bank has to spare.
    QList<Notice> notices{{true, wornMemoryOf(device)}, {true, nvLinkTroubleOf(device, earlier)}};
    notices.removeIf([](const Notice& notice) { return notice.text.isEmpty(); });
    if (device.flag("lost"))
        notices << Notice{true, "The driver has lost the GPU, which may have fallen off the bus."};
    if (const auto rows = rounded<qint64>(device.number("remapped_rows_uncorrected").value_or(0)); rows > 0)
        notices << Notice{
            rows >= manyRows,
            QString("The card has remapped %1 of memory after errors that ECC could not correct.")
                .arg(formatCount(rows, "row", "rows"))};
    if (device.hasHbm() && device.number("ecc_enabled") == 0)
        notices << Notice{false, "ECC is off, so memory errors are neither corrected nor counted."};
    if (device.properties.contains("nvlinks") && countNvLinks(device) == 0 && device.gpusLeftOut() > 0 &&
        !device.flag("mig_mode")) {
        const bool areWired = Model::of(device).value_or(Model()).wiredNvLinks > 0;
        notices << Notice{areWired, QString("None of its NVLinks is up. %1")
                                        .arg(areWired ? "Check the NVSwitches and nvidia-fabricmanager."
                                                      : "That is usual without an NVLink bridge.")};
    }
    if (device.flag("remapping_pending") || device.flag("retirement_pending"))
        notices << Notice{true,
                          "Faulty memory is waiting to be mapped out, or retired. Restart the computer."};
    if (const qint64 pages = retiredPagesOf(device); pages > 0 && wornMemoryOf(device).isEmpty())
        notices << Notice{false, QString("The card has retired %1 of faulty memory. A few do no harm.")
                                     .arg(formatCount(pages, "page", "pages"))};
    if (const qint64 errors = nvLinkErrorsOf(earlier); errors > 0)
        notices << Notice{false,
                          QString("Its NVLinks have counted %1 since the GPU was last reset. Only a count "
                                  "that grows is a sign of trouble.")
                              .arg(formatCount(errors, "error", "errors"))};
    return notices;
}

} // namespace warpbench::device
