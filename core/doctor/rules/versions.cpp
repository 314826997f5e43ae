#include "core/doctor/rules/versions.h"

#include "core/base/resource_table.h"

namespace warpbench::doctor {
namespace {

QVersionNumber number(const QString& text)
{
    return QVersionNumber::fromString(text);
}

template <typename Row, typename Member, typename Value>
Row rowWhere(const QList<Row>& rows, Member member, const Value& value)
{
    const auto row = std::ranges::find(rows, value, member);
    return row == rows.end() ? Row() : *row;
}

} // namespace

const QList<Release>& releases()
{
    static const QList<Release> table = [] {
        QList<Release> rows;
        for (const QStringList& row : readResourceTable("doctor/toolkits.tsv"))
            rows << Release{number(row[0]), number(row[1]), number(row[2]), number(row[3]), number(row[4])};
        return rows;
    }();
    return table;
}

const QList<Generation>& generations()
{
    static const QList<Generation> table = [] {
        QList<Generation> rows;
        for (const QStringList& row : readResourceTable("doctor/capabilities.tsv"))
            rows << Generation{number(row[0]), row[1] == "-" ? "" : row[1],
                               number(row[2]), number(row[3]),
                               number(row[4]), row[5] == "Tegra"};
        return rows;
    }();
    return table;
}

Release releaseOf(const QVersionNumber& cuda)
{
    return rowWhere(releases(), &Release::cuda, QVersionNumber(cuda.majorVersion(), cuda.minorVersion()));
}

Generation generationOf(const QVersionNumber& capability)
{
    return rowWhere(generations(), &Generation::capability, capability);
}

QVersionNumber cudaOfDriver(const QVersionNumber& driver)
{
    // Windows drivers of a branch count a few numbers on.
    constexpr int branchWidth = 5;
    QVersionNumber cuda;
    for (const Release& release : releases()) {
        if (release.linuxDriver.majorVersion() <= driver.majorVersion())
            cuda = release.cuda;
    }
    return driver.majorVersion() < releases().back().linuxDriver.majorVersion() + branchWidth
               ? cuda
               : QVersionNumber();
}

QVersionNumber cudaOfPtx(const QVersionNumber& ptx)
{
    return ptx.isNull() ? QVersionNumber() : rowWhere(releases(), &Release::ptx, ptx).cuda;
}

QVersionNumber driverFloorOf(const QVersionNumber& cuda, bool isWindows)
{
    if (cuda.majorVersion() == 11 && cuda.minorVersion() > 0)
        return isWindows ? QVersionNumber(452, 39) : QVersionNumber(450, 80, 2);
    if (cuda.majorVersion() >= 13 && !releaseOf(QVersionNumber(cuda.majorVersion(), 0)).cuda.isNull())
        return QVersionNumber(releaseOf(QVersionNumber(cuda.majorVersion(), 0)).linuxDriver.majorVersion());
    return releaseOf(cuda.majorVersion() >= 11 ? QVersionNumber(cuda.majorVersion(), 0) : cuda)
        .driver(isWindows);
}

QString driverText(const QVersionNumber& driver)
{
    QStringList parts;
    for (const int segment : driver.segments())
        parts << QString::number(segment).rightJustified(2, '0');
    return parts.join('.');
}

} // namespace warpbench::doctor
