#pragma once

#include "core/genome/extend/extend_options.h"
#include "core/genome/extend/extender.h"
#include "core/genome/seed/reference_search.h"

namespace warpbench::genome {

/// May drop its matcher's index, unless the job's reference is the whole of that index's text. Any thread may
/// call it, but not while another uses it or the matcher.
using Extender = std::function<ExtensionResults(const ExtensionJob&, const std::stop_token&)>;

/// What one device does for a job. A GPU's two parts share its memory, so the extender needs the matcher
/// alive.
struct Backend {
    std::unique_ptr<Matcher> matcher;
    Extender extend = extendOnCpu;
};

/// Takes only as much of a reference in pages at once as fits beside the work. Not for a search's sink to
/// call.
ExtensionResults extendInPages(ReferenceSearch& search, const Extender& extend, const PackedText& query,
                               std::span<const Extension> extensions, const ExtendOptions& options,
                               const std::stop_token& stop);

} // namespace warpbench::genome
