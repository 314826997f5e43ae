#include "cuda/tracer/argument_text.h"

#include "cuda/tracer/system.h"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace warpbench::tracer {
namespace {

/// Most arguments lie in a caller's frame, which can be read without asking the kernel.
bool isInCallersFrames(std::uintptr_t address, std::size_t sizeBytes)
{
    thread_local const system::Stack stack = system::threadStack();
    const auto here = reinterpret_cast<std::uintptr_t>(&address);
    return stack.low <= here && here < address && address < stack.high && sizeBytes <= stack.high - address;
}

template <typename... Format>
std::string_view spell(std::array<char, 32>& digits, Format... format)
{
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), format...).ptr};
}

} // namespace

bool ArgumentText::readSafely(void* target, const void* source, std::size_t sizeBytes)
{
    if (isInCallersFrames(reinterpret_cast<std::uintptr_t>(source), sizeBytes)) {
        std::memcpy(target, source, sizeBytes);
        return true;
    }
    return system::copyIfReadable(target, source, sizeBytes);
}

/// In two parts, since the text may end just before a page that cannot be read.
bool ArgumentText::followString(std::string_view name, const char* pointer)
{
    constexpr std::size_t pageBytes = 4096;
    std::array<char, 256> text{};
    const std::size_t inPage =
        std::min(text.size(), pageBytes - reinterpret_cast<std::uintptr_t>(pointer) % pageBytes);
    if (!readSafely(text.data(), pointer, inPage))
        return false;
    if (inPage < text.size())
        readSafely(&text[inPage], pointer + inPage, text.size() - inPage);
    addName("", name);
    addString({text.data(), text.size()});
    return true;
}

void ArgumentText::addEnumerator(std::int64_t value, std::span<const Enumerator> enumerators)
{
    if (const auto found = std::ranges::find(enumerators, value, &Enumerator::value);
        found != enumerators.end())
        add(found->name);
    else
        addInteger(value);
}

void ArgumentText::addName(std::string_view prefix, std::string_view name)
{
    if (m_size > 0 && m_buffer[m_size - 1] != '{')
        add(", ");
    add(prefix);
    add(name);
    add("=");
}

void ArgumentText::addAddress(std::uintptr_t address)
{
    std::array<char, 32> digits{};
    add(address == 0 ? "NULL" : "0x");
    if (address != 0)
        add(spell(digits, address, 16));
}

void ArgumentText::addInteger(std::int64_t value)
{
    std::array<char, 32> digits{};
    add(spell(digits, value));
}

void ArgumentText::addInteger(std::uint64_t value)
{
    std::array<char, 32> digits{};
    add(spell(digits, value));
}

void ArgumentText::addReal(double value)
{
    std::array<char, 32> digits{};
    add(spell(digits, value, std::chars_format::general, 7));
}

void ArgumentText::addString(std::string_view upToNull)
{
    add("\"");
    for (const char letter : upToNull.substr(0, upToNull.find('\0'))) {
        std::array<char, 32> digits{};
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || code > '~' || letter == '"') {
            add(code < 16 ? "\\x0" : "\\x");
            add(spell(digits, code, 16));
        } else {
            add({&letter, 1});
        }
    }
    add("\"");
}

void ArgumentText::add(std::string_view text)
{
    m_size += text.copy(m_buffer.data() + m_size, m_buffer.size() - m_size);
}

} // namespace warpbench::tracer
