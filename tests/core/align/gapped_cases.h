#pragma once

#include "tests/support/matcher_checks.h"

namespace warpbench::test {

inline QList<QByteArray> linesOf(const QByteArray& text)
{
    QList<QByteArray> lines = text.split('\n');
    lines.removeLast();
    return lines;
}

inline MatchCase gappedPair(std::vector<Record> reference, const std::string& query)
{
    MatchCase pair{std::move(reference), {{"q", query}}, {}};
    pair.settings.gapped.isOn = true;
    pair.settings.match = {genome::MatchMode::UniqueInReference, 20, genome::Strands::Both, true};
    pair.settings.format.format = genome::OutputFormat::Paf;
    return pair;
}

} // namespace warpbench::test
