#include "core/kernel/capture/skeleton.h"

#include "core/base/demangled.h"
#include "core/base/units.h"
#include "core/kernel/toolkit.h"

#include <QRegularExpression>
#include <QtEndian>

namespace warpbench::kernel {
namespace {

/// From its name. There are none for a kernel with C's linkage.
QStringList parameterTypesOf(const QString& symbol)
{
    const QString name = QString::fromStdString(demangled(symbol.toStdString()));
    QStringList types;
    int depth = 0;
    for (qsizetype place = name.size() - 1, end = place; place >= 0 && name.endsWith(')'); --place) {
        depth += (QStringView(u")>}").contains(name[place]) ? 1 : 0) -
                 (QStringView(u"(<{").contains(name[place]) ? 1 : 0);
        if (depth == 0 || (depth == 1 && name[place] == ','))
            types.prepend(name.sliced(place + 1, std::exchange(end, place) - place - 1).trimmed());
        if (depth == 0)
            break;
    }
    return types;
}

/// As the lab can spell it. Empty for one of the program's own.
QString plainType(QString type)
{
    static const QRegularExpression plain(
        R"(\A(\s|\*|\b(const|unsigned|signed|void|bool|short|long|__half2?|__nv_bfloat162?|(u?char|u?int|float)[234]?|double2?)\b)+\z)");
    static const QRegularExpression lateConst(R"(\A([^*]*) const\*)");
    type.replace("c10::Half", "__half").replace("c10::BFloat16", "__nv_bfloat16").remove(" restrict");
    return type.contains(plain) ? type.replace(lateConst, "const \\1*") : QString();
}

/// Without a type to go by, four bytes are a float if they would be a huge int.
std::pair<QString, QString> numberIn(const QByteArray& bytes, const QString& type)
{
    const QByteArray wide = bytes.leftJustified(8, bytes.back() < 0 ? '\xff' : '\0');
    const auto whole = qFromLittleEndian<qint64>(wide.constData());
    const QList<ElementType> likely = type.isEmpty() ? likelyTypesOf(bytes) : QList<ElementType>();
    if (type == "float" || (bytes.size() == 4 && whole != 0 && likely.contains(ElementType::Float32)))
        return {"float", QString::number(qFromLittleEndian<float>(bytes.constData()), 'g', 7)};
    if (type == "double" || (whole != 0 && likely.contains(ElementType::Float64)))
        return {"double", QString::number(qFromLittleEndian<double>(bytes.constData()), 'g', 15)};
    const QHash<qsizetype, QString> bySize{{1, "char"}, {2, "short"}, {4, "int"}, {8, "long long"}};
    return {bySize.value(bytes.size()), type.contains("__") ? QString() : QString::number(whole)};
}

class Skeleton {
public:
    explicit Skeleton(const Capture& capture) : m_capture(capture)
    {
        QStringList types = parameterTypesOf(capture.origin.resources.symbol);
        if (types.size() != capture.arguments.size())
            types = QStringList(capture.arguments.size());
        for (qsizetype place = 0; place < types.size(); ++place) {
            const auto [type, remark] = describe(place, types[place]);
            parameters += QString("\n    %1 arg%2%3%4")
                              .arg(type, QString::number(place), place + 1 < types.size() ? "," : "",
                                   remark.isEmpty() ? "" : " // " + remark);
        }
    }

    QString structs;
    QString parameters;

private:
    /// The type and the remark of a pointer. Nothing if it is none.
    std::optional<std::pair<QString, QString>> pointerTo(quint64 address) const
    {
        if (m_capture.piecesIn({address, 1}).isEmpty())
            return std::nullopt;
        const auto output = std::ranges::find(m_capture.outputs, address, &Range::address);
        if (output == m_capture.outputs.end())
            return {{"const void*", "not written"}};
        return {{"void*", "an output of about " + formatBytes(output->sizeBytes)}};
    }

    std::pair<QString, QString> describe(qsizetype place, const QString& original)
    {
        const QByteArray bytes = m_capture.argument(place);
        const QString plain = plainType(original);
        const auto pointer = bytes.size() == 8 ? pointerTo(wordsIn(bytes).front().second) : std::nullopt;
        if (pointer || original.endsWith('*')) {
            const auto [guess, remark] =
                pointer.value_or(std::pair<QString, QString>{"void*", "leads nowhere"});
            return {plain.isEmpty() ? guess : plain, remark};
        }
        if (QList<qsizetype>{1, 2, 4, 8}.contains(bytes.size()) && (original.isEmpty() || !plain.isEmpty())) {
            const auto [guess, value] = numberIn(bytes, plain);
            return {plain.isEmpty() ? guess : plain, value};
        }
        return {plain.isEmpty() ? addStruct(place, bytes, original) : plain, {}};
    }

    QString addStruct(qsizetype place, const QByteArray& bytes, const QString& original)
    {
        QString members;
        qsizetype done = 0;
        const auto fillUpTo = [&](qsizetype end) {
            if (end > done)
                members +=
                    QString("    char bytes%1[%2];%3\n")
                        .arg(done)
                        .arg(end - done)
                        .arg(end - done > 16 ? "" : " // " + bytes.sliced(done, end - done).toHex(' '));
        };
        for (const auto& [offset, word] : wordsIn(bytes.size() % 8 == 0 ? bytes : QByteArray())) {
            if (const auto pointer = pointerTo(word)) {
                fillUpTo(offset);
                members += QString("    %1 at%2; // captured(%3, %2): %4\n")
                               .arg(pointer->first)
                               .arg(offset)
                               .arg(place)
                               .arg(pointer->second);
                done = offset + 8;
            }
        }
        fillUpTo(bytes.size());
        const QString name = QString("Arg%1").arg(place);
        structs += QString("%1struct %2 {\n%3};\n\n")
                       .arg(original.isEmpty() ? "" : "// " + elided(original, 100) + '\n', name, members);
        return name;
    }

    const Capture& m_capture;
};

QString sidesText(const Capture::Sides& sides)
{
    return QString("%1, %2, %3")
        .arg(sides[0])
        .arg(sides[1])
        .arg(sides[2])
        .remove(QRegularExpression("(, 1)+$"));
}

} // namespace

Listing sassOf(const Capture& capture, const std::stop_token& stop)
{
    return disassemble(capture.bytesOf(capture.code), {}, capture.symbolIndex, stop);
}

QString skeletonOf(const Capture& capture, const QString& path)
{
    const Skeleton skeleton(capture);
    return QString(R"(// In place of %1
//
// Each parameter gets the captured argument in its place. For parameters
// of your own, say where each comes from: 'out = captured(2, 8)' in a line
// for the lab takes it from byte 8 of arg2. Give each output its type, so
// that it is checked with a tolerance.

// lab: capture "%2"
// lab: block %3; grid %4; shared %5

%6__global__ void replacement(%7
)
{
}
)")
        .arg(elided(kernelNameOf(capture.origin.resources.symbol).simplified(), 200) + '.',
             QString(path).remove('\n'), sidesText(capture.block), sidesText(capture.grid),
             QString::number(capture.dynamicSharedBytes), skeleton.structs, skeleton.parameters);
}

} // namespace warpbench::kernel
