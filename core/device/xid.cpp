#include "core/device/xid.h"

#include "core/base/resource_table.h"
#include "core/base/units.h"

namespace warpbench::device {
namespace {

QStringList rowOf(int number)
{
    static const QList<QStringList> rows = readResourceTable("xids.tsv");
    const auto found = std::ranges::find_if(
        rows, [&](const QStringList& row) { return row[0].split(' ').contains(QString::number(number)); });
    return found == rows.end() ? QStringList() : *found;
}

} // namespace

QString Xid::fact() const
{
    return rowOf(number).value(1);
}

QString Xid::label() const
{
    return joinedParts({QString("Xid %1").arg(number), rowOf(number).value(2)}, ", ");
}

} // namespace warpbench::device
