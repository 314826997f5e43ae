// Sections 1.6 and 2.1 of SQLite's "Database File Format" describe what is read here.

#include "core/project/page_scan.h"

#include <array>

namespace warpbench {
namespace {

/// Reads zeros past its end, so that a damaged page cannot lead it astray.
class Cursor {
public:
    Cursor(const QByteArray& bytes, qint64 position) : m_bytes(bytes), m_position(position) {}

    qint64 position() const { return m_position; }

    QByteArray take(qint64 count)
    {
        return m_bytes.mid(std::exchange(m_position, m_position + count), count);
    }

    qint64 number(qint64 byteCount)
    {
        quint64 value = 0;
        for (const char byte : take(byteCount))
            value = value << 8 | static_cast<quint8>(byte);
        return static_cast<qint64>(value);
    }

    /// No size or id in a project needs more than five bytes.
    qint64 varint()
    {
        qint64 value = 0;
        for (qint64 byte = 0x80, count = 0; byte >= 0x80 && count < 5; ++count) {
            byte = number(1);
            value = value << 7 | (byte & 0x7f);
        }
        return value;
    }

private:
    const QByteArray& m_bytes;
    qint64 m_position;
};

QByteArrayList columnsOf(const QByteArray& record)
{
    constexpr std::array numberBytes{0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0}; // By serial type.
    Cursor header(record, 0);
    const qint64 headerEnd = std::min<qint64>(header.varint(), record.size());
    Cursor body(record, headerEnd);
    QByteArrayList columns;
    while (header.position() < headerEnd) {
        const qint64 type = header.varint();
        if (type >= std::ssize(numberBytes))
            columns << body.take((type - 12) / 2);
        else
            columns << QByteArray::number(type == 9 ? 1 : body.number(numberBytes.at(type)));
    }
    return columns;
}

/// How much of a record lies in its own page. The rest is in a chain of others.
qint64 localBytes(qint64 recordBytes, qint64 pageBytes)
{
    const qint64 most = pageBytes - 35;
    const qint64 least = (pageBytes - 12) * 32 / 255 - 23;
    const qint64 even = least + (recordBytes - least) % (pageBytes - 4);
    if (recordBytes <= most)
        return recordBytes;
    return even <= most ? even : least;
}

} // namespace

void scanPages(const Database& database, qsizetype columnCount,
               const std::function<bool(const ScannedRow&)>& isWanted,
               const std::function<void(const ScannedRow&)>& visit)
{
    constexpr char tableLeaf = 13;
    constexpr qint64 mostRecordBytes = 1'000'000'000; // SQLite's own limit.
    const qint64 pageBytes = database.integer("PRAGMA page_size");
    const auto pageAt = [&](qint64 number) {
        return database.storedBytes((number - 1) * pageBytes, pageBytes);
    };
    QByteArray page;
    for (qint64 number = 2; !(page = pageAt(number)).isEmpty(); ++number) {
        const qint64 cellCount =
            page.front() == tableLeaf ? std::min(Cursor(page, 3).number(2), pageBytes / 2) : 0;
        for (qint64 index = 0; index < cellCount; ++index) {
            Cursor cell(page, Cursor(page, 8 + 2 * index).number(2));
            const qint64 size = std::min(cell.varint(), mostRecordBytes);
            const qint64 rowId = cell.varint();
            QByteArray record = cell.take(localBytes(size, pageBytes));
            if (const ScannedRow start{rowId, columnsOf(record)};
                start.columns.size() != columnCount || !isWanted(start))
                continue;
            for (qint64 next = cell.number(4); record.size() < size && next > 0;) {
                const QByteArray overflow = pageAt(next);
                record += overflow.mid(4, size - record.size());
                next = overflow.size() == pageBytes ? Cursor(overflow, 0).number(4) : 0;
            }
            if (const ScannedRow row{rowId, columnsOf(record)}; row.columns.size() == columnCount)
                visit(row);
        }
    }
}

} // namespace warpbench
