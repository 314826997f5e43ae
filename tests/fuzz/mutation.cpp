#include "tests/fuzz/mutation.h"

#include <QByteArrayList>

#include <algorithm>
#include <array>

namespace warpbench::fuzz {
namespace {

struct Piece {
    qsizetype begin;
    qsizetype size;
};

bool isInNumber(char letter)
{
    return (letter >= '0' && letter <= '9') || letter == '.';
}

bool isInWord(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

bool isInLine(char letter)
{
    return letter != '\n';
}

QByteArray absurdNumber(std::mt19937& random)
{
    static const QByteArrayList numbers =
        QByteArray("0 1 -1 255 65536 2147483647 -2147483648 4294967295 9007199254740993 "
                   "9223372036854775807 -9223372036854775808 1e300 -1e300 1e-300 null")
            .split(' ');
    return numbers[static_cast<qsizetype>(random() % static_cast<std::size_t>(numbers.size()))];
}

class Mutation {
public:
    Mutation(const QByteArray& input, std::mt19937& random) : m_input(input), m_random(random) {}

    QByteArray result()
    {
        static constexpr std::array<std::int64_t, 6> integers{0, 1, -1, 0x7fffffff, INT64_MAX, INT64_MIN};

        const qsizetype place = below(m_input.size());
        switch (below(9)) {
        case 0:
        case 1:
            return replaced(anyRunOf(isInNumber), absurdNumber(m_random));
        case 2:
            return replaced(anyRunOf(isInWord), textOf(anyRunOf(isInWord)));
        case 3:
            return replaced(anyRunOf(isInLine), {});
        case 4:
            return replaced(anyRunOf(isInLine), textOf(anyRunOf(isInLine)));
        case 5:
            return replaced({place, 1}, QByteArray(1, static_cast<char>(m_random())));
        case 6: {
            const qsizetype width = below(2) == 0 ? 4 : 8;
            const std::int64_t& integer = integers.at(m_random() % integers.size());
            return replaced({place / width * width, width}, {reinterpret_cast<const char*>(&integer), width});
        }
        case 7:
            return replaced({place, 0}, textOf({below(m_input.size()), below(64)}));
        default:
            return replaced({place, below(4) == 0 ? m_input.size() : below(16)}, {});
        }
    }

private:
    qsizetype below(qsizetype limit)
    {
        return static_cast<qsizetype>(m_random() % static_cast<std::size_t>(std::max<qsizetype>(limit, 1)));
    }

    Piece anyRunOf(bool (*belongs)(char))
    {
        const auto inside = std::find_if(m_input.cbegin() + below(m_input.size()), m_input.cend(), belongs);
        const auto begin = std::find_if_not(std::reverse_iterator(inside), m_input.crend(), belongs).base();
        return {begin - m_input.cbegin(), std::find_if_not(inside, m_input.cend(), belongs) - begin};
    }

    QByteArray textOf(Piece piece) const { return m_input.mid(piece.begin, piece.size); }

    QByteArray replaced(Piece piece, const QByteArray& text) const
    {
        return m_input.left(piece.begin) + text + m_input.mid(piece.begin + piece.size);
    }

    const QByteArray& m_input;
    std::mt19937& m_random;
};

} // namespace

QByteArray mutated(QByteArray input, std::mt19937& random)
{
    if (input.startsWith("{\n") && random() % 4 == 0)
        return withAbsurdNumbers(input, random);
    for (auto count = 1 + random() % 3; count > 0; --count)
        input = Mutation(input, random).result();
    return input;
}

QByteArray withAbsurdNumbers(const QByteArray& json, std::mt19937& random)
{
    QByteArrayList lines = json.split('\n');
    for (QByteArray& line : lines) {
        const QByteArray value = line.mid(line.lastIndexOf(' ') + 1);
        if (!value.isEmpty() && isInNumber(value.front()) && !value.contains('"') && random() % 20 == 0)
            line = line.chopped(value.size()) + absurdNumber(random) + (value.endsWith(',') ? "," : "");
    }
    return lines.join('\n');
}

} // namespace warpbench::fuzz
