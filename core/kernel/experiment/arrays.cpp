#include "core/kernel/experiment/arrays.h"

#include "core/base/error.h"
#include "core/input/byte_source.h"

#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

#include <array>
#include <bit>
#include <cmath>

namespace warpbench::kernel {
namespace {

constexpr auto elementInfos = std::to_array<ElementInfo>({
    {"bytes", "void", "u1", 1, 0},
    {"bool", "bool", "b1", 1, 0},
    {"int8", "char", "i1", 1, 0},
    {"uint8", "unsigned char", "u1", 1, 0},
    {"int16", "short", "i2", 2, 0},
    {"uint16", "unsigned short", "u2", 2, 0},
    {"int32", "int", "i4", 4, 0},
    {"uint32", "unsigned", "u4", 4, 0},
    {"int64", "int64_t", "i8", 8, 0},
    {"uint64", "uint64_t", "u8", 8, 0},
    {"float16", "half", "f2", 2, 1e-2},
    {"bfloat16", "nv_bfloat16", "u2", 2, 5e-2},
    {"float32", "float", "f4", 4, 1e-4},
    {"float64", "double", "f8", 8, 1e-10},
});

constexpr QByteArrayView npyMagic("\x93NUMPY");

std::optional<ElementType> typeWith(const char* ElementInfo::* member, const QString& text)
{
    const auto found = std::ranges::find(elementInfos.begin() + 1, elementInfos.end(), text, member);
    return found == elementInfos.end()
               ? std::nullopt
               : std::optional(static_cast<ElementType>(found - elementInfos.begin()));
}

std::uint64_t bitsOf(const Value& value, ElementType type)
{
    const auto single = static_cast<float>(value.toNumber());
    switch (type) {
    case ElementType::Float64:
        return std::bit_cast<std::uint64_t>(value.number);
    case ElementType::Float32:
        return std::bit_cast<std::uint32_t>(single);
    case ElementType::Float16:
        return std::bit_cast<std::uint16_t>(qfloat16(single));
    case ElementType::BFloat16:
        return (std::bit_cast<std::uint32_t>(single) + 0x8000) >> 16;
    default:
        const double values = std::exp2(8 * infoOf(type).sizeBytes);
        const double least = infoOf(type).npyCode[0] == 'i' ? -values / 2 : 0;
        if (value.number < least || value.number >= least + values)
            throw InputError(
                QString("%1 does not fit the type %2.").arg(value.toString(), infoOf(type).cName));
        return static_cast<std::uint64_t>(value.toWhole());
    }
}

} // namespace

const ElementInfo& infoOf(ElementType type)
{
    return elementInfos.at(static_cast<std::size_t>(type));
}

std::optional<ElementType> elementTypeNamed(const QString& name)
{
    return typeWith(&ElementInfo::name, name);
}

QByteArray bytesOf(const Value& value, ElementType type)
{
    const auto bytes = std::bit_cast<std::array<char, 8>>(qToLittleEndian<quint64>(bitsOf(value, type)));
    return {bytes.data(), infoOf(type).sizeBytes};
}

QByteArray packed(const QList<Value>& arguments)
{
    static const QString letters = "?bBhHiIqQe fd"; // In the order of ElementType.
    const QString format = arguments.front().text;
    if (format.size() + 1 != std::ssize(arguments))
        throw InputError("pack() takes a letter for each member, and then their values.");
    QByteArray bytes;
    qsizetype alignment = 1;
    const auto align = [&](qsizetype size) { bytes.append((size - bytes.size() % size) % size, '\0'); };
    for (qsizetype index = 1; const QChar letter : format) {
        if (!letters.contains(letter) || letter.isSpace())
            throw InputError(QString("pack() has no letter '%1'.").arg(letter));
        const QByteArray member =
            bytesOf(arguments[index++], static_cast<ElementType>(letters.indexOf(letter) + 1));
        align(member.size());
        bytes += member;
        alignment = std::max(alignment, member.size());
    }
    align(alignment);
    return bytes;
}

NpyArray NpyArray::read(const QString& path, const std::stop_token& stop)
{
    ByteSource source(path, stop);
    const auto refuse = [&](const QString& why, const QString& advice = {}) {
        throw InputError(QString("%1 %2.").arg(source.name(), why), advice);
    };
    const auto take = [&](double count) {
        QByteArray bytes; // It grows by what is there, whatever the header claims.
        while (static_cast<double>(bytes.size()) < count) {
            const qsizetype had = bytes.size();
            bytes.resize(static_cast<qsizetype>(std::min(count, 2.0 * static_cast<double>(had) + 0x1p20)));
            if (source.read({bytes.data() + had, bytes.data() + bytes.size()}) <
                static_cast<std::size_t>(bytes.size() - had))
                refuse("is cut off");
        }
        return bytes;
    };
    if (source.peek(npyMagic.size()) != std::string_view(npyMagic.data(), npyMagic.size()))
        refuse("is not a .npy file", "Write it with numpy.save().");
    const bool isFirstVersion = take(8).at(6) == 1;
    const auto headerBytes =
        qFromLittleEndian<quint32>(take(isFirstVersion ? 2 : 4).leftJustified(4, '\0').constData());
    const QString header = QString::fromLatin1(take(headerBytes));
    const auto field = [&](const char* pattern) {
        return QRegularExpression(pattern).match(header).captured(1);
    };
    const std::optional<ElementType> type =
        typeWith(&ElementInfo::npyCode, field(R"('descr':\s*'[<|=](\w+)')"));
    if (!type)
        refuse("does not hold plain little-endian numbers");
    double count = 1;
    int longSides = 0;
    for (const QString& side :
         field(R"('shape':\s*\(([\d, ]*)\))").remove(' ').split(',', Qt::SkipEmptyParts)) {
        count *= side.toDouble();
        longSides += side.toDouble() > 1 ? 1 : 0;
    }
    if (longSides > 1 && field(R"('fortran_order':\s*(\w+))") == "True")
        refuse("is in Fortran's order", "Save numpy.ascontiguousarray() of it, or of its transpose.");
    const ElementType known = type.value_or(ElementType::Opaque);
    return {known, take(count * infoOf(known).sizeBytes)};
}

QByteArray NpyArray::header() const
{
    constexpr qsizetype textBytes = 118; // So that the data begins at 128.
    const ElementInfo& info = infoOf(type);
    const QString text = QString("{'descr': '%1%2', 'fortran_order': False, 'shape': (%3,), }")
                             .arg(info.sizeBytes == 1 ? "|" : "<", info.npyCode)
                             .arg(bytes.size() / info.sizeBytes);
    return npyMagic.toByteArray() + char{1} + char{0} + char{textBytes} + char{0} +
           text.toLatin1().leftJustified(textBytes - 1) + '\n';
}

} // namespace warpbench::kernel
