#include "core/report/csv.h"

#include "core/base/printable.h"

namespace warpbench {

std::string csvText(std::string_view text)
{
    if (text.empty())
        return {};
    std::string cell = text.substr(0, 1).find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char letter : printable(text))
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

} // namespace warpbench
