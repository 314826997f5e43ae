#pragma once

#include "core/genome/call/alignment.h"

#include <memory>

namespace warpbench::test {

/// Against one record of 1,000 bases: "late" matches its end, "lost" nothing, and "back" its start, reversed.
inline std::shared_ptr<genome::Alignment> sampleAlignment()
{
    auto alignment = std::make_shared<genome::Alignment>();
    alignment->reference.names.append("chr");
    alignment->reference.lengths = {1000};
    for (const char* name : {"late", "lost", "<b>back"})
        alignment->query.names.append(name);
    alignment->query.lengths = {400, 100, 500};
    alignment->matches = {{0, 600, 0, 0, 400, 0}, {0, 900, 2, 10, 20, 0}, {0, 0, 2, 50, 450, 1}};
    return alignment;
}

} // namespace warpbench::test
