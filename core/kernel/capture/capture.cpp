#include "core/kernel/capture/capture.h"

#include <QMap>
#include <QtEndian>

namespace warpbench::kernel {
namespace {

/// From the first byte that differs to the last.
Range changeIn(const Capture& capture, const Capture::Piece& piece, const Range& span)
{
    if (piece.after.sizeBytes == 0)
        return {};
    const Range part = piece.within(span);
    const auto slice = [&](const QByteArray& bytes) {
        return QByteArrayView(bytes).sliced(static_cast<qsizetype>(part.address - piece.address),
                                            static_cast<qsizetype>(part.sizeBytes));
    };
    const QByteArray old = piece.before.sizeBytes > 0
                               ? capture.bytesOf(piece.before)
                               : QByteArray(static_cast<qsizetype>(piece.sizeBytes), 0);
    const QByteArray fresh = capture.bytesOf(piece.after);
    const QByteArrayView before = slice(old);
    const QByteArrayView after = slice(fresh);
    const qsizetype first = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype end = before.rend() - std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first;
    return end > first ? Range{part.address + first, static_cast<quint64>(end - first)} : Range();
}

/// Whether nearly all are zero or of an everyday size. Other data, read so, has exponents of every size.
template <typename Bits>
bool looksLikeNumbers(QByteArrayView bytes, int exponentBits, int lowest, int highest)
{
    const qsizetype count = bytes.size() / qsizetype{sizeof(Bits)};
    qsizetype odd = 0;
    for (qsizetype index = 0; index < count; ++index) {
        const auto magnitude =
            static_cast<Bits>(qFromLittleEndian<Bits>(bytes.data() + index * sizeof(Bits)) << 1);
        const int exponent =
            static_cast<int>(magnitude >> (8 * sizeof(Bits) - exponentBits)) - (1 << (exponentBits - 1)) + 1;
        odd += magnitude != 0 && (exponent < lowest || exponent > highest) ? 1 : 0;
    }
    return count > 0 && odd * 20 <= count;
}

} // namespace

Range Range::within(const Range& other) const
{
    const quint64 begin = std::max(address, other.address);
    return {begin, std::max(begin, std::min(end(), other.end())) - begin};
}

QList<Capture::Piece> Capture::piecesIn(const Range& range) const
{
    const auto first = std::ranges::upper_bound(pieces, range.address, {}, &Piece::end);
    return {first, std::ranges::lower_bound(first, pieces.end(), range.end(), {}, &Piece::address)};
}

QList<Capture::Named> Capture::spans() const
{
    // A later name takes the place of an earlier one.
    QMap<quint64, QString> names;
    for (const Range& allocation : allocations)
        names[allocation.address] = QString();
    for (const quint64 target : targets)
        names[target] = QString("memory%1").arg(names.size());
    for (qsizetype place = arguments.size(); place-- > 0;) {
        const QByteArray bytes = argument(place);
        for (const auto& [offset, word] : wordsIn(bytes))
            names[word] = QString("arg%1").arg(place) + (bytes.size() > 8 ? QString("_%1").arg(offset) : "");
    }
    for (const Named& variable : variables)
        names[variable.address] = kernelNameOf(variable.name);
    QList<Named> all;
    for (const Range& allocation : allocations) {
        for (auto name = names.lowerBound(allocation.address);
             name != names.end() && allocation.contains(name.key()); ++name) {
            const quint64 end = std::next(name) == names.end()
                                    ? allocation.end()
                                    : std::min(allocation.end(), std::next(name).key());
            all << Named{{name.key(), end - name.key()}, *name};
        }
    }
    return all;
}

QList<Capture::Output> Capture::changedSpans() const
{
    QList<Output> changed;
    for (const Named& span : spans()) {
        QList<Range> changes;
        for (const Piece& piece : piecesIn(span))
            changes << changeIn(*this, piece, span);
        changes.removeIf([](const Range& change) { return change.sizeBytes == 0; });
        if (changes.isEmpty())
            continue;
        // No pointer leads to one without a name, so it lies before one.
        Output& output = changed.emplaceBack();
        output.name = span.name.isEmpty() ? QString("other%1").arg(changed.size()) : span.name;
        output.address =
            span.name.isEmpty() ? std::max(span.address, changes.front().address / 16 * 16) : span.address;
        output.sizeBytes = changes.back().end() - output.address;
    }
    return changed;
}

QList<std::pair<qsizetype, quint64>> wordsIn(const QByteArray& argument)
{
    QList<std::pair<qsizetype, quint64>> words;
    for (qsizetype offset = 0; offset + 8 <= argument.size(); offset += 8)
        words.emplaceBack(offset, qFromLittleEndian<quint64>(argument.constData() + offset));
    return words;
}

QList<ElementType> likelyTypesOf(QByteArrayView bytes)
{
    QList<ElementType> types;
    for (const auto& [type, isLikely] :
         {std::pair{ElementType::BFloat16, looksLikeNumbers<quint16>(bytes, 8, -50, 40)},
          {ElementType::Float32, looksLikeNumbers<quint32>(bytes, 8, -80, 60)},
          {ElementType::Float64, looksLikeNumbers<quint64>(bytes, 11, -200, 200)},
          {ElementType::Float16, looksLikeNumbers<quint16>(bytes, 5, -14, 15)}}) {
        if (isLikely)
            types << type;
    }
    return types;
}

} // namespace warpbench::kernel
