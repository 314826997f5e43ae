#include "cuda/kernel/buffer.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <QFloat16>

#include <bit>
#include <cstring>

namespace warpbench::gpu {
namespace {

using kernel::ElementType;
using kernel::infoOf;
using kernel::Value;

/// The same on every system, and never 0.
uint64_t seedOf(const QString& name)
{
    uint64_t seed = 1;
    for (const QChar letter : name)
        seed = seed * 1'000'003 + letter.unicode();
    return seed * 0xd134'2543'de82'ef95ULL | 1;
}

/// Each buffer has its own, or a kernel that copies past the ends of two would go unseen.
std::uint8_t patternOf(const QString& name)
{
    return static_cast<std::uint8_t>(0x80 + seedOf(name) % 127);
}

bool isWhole(ElementType type)
{
    return infoOf(type).usualTolerance == 0;
}

} // namespace

Buffer::Buffer(Workshop& workshop, const kernel::Argument& argument, const Value& recipe, const QString& name)
    : m_workshop(workshop),
      m_name(name),
      m_recipe(recipe.toString()),
      m_type(argument.type),
      m_original(workshop.gpu),
      m_memory(workshop.gpu)
{
    try {
        plan(argument, recipe);
    } catch (const Error& error) {
        throw Error(error.code(),
                    QString("%1, of the type %2, is %3. %4")
                        .arg(name, argument.typeText(), elided(m_recipe, 60), error.message()),
                    error.advice());
    }
    workshop.gpu.requireMemory(m_sizeBytes + 2 * guardBytes, "With " + name + ", the experiment");
    m_memory.reserve(m_sizeBytes + 2 * guardBytes);
    fillBands();
    restore();
}

void Buffer::plan(const kernel::Argument& argument, Value recipe)
{
    QByteArray bytes;
    if (recipe.kind == Value::Kind::List && m_type != ElementType::Opaque) {
        for (const Value& item : recipe.items)
            bytes += kernel::bytesOf(item, m_type);
    } else if (recipe.kind != Value::Kind::Recipe) {
        throw InputError("A pointer needs a buffer.",
                         "Write such as zeros(n), random(n), [1, 2, 3] or load(\"a.npy\").");
    } else if (recipe.text == "captured") {
        throw InputError("There is no capture to take it from.", "Name one with --capture.");
    } else if (recipe.text == "pack") {
        bytes = kernel::packed(recipe.items);
    } else if (recipe.text == "load") {
        const QString name = recipe.items.front().text;
        const kernel::NpyArray array =
            kernel::NpyArray::read(m_workshop.arrayPaths.value(name, name), m_workshop.stop);
        if (m_type != ElementType::Opaque && qstrcmp(infoOf(array.type).npyCode, infoOf(m_type).npyCode) != 0)
            throw InputError(QString("The file holds %1.").arg(infoOf(array.type).name),
                             QString("Save it with astype('%1').").arg(infoOf(m_type).name));
        m_type = m_type == ElementType::Opaque ? array.type : m_type;
        bytes = array.bytes;
    } else {
        // The numbers inside a struct, or behind a void*, can be given a type.
        if (recipe.items.size() > 1 && recipe.items.back().kind == Value::Kind::Text) {
            const std::optional<ElementType> named = kernel::elementTypeNamed(recipe.items.back().text);
            if (!named || (m_type != ElementType::Opaque && m_type != named))
                throw InputError("That is not its type.",
                                 "Only a struct or void needs one, such as \"float32\".");
            m_type = *named;
            recipe.items.pop_back();
        }
        const std::int64_t count = recipe.items.front().toWhole();
        if (count < 0 || count > std::int64_t{1} << 40)
            throw InputError("That is no size for a buffer.");
        m_sizeBytes =
            static_cast<uint64_t>(count) * std::max(argument.elementBytes, infoOf(m_type).sizeBytes);
        planFill(recipe.text, {recipe.items.begin() + 1, recipe.items.end()});
        return;
    }
    m_sizeBytes = static_cast<uint64_t>(bytes.size());
    m_original.upload({bytes.constData(), m_sizeBytes});
}

void Buffer::planFill(const QString& function, const QList<Value>& numbers)
{
    const auto number = [&](qsizetype place, double usual) {
        return place < numbers.size() ? numbers[place].toNumber() : usual;
    };
    if (m_type == ElementType::Opaque && function != "zeros")
        throw InputError("The lab does not know what numbers it holds.",
                         "Add their type, as in random(n, \"float32\").");
    const QHash<QString, QList<qsizetype>> counts{{"full", {1}}, {"random", {0, 2}}, {"arange", {0, 1, 2}}};
    if (!counts.value(function, {0}).contains(numbers.size()))
        throw InputError(
            "Those are not its arguments.",
            "Write zeros(n), ones(n), full(n, value), arange(n, first, step) or random(n, low, high).");
    m_fill.first = number(0, function == "ones" ? 1 : 0);
    if (function == "arange")
        m_fill.step = number(1, 1);
    if (function == "random") {
        const double usualEnd = m_type == ElementType::Bool ? 2 : 100;
        m_fill.step = number(1, isWhole(m_type) ? usualEnd : 1) - m_fill.first;
        m_fill.seed = seedOf(m_name);
    }
}

Elements Buffer::elements() const
{
    return {data(), m_sizeBytes / infoOf(m_type).sizeBytes, m_type};
}

void Buffer::fillBands() const
{
    for (const std::uint8_t* band : {m_memory.data(), data() + m_sizeBytes})
        driver().cuMemsetD8(addressOf(band), patternOf(m_name), guardBytes);
}

void Buffer::restore() const
{
    FillElementsArguments fill = m_fill;
    fill.elements = elements();
    if (m_original.size() > 0)
        driver().cuMemcpyDtoD(addressOf(data()), addressOf(m_original.data()), m_sizeBytes);
    else if (fill.first == 0 && fill.step == 0)
        clear(data(), m_sizeBytes);
    else
        m_workshop.kernels.launch(fill.elements.count, fill);
}

void Buffer::copyFrom(const Buffer& other) const
{
    driver().cuMemcpyDtoD(addressOf(data()), addressOf(other.data()), m_sizeBytes);
}

QString Buffer::overrun() const
{
    std::array<Tally, 2> tallies{};
    Tally* tally = m_workshop.tallies.data();
    clear(tally, tallies.size());
    for (const std::uint8_t* band : {m_memory.data(), data() + m_sizeBytes})
        m_workshop.kernels.launch(guardBytes, CheckGuardArguments{{}, band, tally++, patternOf(m_name)});
    m_workshop.tallies.download(tallies);
    const auto& [before, after] = tallies;
    if (before.wrongCount + after.wrongCount == 0)
        return {};
    fillBands();
    const uint64_t size = infoOf(m_type).sizeBytes;
    const uint64_t count = elements().count;
    if (after.wrongCount > 0)
        return QString("It wrote past the end of %1, which has %2: first to index %3.")
            .arg(m_name, formatCount(count, "element", "elements"),
                 formatCount(count + ~after.firstWrong / size));
    return QString("It wrote before the start of %1, from index −%2.")
        .arg(m_name, formatCount((guardBytes - ~before.firstWrong + size - 1) / size));
}

QString Buffer::elementText(uint64_t index) const
{
    const unsigned size = infoOf(m_type).sizeBytes;
    uint64_t bits = 0;
    driver().cuMemcpyDtoH(&bits, addressOf(data() + index * size), size);
    const auto low = static_cast<std::uint32_t>(bits);
    switch (m_type) {
    case ElementType::Float64:
        return QString::number(std::bit_cast<double>(bits), 'g', 15);
    case ElementType::Float32:
    case ElementType::BFloat16:
        return QString::number(std::bit_cast<float>(size == 2 ? low << 16 : low), 'g', 7);
    case ElementType::Float16:
        return QString::number(static_cast<float>(std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits))),
                               'g', 4);
    default:
        const unsigned unused = 64 - 8 * size;
        return infoOf(m_type).npyCode[0] == 'i'
                   ? QString::number(static_cast<qint64>(bits << unused) >> unused)
                   : QString::number(bits);
    }
}

