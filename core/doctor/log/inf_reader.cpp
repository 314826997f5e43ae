#include "core/base/error.h"
#include "core/doctor/log/log_reader.h"

#include <QRegularExpression>

namespace warpbench::doctor {

void checkInf(const QByteArray& inf, const QString& path, Facts& facts)
{
    static const QRegularExpression entry(
        R"(^[^;\n]*PCI\\(VEN_10DE&DEV_[0-9A-F]{4}(?:&SUBSYS_[0-9A-F]{8})?))",
        QRegularExpression::MultilineOption);
    const QString card = facts.text("hardware-id").toUpper();
    if (card.isEmpty())
        throw InputError("The log holds no NVIDIA hardware id to look for in the INF file.",
                         "Give the report that dxdiag saves.");
    QSet<QString> listed;
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromUtf8(inf).toUpper()))
        listed << match.captured(1);
    if (listed.isEmpty())
        throw InputError(QString("%1 lists no NVIDIA device.").arg(path),
                         "Give an INF file from the driver package's Display.Driver folder.");

    // An entry without a subsystem fits every maker's version of the chip.
    const QString chip = card.section("&SUBSYS", 0, 0);
    const bool hasOtherMakers =
        std::ranges::any_of(listed, [&](const QString& id) { return id.startsWith(chip); });
    if (listed.contains(card) || listed.contains(chip))
        facts.add("inf-lists-card", QString("%1 lists %2.").arg(path, listed.contains(card) ? card : chip));
    else
        facts.add("inf-lacks-card",
                  QString(hasOtherMakers ? "%1 lists this chip only for other makers' computers, not as %2."
                                         : "%1 does not list %2.")
                      .arg(path, card));
}

} // namespace warpbench::doctor