Finding Buffer::differenceFrom(const Buffer& expected, std::optional<Tolerance> tolerance) const
{
    if (expected.m_sizeBytes != m_sizeBytes)
        throw InputError(
            QString("%1 has %2 bytes, and what it is checked against has %3.")
                .arg(m_name, formatCount(m_sizeBytes), formatCount(expected.m_sizeBytes)),
            "With '// lab: check NAME', check only buffers whose size is the same in every variant.");
    if (expected.m_type != m_type)
        throw InputError(
            QString("%1 holds %2, and what it is checked against holds %3.")
                .arg(m_name, infoOf(m_type).cName, infoOf(expected.m_type).cName),
            "With '// lab: check NAME', check only buffers whose type is the same in every variant.");
    Finding difference{
        tolerance ? m_workshop.compare(elements(), expected.data(), *tolerance)
                  : m_workshop.compareByShare(elements(), expected.data(), infoOf(m_type).usualTolerance),
        {}};
    if (const uint64_t first = difference.firstWrong; difference.wrongCount > 0)
        difference.text =
            QString("%1 of the %2 elements of %3 differ. The first is %3[%4] = %5, where %6 is expected.")
                .arg(formatCount(difference.wrongCount), formatCount(elements().count), m_name,
                     QString::number(first), elementText(first), expected.elementText(first));
    return difference;
}

} // namespace warpbench::gpu
